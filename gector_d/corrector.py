"""The public way to correct text."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gector_d.errors import InputError, validating
from gector_d.tagger.decoder import Decoder
from gector_d.tagger.loading import load_tagger
from gector_d.tagger.predictor import Predictor, Tagger
from gector_d.tagger.thresholds import Thresholds
from gector_d.text import english
from gector_d.text.edit import Correction, Edit, apply_edits
from gector_d.text.guards import make_guard
from gector_d.text.sentence import Sentence
from gector_d.text.splice import splice
from gector_d.text.typography import Typography

# Sentences are decoded once this many tokens, or this many texts, are waiting.
_BATCH_TOKENS = 20_000
_BATCH_TEXTS = 1000


@dataclass
class _Job:
    text: str
    style: Typography
    edits: list[Edit] = field(default_factory=list)

    def result(self) -> Correction:
        return Correction(apply_edits(self.text, self.edits), self.edits)


class Corrector:
    """Corrects English text, leaving all but the edited words exactly as they were.

    Args:
        model: A model folder or a loaded model. The default is the bundled one.
        tokenized: Each line is a sentence with white space between its tokens, and comes back that way.
        words: Words and phrases that are never changed, in any case.
        thresholds: Fields of `Thresholds` that override the model's own, such as `{"keep_bias": 0.2}`.
        guards: Refuse edits to names, code, numbers, negation and the like. See `gector_d.text.guards`.
    """

    def __init__(
        self,
        model: str | Path | Predictor | None = None,
        *,
        tokenized: bool = False,
        words: Iterable[str] = (),
        thresholds: Mapping[str, object] | None = None,
        guards: bool = True,
    ) -> None:
        guard = make_guard(_many(words, "words"), rules=guards)
        predictor = load_tagger(model) if model is None or isinstance(model, str | Path) else model
        own = predictor.spec.settings.thresholds if isinstance(predictor, Tagger) else Thresholds()
        with validating("thresholds"):
            chosen = Thresholds.model_validate({**dict(own), **dict(thresholds or {})})
        self._decoder = Decoder(predictor, chosen, guard)
        self._tokenized = tokenized

    def correct(self, text: str) -> Correction:
        """Correct one text of any length."""
        return next(self.correct_many([text]))

    def correct_many(self, texts: Iterable[str]) -> Iterator[Correction]:
        """Correct unrelated texts in order, reading only a batch ahead."""
        return self._run((_Job(text, Typography.of(text)) for text in _many(texts, "texts")), lambda: True)

    def correct_lines(
        self, lines: Iterable[str], ready: Callable[[], bool] = lambda: True
    ) -> Iterator[Correction]:
        """Correct the lines of one document. A line without quotation marks follows those before it.

        `ready` says whether another line can be had without waiting. If not, the batch so far is answered.
        """

        def jobs() -> Iterator[_Job]:
            style = Typography()
            for line in _many(lines, "lines"):
                style = Typography.of(line, style)
                yield _Job(line, style)

        return self._run(jobs(), ready)

    def _run(self, jobs: Iterable[_Job], ready: Callable[[], bool]) -> Iterator[Correction]:
        split = english.tokenised_sentences if self._tokenized else english.sentences
        waiting: deque[_Job] = deque()
        batch: list[tuple[_Job, Sentence]] = []
        size = 0
        for job in jobs:
            for sentence in split(job.text):
                batch.append((job, sentence))
                size += len(sentence.tokens)
                if size >= _BATCH_TOKENS:
                    yield from self._finish(batch, waiting)
                    size = 0
            waiting.append(job)
            if not batch or len(waiting) >= _BATCH_TEXTS or not ready():
                yield from self._finish(batch, waiting)
                size = 0
        yield from self._finish(batch, waiting)

    def _finish(self, batch: list[tuple[_Job, Sentence]], waiting: deque[_Job]) -> Iterator[Correction]:
        """Decode `batch` and answer the `waiting` jobs, which empties both."""
        drafts = self._decoder.decode(sentence.tokens for _, sentence in batch) if batch else []
        for (job, sentence), draft in zip(batch, drafts, strict=True):
            if changes := draft.changes():
                job.edits += splice(sentence, changes, job.style, tokenized=self._tokenized)
        batch.clear()
        while waiting:
            yield waiting.popleft().result()


def _many(strings: Iterable[str], name: str) -> Iterable[str]:
    if isinstance(strings, str):
        raise InputError(f"{name}: expected a list of strings, but got one string")
    return strings
