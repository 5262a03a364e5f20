"""The edits of some sources: from the model or the cache, and only those that the user has asked about."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import groupby
from typing import TYPE_CHECKING, Any

from gector_d.edits.edit import Edit
from gector_d.formats.file_types import is_licence
from gector_d.formats.syntaxes import WORD
from gector_d.models.folder import BUNDLED, SETTINGS
from gector_d.models.hub import find_model, find_seq2seq
from gector_d.workflow.cache import Cache
from gector_d.workflow.failures import Failures
from gector_d.workflow.lines import Marked
from gector_d.workflow.output.baseline import Baseline
from gector_d.workflow.sources.source import Checksum, Source, Task

if TYPE_CHECKING:
    from gector_d.corrector import Corrector

_WITHOUT_EFFECT = frozenset({"batch_size", "trace"})
_MOST_CACHED_LINES = 20_000  # longer plain text is streamed


@dataclass(frozen=True)
class Job:
    sources: Sequence[Source]
    options: Mapping[str, Any]
    """The arguments of `Corrector`, but for those that are in each source's settings."""
    failures: Failures = field(default_factory=Failures)
    baseline: Baseline | None = None
    cache: Cache | None = None
    whole: bool = False
    """Whether each source must come as one passage."""
    m2: bool = False
    """Whether each line comes as a block of M2."""

    def is_whole(self, source: Source) -> bool:
        return self.whole or source.is_whole or bool(self.baseline) or self._is_cached(source)

    def files(self) -> Iterator[tuple[Source, Iterator[Marked]]]:
        """Each source with its passages."""
        return self.run(map(Task, self.sources))

    def run(self, tasks: Iterable[Task]) -> Iterator[tuple[Source, Iterator[Marked]]]:
        """Each run of tasks whose settings allow it is corrected together. All share one model."""
        for arguments, group in groupby(tasks, lambda task: task.source.settings.corrector_arguments()):
            for source, passages in self._recalled_or_corrected(arguments, list(group)):
                yield source, (self._asked_for(source, passage) for passage in passages)
        if self.cache:
            self.cache.trim()

    @cached_property
    def model_digest(self) -> str:
        """It changes with the model, and with any option that changes the model's answers."""
        options = {name: value for name, value in self.options.items() if name not in _WITHOUT_EFFECT}
        options["model"] = [_folder_digest(model) for model in options.get("model") or [None]]
        return json.dumps(options)

    def _recalled_or_corrected(
        self, arguments: Mapping[str, Any], tasks: Sequence[Task]
    ) -> Iterator[tuple[Source, Iterable[Marked]]]:
        setup = Checksum([self.model_digest, json.dumps(arguments)]).digest() if self.cache else ""
        known = [self._recalled(setup, task.source) for task in tasks]
        fresh = self._corrected(
            arguments, [task for task, edits in zip(tasks, known, strict=True) if edits is None]
        )
        for (source, _), edits in zip(tasks, known, strict=True):
            passages = next(fresh) if edits is None else [_reread(source, edits)]
            if self.is_whole(source):
                passages = [file := Marked.joining(passages)]
                if self.cache and edits is None and self._is_cached(source) and not file.failure:
                    self.cache.put([setup, source.syntax.name, Checksum([file.text]).digest()], file.edits)
            yield source, passages

    def _recalled(self, setup: str, source: Source) -> list[Edit] | None:
        if self.cache and self._is_cached(source):
            return self.cache.get([setup, source.syntax.name, source.digest])
        return None

    def _is_cached(self, source: Source) -> bool:
        if not self.cache or self.m2 or source.lines is None or source.syntax is WORD or source.syntax.table:
            return False
        return source.is_whole or source.lines <= _MOST_CACHED_LINES

    def _corrected(self, arguments: Mapping[str, Any], tasks: Sequence[Task]) -> Iterator[Iterable[Marked]]:
        """Nothing of the model is even imported until the first is asked for."""
        from gector_d.workflow.reading import annotate_tasks, correct_tasks

        corrector = self._corrector.with_settings(**arguments)
        yield from (annotate_tasks if self.m2 else correct_tasks)(corrector, tasks)

    @cached_property
    def _corrector(self) -> Corrector:
        from gector_d.corrector import Corrector

        return Corrector(**self.options)

    def _asked_for(self, source: Source, passage: Marked) -> Marked:
        if self.options.get("guards", True) and is_licence(source.path, source.syntax):
            return passage._replace(edits=[])
        if self.baseline:
            passage = self.baseline.unseen(source, passage)
        return passage if source.changed is None else passage.within(source.changed)


def _reread(source: Source, edits: list[Edit]) -> Marked:
    text = source.text()
    if Checksum([text]).digest() != source.digest:
        return Marked(1, text, [], f"{source.name}: changed while it was being corrected")
    return Marked(1, text, edits)


def _folder_digest(model: str | None) -> str:
    """A model's settings hold a checksum of its other files. If they are missing, opening it will say so."""
    with suppress(OSError):
        if model and (foreign := find_seq2seq(model)):  # which has no checksums
            files = ((path.name, path.stat()) for path in sorted(foreign.iterdir()))
            return json.dumps([(name, status.st_size, status.st_mtime_ns) for name, status in files])
        return sha256(((BUNDLED if model is None else find_model(model)) / SETTINGS).read_bytes()).hexdigest()
    return str(model)
