"""The public way to correct text."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias, TypeVar

from gector_d.corpora.m2_writer import M2Writer
from gector_d.edits.changes import Change
from gector_d.errors import InputError
from gector_d.tagger.decoder import Decoder
from gector_d.tagger.ensemble import combine
from gector_d.tagger.loading import load_tagger
from gector_d.tagger.predictor import Predictor
from gector_d.text import english
from gector_d.text.edit import Correction, Edit, apply_edits
from gector_d.text.guards import make_guard
from gector_d.text.sentence import Sentence
from gector_d.text.splice import splice
from gector_d.text.typography import Typography

# Sentences are decoded once this many tokens, or this many texts, are waiting.
_BATCH_TOKENS = 20_000
_BATCH_TEXTS = 1000

Model: TypeAlias = str | Path | Predictor | None
"""A model folder, a hub id or a loaded model. None is the bundled model."""


@dataclass
class _Splicing:
    """A text that gains edits as its sentences are decoded."""

    text: str
    style: Typography
    tokenized: bool
    edits: list[Edit] = field(default_factory=list)

    def add(self, sentence: Sentence, changes: Sequence[Change]) -> None:
        if changes:
            self.edits += splice(sentence, changes, self.style, tokenized=self.tokenized)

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
        guards: bool = True,
        batch_size: int | None = None,
        trace: Callable[[str], object] | None = None,
    ) -> None:
        if batch_size is not None and batch_size < 1:
            raise InputError(f"batch_size: must be at least 1, not {batch_size}")
        guard = make_guard(_many(words, "words"), rules=guards)
        models = [
            load_tagger(each) if each is None or isinstance(each, str | Path) else each
            for each in (model if isinstance(model, list | tuple) else [model])
        ]
        self._decoder = Decoder(*combine(models, weights, thresholds or {}), guard)
        self._tokenized, self._batch_size, self._trace = tokenized, batch_size, trace

    def correct(self, text: str) -> Correction:
        """Correct one text of any length."""
        return next(self.correct_many([text]))

    def correct_many(self, texts: Iterable[str]) -> Iterator[Correction]:
        """Correct unrelated texts in order, reading only a batch ahead."""
        jobs = (_Splicing(text, Typography.of(text), self._tokenized) for text in _many(texts, "texts"))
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
                yield _Splicing(line, style, self._tokenized)

        return (job.result() for job in self._run(jobs(), ready))

    def annotate_lines(self, lines: Iterable[str], ready: Callable[[], bool] = lambda: True) -> Iterator[str]:
        """Like `correct_lines`, but give each line's tokens and edits as a block of M2."""
        return (job.result() for job in self._run(map(M2Writer, _many(lines, "lines")), ready))

    def _run(self, jobs: Iterable[_Job], ready: Callable[[], bool]) -> Iterator[_Job]:
        split = english.tokenised_sentences if self._tokenized else english.sentences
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
        drafts = self._decoder.decode(sentence.tokens for _, sentence in batch) if batch else []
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
