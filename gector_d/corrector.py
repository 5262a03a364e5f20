"""The public way to correct text."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from gector_d.corpora.m2_writer import M2Writer
from gector_d.edits.changes import Change
from gector_d.edits.edit import Correction, Edit, apply_edits
from gector_d.edits.kinds import kinds_named
from gector_d.errors import InputError
from gector_d.formats.ignores import IgnoreComments
from gector_d.formats.passages import Passage, passages
from gector_d.formats.prose import Prose
from gector_d.formats.reader import Reader
from gector_d.formats.syntaxes import TEXT, Syntax, named
from gector_d.lang.generic.typography import Typography
from gector_d.lang.languages import Splice
from gector_d.lang.sentence import Sentence
from gector_d.models.loading import Model, open_engine
from gector_d.models.repeats import Repeats

# Sentences are decoded once this many tokens, texts or characters are waiting.
_BATCH_TOKENS = 20_000
_BATCH_TEXTS = 1000
_BATCH_CHARACTERS = 10_000_000

_Text = TypeVar("_Text")
_View = TypeVar("_View", bound=Prose)


@dataclass
class _Splicing(Generic[_View]):
    """Prose that gains edits as its sentences are decoded."""

    prose: _View
    style: Typography
    tokenized: bool
    splice: Splice
    edits: list[Edit] = field(default_factory=list)

    def add(self, sentence: Sentence, changes: Sequence[Change]) -> None:
        if changes:
            self.edits += self.splice(sentence, changes, self.style, tokenized=self.tokenized)


_Job = TypeVar("_Job", _Splicing[Prose], _Splicing[Passage], M2Writer)


class Corrector:
    """Corrects text in its model's language, leaving all but the edited words exactly as they were.

    Args:
        model: A folder, a hub id or a loaded model; the bundled one by default. A list is an ensemble.
        weights: The say that each model of an ensemble has. They are equal by default.
        tokenized: Each line is a sentence with white space between its tokens, and comes back that way.
        words: Words and phrases that are never changed, in any case.
        disable: Kinds of edit that are never made, such as `punctuation`.
        min_confidence: Edits that are less sure than this, from 0 to 1, are not made.
        thresholds: Fields of `Thresholds` that override the model's own, such as `{"keep_bias": 0.2}`.
        search: For a generator, settings that override the model's own, such as `{"beams": 4}`.
        device: `cpu`, `cuda`, or `auto` for a GPU if torch sees one.
        guards: Refuse edits to names, code, numbers, negation and the like. See `gector_d.lang.en.guards`.
        ignore_comments: Other text for a document's `off`, `on` and `next` comments, or "" to disable one.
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
        disable: Iterable[str] = (),
        min_confidence: float = 0.0,
        thresholds: Mapping[str, object] | None = None,
        search: Mapping[str, object] | None = None,
        device: str = "auto",
        guards: bool = True,
        ignore_comments: Mapping[str, str] | None = None,
        batch_size: int | None = None,
        trace: Callable[[str], object] | None = None,
    ) -> None:
        if batch_size is not None and batch_size < 1:
            raise InputError(f"batch_size: must be at least 1, not {batch_size}")
        if not 0 <= min_confidence <= 1:
            raise InputError(f"min_confidence: must be from 0 to 1, not {min_confidence}")
        self._disabled, self._min_confidence = kinds_named(_many(disable, "disable")), min_confidence
        self._ignore_comments = IgnoreComments(ignore_comments or {})
        self._language, decode = open_engine(
            model if isinstance(model, list | tuple) else [model],
            weights=weights,
            thresholds=thresholds or {},
            search=search or {},
            words=_many(words, "words"),
            guards=guards,
            device=device,
        )
        self._decode = Repeats(decode).decode
        self._tokenized, self._batch_size, self._trace = tokenized, batch_size, trace

    @property
    def language(self) -> str:
        """The model's language, such as `en`."""
        return self._language.code

    def correct(self, text: str | Reader, *, syntax: str | None = None, markdown: bool = False) -> Correction:
        """Correct one text of any length.

        `syntax` names its format, such as `"markdown"`, so that only its prose is edited. The default is
        plain text. `markdown=True` is short for `syntax="markdown"`.
        """
        return next(self.correct_many([text], syntax=syntax, markdown=markdown))

    def correct_many(
        self, texts: Iterable[str | Reader], *, syntax: str | None = None, markdown: bool = False
    ) -> Iterator[Correction]:
        """Correct unrelated texts in order, reading only a batch ahead."""
        chosen = named(syntax, markdown=markdown)
        if chosen is not TEXT and self._tokenized:
            raise InputError(f"syntax: tokenised text cannot be read as {chosen.title}")
        views = (self._prose(text, chosen) for text in _many(texts, "texts"))
        jobs = ((self._splicing(prose, Typography.of(prose.text)), True) for prose in views)
        return (
            _correction(job.prose.source, self._wanted(job.prose.source_edits(job.edits)))
            for job in self._run(jobs, lambda: True)
        )

    def correct_lines(
        self,
        lines: Iterable[str],
        ready: Callable[[], bool] = lambda: True,
        *,
        wanted: Callable[[int], bool] = lambda index: True,
    ) -> Iterator[Correction]:
        """Correct the lines of one document, which share wrapped sentences and a style of quotation marks.

        `ready` says whether another line can be had without waiting. If not, the lines so far are answered.
        `wanted` says whether a line's result is needed, by its index. If not, it may come back unchanged.
        """

        def jobs() -> Iterator[tuple[_Splicing[Passage], bool]]:
            style = Typography()
            for passage, is_wanted in found:
                style = Typography.of(passage.text, style)
                yield self._splicing(passage, style), is_wanted

        found = self._passages(_many(lines, "lines"), ready, wanted)
        return (
            _correction(line, self._wanted(edits))
            for job in self._run(jobs(), ready)
            for line, edits in zip(job.prose.lines, job.prose.edits_by_line(job.edits), strict=True)
        )

    def annotate_lines(
        self,
        lines: Iterable[str],
        ready: Callable[[], bool] = lambda: True,
        *,
        wanted: Callable[[int], bool] = lambda index: True,
    ) -> Iterator[str]:
        """Like `correct_lines`, but give each line's tokens and edits as a block of M2."""
        found = self._passages(_many(lines, "lines"), ready, wanted)
        jobs = ((M2Writer(passage), is_wanted) for passage, is_wanted in found)
        return (block for job in self._run(jobs, ready) for block in job.results())

    def _wanted(self, edits: Iterable[Edit]) -> list[Edit]:
        sure = (edit for edit in edits if edit.confidence >= self._min_confidence)
        return [edit for edit in sure if not (self._disabled and edit.kind in self._disabled)]

    def _prose(self, text: str | Reader, syntax: Syntax) -> Prose:
        if self._tokenized and isinstance(text, str):
            return Passage([text])
        return syntax.read(text, self._ignore_comments)

    def _passages(
        self, lines: Iterable[str], ready: Callable[[], bool], wanted: Callable[[int], bool]
    ) -> Iterator[tuple[Passage, bool]]:
        start = 0
        for group in ([line] for line in lines) if self._tokenized else passages(lines, ready):
            yield Passage(group), any(map(wanted, range(start, start + len(group))))
            start += len(group)

    def _splicing(self, prose: _View, style: Typography) -> _Splicing[_View]:
        return _Splicing(prose, style, self._tokenized, self._language.splice)

    def _run(self, jobs: Iterable[tuple[_Job, bool]], ready: Callable[[], bool]) -> Iterator[_Job]:
        """Give back each job, once its sentences are decoded if it is wanted."""
        split = self._language.tokenised_sentences if self._tokenized else self._language.sentences
        waiting: deque[_Job] = deque()
        batch: list[tuple[_Job, Sentence]] = []
        tokens = characters = 0
        for job, is_wanted in jobs:
            for sentence in split(job.prose.text) if is_wanted else ():
                batch.append((job, sentence))
                tokens += len(sentence.tokens)
                if tokens >= _BATCH_TOKENS or len(batch) == self._batch_size:
                    yield from self._finish(batch, waiting)
                    tokens = characters = 0
            waiting.append(job)
            characters += len(job.prose.source)
            if not batch or len(waiting) >= _BATCH_TEXTS or characters >= _BATCH_CHARACTERS or not ready():
                yield from self._finish(batch, waiting)
                tokens = characters = 0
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


def _correction(text: str, edits: list[Edit]) -> Correction:
    return Correction(apply_edits(text, edits), edits)


def _many(strings: Iterable[_Text], name: str) -> Iterable[_Text]:
    if isinstance(strings, str):
        raise InputError(f"{name}: expected a list of strings, but got one string")
    return strings
