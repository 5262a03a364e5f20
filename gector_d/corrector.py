"""The public way to correct text."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from gector_d.corpora.m2_writer import M2Writer
from gector_d.edits.changes import Change
from gector_d.engine import Model, open_engine
from gector_d.errors import InputError
from gector_d.text.edit import Correction, Edit, apply_edits
from gector_d.text.languages import Splice
from gector_d.text.sentence import Sentence
from gector_d.text.typography import Typography

# Sentences are decoded once this many tokens, or this many texts, are waiting.
_BATCH_TOKENS = 20_000
_BATCH_TEXTS = 1000


@dataclass
class _Splicing:
    """A text that gains edits as its sentences are decoded."""

    text: str
    style: Typography
    tokenized: bool
    splice: Splice
    edits: list[Edit] = field(default_factory=list)

    def add(self, sentence: Sentence, changes: Sequence[Change]) -> None:
        if changes:
            self.edits += self.splice(sentence, changes, self.style, tokenized=self.tokenized)

    def result(self) -> Correction:
        return Correction(apply_edits(self.text, self.edits), self.edits)


_Job = TypeVar("_Job", _Splicing, M2Writer)


class Corrector:
    """Corrects English text, leaving all but the edited words exactly as they were.

    Args:
        model: A folder, a hub id or a loaded model; the bundled one by default. A list is an ensemble.
        weights: The say that each model of an ensemble has. They are equal by default.
        tokenized: Each line is a sentence with white space between its tokens, and comes back that way.
        words: Words and phrases that are never changed, in any case.
        thresholds: Fields of `Thresholds` that override the model's own, such as `{"keep_bias": 0.2}`.
        search: For a generator, settings that override the model's own, such as `{"beams": 4}`.
        device: `cpu`, `cuda`, or `auto` for a GPU if torch sees one.
        guards: Refuse edits to names, code, numbers, negation and the like. See `gector_d.text.guards`.
        batch_size: The most sentences to decode together. It bounds memory, and does not change results.
        trace: Called for each sentence with a few lines that show its tags round by round.
    """

    def __init__(
        self,
        model: Model | list[Model] | tuple[Model, ...] = None,
        *,
        weights: Sequence[float] | None = None,
        tokenized: bool = False,
        words: Iterable[str] = (),
        thresholds: Mapping[str, object] | None = None,
        search: Mapping[str, object] | None = None,
        device: str = "auto",
        guards: bool = True,
        batch_size: int | None = None,
        trace: Callable[[str], object] | None = None,
    ) -> None:
        if batch_size is not None and batch_size < 1:
            raise InputError(f"batch_size: must be at least 1, not {batch_size}")
        self._language, self._decode = open_engine(
            model if isinstance(model, list | tuple) else [model],
            weights=weights,
            thresholds=thresholds or {},
            search=search or {},
            words=_many(words, "words"),
            guards=guards,
            device=device,
        )
        self._tokenized, self._batch_size, self._trace = tokenized, batch_size, trace

    @property
    def language(self) -> str:
        """The model's language, such as `en`."""
        return self._language.code

    def correct(self, text: str) -> Correction:
        """Correct one text of any length."""
        return next(self.correct_many([text]))

    def correct_many(self, texts: Iterable[str]) -> Iterator[Correction]:
        """Correct unrelated texts in order, reading only a batch ahead."""
        jobs = (self._splicing(text, Typography.of(text)) for text in _many(texts, "texts"))
        return (job.result() for job in self._run(jobs, lambda: True))

    def correct_lines(
        self, lines: Iterable[str], ready: Callable[[], bool] = lambda: True
    ) -> Iterator[Correction]:
        """Correct the lines of one document. A line without quotation marks follows those before it.

        `ready` says whether another line can be had without waiting. If not, the batch so far is answered.
        """

        def jobs() -> Iterator[_Splicing]:
            style = Typography()
            for line in _many(lines, "lines"):
                style = Typography.of(line, style)
                yield self._splicing(line, style)

        return (job.result() for job in self._run(jobs(), ready))

    def annotate_lines(self, lines: Iterable[str], ready: Callable[[], bool] = lambda: True) -> Iterator[str]:
        """Like `correct_lines`, but give each line's tokens and edits as a block of M2."""
        return (job.result() for job in self._run(map(M2Writer, _many(lines, "lines")), ready))

    def _splicing(self, text: str, style: Typography) -> _Splicing:
        return _Splicing(text, style, self._tokenized, self._language.splice)

    def _run(self, jobs: Iterable[_Job], ready: Callable[[], bool]) -> Iterator[_Job]:
        split = self._language.tokenised_sentences if self._tokenized else self._language.sentences
        waiting: deque[_Job] = deque()
        batch: list[tuple[_Job, Sentence]] = []
        size = 0
        for job in jobs:
            for sentence in split(job.text):
                batch.append((job, sentence))
                size += len(sentence.tokens)
                if size >= _BATCH_TOKENS or len(batch) == self._batch_size:
                    yield from self._finish(batch, waiting)
                    size = 0
            waiting.append(job)
            if not batch or len(waiting) >= _BATCH_TEXTS or not ready():
                yield from self._finish(batch, waiting)
                size = 0
        yield from self._finish(batch, waiting)

    def _finish(self, batch: list[tuple[_Job, Sentence]], waiting: deque[_Job]) -> Iterator[_Job]:
        """Decode `batch` and answer the `waiting` jobs, which empties both."""
        drafts = self._decode(sentence.tokens for _, sentence in batch) if batch else []
        for (job, sentence), draft in zip(batch, drafts, strict=True):
            job.add(sentence, draft.changes())
            if self._trace:
                self._trace(draft.trace())
        batch.clear()
        while waiting:
            yield waiting.popleft()


def _many(strings: Iterable[str], name: str) -> Iterable[str]:
    if isinstance(strings, str):
        raise InputError(f"{name}: expected a list of strings, but got one string")
    return strings
