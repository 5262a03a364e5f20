"""Writing a job's report piece by piece, so that the work can be resumed, or shared among processes.

There is a piece for each file that is corrected whole, and for each line of any other. A passage of
several lines is in the piece of its first.
"""

import json
import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

from gector_d.errors import InputError
from gector_d.files import LINE_END, STANDARD_STREAM, write_text
from gector_d.workflow.distributed import ProcessGroup
from gector_d.workflow.job import Job
from gector_d.workflow.lines import Marked
from gector_d.workflow.output.report import Report
from gector_d.workflow.progress import Piece, resuming
from gector_d.workflow.sources.source import Checksum, Source, Task

log = logging.getLogger(__name__)


@dataclass
class Reporting:
    job: Job
    report: Report
    edits: int = 0
    """How many have been written."""

    def write(self, output: Path, group: ProcessGroup, *, quiet: bool = False) -> None:
        """Write to `output`, resuming if that is a file. `quiet` shows no progress bar."""
        rereadable = all(source.lines is not None for source in self.job.sources)
        if group.size > 1 and not rereadable:
            raise InputError("under torchrun, name files to correct: processes cannot share a pipe")
        resumable = rereadable and output != STANDARD_STREAM and (output.is_file() or not output.exists())
        fingerprint = self._fingerprint() if resumable or group.size > 1 else ""
        if group.rank:
            group.follow(self._pieces, fingerprint)
            return
        total = sum(map(self._size, self.job.sources))

        def pieces(start: int) -> Iterator[Piece]:
            made = group.lead(self._pieces, fingerprint, start, total)
            return map(
                self._counted, made if quiet else _progress(made, start, total if rereadable else None)
            )

        if not resumable:
            _stream(self.report.framed(piece.text for piece in pieces(0)), output)
            return
        with resuming(output, fingerprint, self.report.framed) as journal:
            if journal.pieces:
                log.info("%s: resuming, with %d of %d passages done", output, journal.pieces, total)
            for piece in journal.saved():
                self._counted(piece)
            for piece in pieces(journal.pieces):
                journal.add(piece)

    def _counted(self, piece: Piece) -> Piece:
        self.edits += piece.edits
        if piece.failure:
            self.job.failures.add(piece.failure)
        return piece

    def _size(self, source: Source) -> int:
        return 1 if source.lines is None or self.job.is_whole(source) else source.lines

    def _pieces(self, wanted: Callable[[int], bool]) -> Iterator[Piece]:
        tasks, start = [], 0
        for source in self.job.sources:
            size, own = self._size(source), partial(_from, start, wanted)
            if any(map(own, range(size))):
                tasks.append(Task(source) if self.job.is_whole(source) else Task(source, own))
            start += size
        last = next((source for source in reversed(self.job.sources) if source.lines != 0), None)
        for task, (source, passages) in zip(tasks, self.job.run(tasks), strict=True):
            for passage in passages if self.job.is_whole(source) else self._by_line(task, passages):
                text = self.report.write(source, passage)
                if text and source is not last and not text.endswith(("\n", "\r")):
                    text += "\n"  # keeps a file without a final newline apart from the next
                yield Piece(text, len(passage.edits), passage.failure)

    def _by_line(self, task: Task, passages: Iterable[Marked]) -> Iterator[Marked]:
        start = 0
        for passage in passages:
            text = passage.text
            size = 1 if self.job.m2 else len(LINE_END.findall(text)) + (not text.endswith(("\n", "\r")))
            for index in filter(task.wanted, range(start, start + size)):
                yield passage if index == start else Marked(index + 1, "", [])
            start += size
        if task.source.lines not in (None, start):
            raise InputError(f"{task.source.name}: changed while it was being corrected")

    def _fingerprint(self) -> str:
        """A digest of everything that the output depends on."""
        job, report = self.job, self.report
        device = job.options.get("device", "auto")
        shape = type(report).__name__, report.colour, report.name_files, job.baseline and job.baseline.entries
        checksum = Checksum([json.dumps([version("gector-d"), job.model_digest, device, shape])])
        settings = None
        for source in job.sources:
            if source.settings is not settings:
                checksum.add((settings := source.settings).model_dump_json())
            how = source.syntax.name, source.fields, sorted(source.changed or ()), job.is_whole(source)
            checksum.add(json.dumps([report.name(source), source.digest, how]))
        return checksum.digest()[:32]


def _from(start: int, wanted: Callable[[int], bool], index: int) -> bool:
    return wanted(start + index)


def _progress(pieces: Iterable[Piece], start: int, total: int | None) -> Iterable[Piece]:
    from tqdm import tqdm

    return tqdm(pieces, initial=start, total=total, unit=" passages", delay=1)


def _stream(texts: Iterable[str], output: Path) -> None:
    with write_text(output) as out:
        for text in filter(None, texts):
            out.write(text)
            if output == STANDARD_STREAM:
                out.flush()
