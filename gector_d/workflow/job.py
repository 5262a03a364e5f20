"""Correcting some sources into one output, or each in its place."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import Any

from tqdm import tqdm

from gector_d.corrector import Corrector
from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM, write_text
from gector_d.models.devices import pick_device
from gector_d.models.folder import BUNDLED, SETTINGS
from gector_d.models.hub import find_model
from gector_d.workflow.distributed import ProcessGroup
from gector_d.workflow.failures import Failures
from gector_d.workflow.lines import Marked
from gector_d.workflow.outputs import Format
from gector_d.workflow.progress import Piece, resuming
from gector_d.workflow.reading import Task, annotate_tasks, correct_tasks
from gector_d.workflow.report import Report
from gector_d.workflow.sources import Source

log = logging.getLogger(__name__)

_WITHOUT_EFFECT = frozenset({"batch_size", "trace"})


@dataclass(frozen=True)
class Job:
    sources: Sequence[Source]
    options: Mapping[str, Any]
    """The arguments of `Corrector`, but for those that are in each source's settings."""
    failures: Failures = field(default_factory=Failures)

    def files(self) -> Iterator[tuple[Source, Marked]]:
        """Each source whole, with its edits."""
        for corrector, tasks in self._tasks(lambda _: True, whole=True):
            for source, file in correct_tasks(corrector, tasks):
                if file.failure:
                    self.failures.add(file.failure)
                yield source, file

    def write(self, report: Report, output: Path, group: ProcessGroup, *, quiet: bool = False) -> int:
        """Write `report` to `output`, resuming if that is a file, and give the number of edits."""
        sizes = [_passages(source, report.format is Format.DIFF) for source in self.sources]
        total, rereadable = sum(sizes), all(source.lines is not None for source in self.sources)
        if group.size > 1 and not rereadable:
            raise InputError("under torchrun, name files to correct: processes cannot share a pipe")
        resumable = rereadable and output != STANDARD_STREAM and (output.is_file() or not output.exists())
        fingerprint = self._fingerprint(report) if resumable or group.size > 1 else ""
        work = partial(self._pieces, report)
        if group.rank:
            group.follow(work, fingerprint)
            return 0

        def pieces(start: int) -> Iterable[Piece]:
            made, known = group.lead(work, fingerprint, start, total), total if rereadable else None
            for piece in tqdm(
                made, initial=start, total=known, unit=" passages", delay=1, disable=quiet or None
            ):
                if piece.failure:
                    self.failures.add(piece.failure)
                yield piece

        if not resumable:
            return _stream(pieces(0), output)
        with resuming(output, fingerprint) as journal:
            if journal.pieces:
                log.info("%s: resuming, with %d of %d passages done", output, journal.pieces, total)
            for failure in journal.failures:
                self.failures.add(failure)
            for piece in pieces(journal.pieces):
                journal.add(piece)
        return journal.edits

    def _pieces(self, report: Report, wanted: Callable[[int], bool]) -> Iterator[Piece]:
        last = next((source for source in reversed(self.sources) if source.lines != 0), None)
        for corrector, tasks in self._tasks(wanted, whole=report.format is Format.DIFF):
            if report.format is Format.M2:
                yield from (Piece(report.safe(block), 0) for block in annotate_tasks(corrector, tasks))
                continue
            for source, passage in correct_tasks(corrector, tasks):
                text = report.write(source, passage)
                if text and source is not last and not text.endswith(("\n", "\r")):
                    text += "\n"  # keeps a file without a final newline apart from the next
                yield Piece(text, len(passage.edits), passage.failure)

    def _tasks(self, wanted: Callable[[int], bool], *, whole: bool) -> Iterator[tuple[Corrector, list[Task]]]:
        """The sources that hold wanted passages, with a corrector for each run of them that can share one."""
        start = 0
        for own, sources in groupby(self.sources, lambda source: source.settings.corrector_arguments()):
            tasks = []
            for source in sources:
                size = _passages(source, whole)
                if any(map(wanted, range(start, start + size))):
                    tasks.append(Task(source, whole or source.is_whole, partial(_from, start, wanted)))
                start += size
            yield Corrector(**own, **self.options), tasks

    def _fingerprint(self, report: Report) -> str:
        """A digest of everything that the output depends on."""
        options = {name: value for name, value in self.options.items() if name not in _WITHOUT_EFFECT}
        options["model"] = [_model_digest(model) for model in options.get("model") or [None]]
        options["device"] = pick_device(options.get("device", "auto"))
        shape = report.format, report.colour, report.name_files
        digest = sha256(json.dumps([version("gector-d"), options, shape]).encode())
        for settings, sources in groupby(self.sources, lambda source: source.settings):
            digest.update(settings.model_dump_json().encode())
            for source in sources:
                digest.update(json.dumps([report.name(source), source.syntax.name, source.digest]).encode())
        return digest.hexdigest()[:32]


def _passages(source: Source, whole: bool) -> int:
    return 1 if whole or source.is_whole or source.lines is None else source.lines


def _from(start: int, wanted: Callable[[int], bool], index: int) -> bool:
    return wanted(start + index)


def _model_digest(model: str | None) -> str:
    """A model's settings hold a checksum of its other files. If they are missing, opening it will say so."""
    with suppress(OSError):
        return sha256(((BUNDLED if model is None else find_model(model)) / SETTINGS).read_bytes()).hexdigest()
    return str(model)


def _stream(pieces: Iterable[Piece], output: Path) -> int:
    edits = 0
    with write_text(output) as out:
        for piece in pieces:
            edits += piece.edits
            out.write(piece.text)
            if output == STANDARD_STREAM:
                out.flush()
    return edits
