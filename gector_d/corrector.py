"""The public way to correct text."""

import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import starmap
from typing import Any, Self

from gector_d.batching import Batches
from gector_d.corpora.m2_writer import M2Writer
from gector_d.edits.edit import Correction, Edit, apply_edits, split_lines
from gector_d.errors import InputError
from gector_d.filters.chain import Filters, describe
from gector_d.filters.fixes import FixMaker
from gector_d.filters.word_list import WordList
from gector_d.formats.ignores import IgnoreComments
from gector_d.formats.passages import Passage, passages
from gector_d.formats.placing import Inset
from gector_d.formats.prose import Prose
from gector_d.formats.reader import Reader
from gector_d.formats.syntaxes import TEXT, named
from gector_d.lang.fix import Setting
from gector_d.lang.generic.typography import Typography
from gector_d.lang.sentence import Sentence
from gector_d.models.loading import Decoded, Model, open_engine
from gector_d.models.repeats import Repeats

_SETTINGS = ("words", "learner", "disable", "min_confidence", "ignore_comments", "ignore_marks")

Text = str | Reader | Inset


@dataclass
class _Job[AnyProse: Prose]:
    """Prose that gains edits of its source as its sentences are decoded."""

    prose: AnyProse
    maker: FixMaker
    wanted: bool = True
    m2: M2Writer | None = None
    document: int = 0
    edits: list[Edit] = field(default_factory=list)

    @property
    def characters(self) -> int:
        return len(self.prose.source)

    def correction(self) -> Correction:
        return _correction(self.maker.source, self.edits)


class Corrector:
    """Corrects text in its model's language, leaving all but the edited words exactly as they were.

    Args:
        model: A folder, a hub id or a loaded model; the bundled one by default. A list is an ensemble.
        weights: The say that each model of an ensemble has. They are equal by default.
        tokenized: Each line is a sentence with white space between its tokens, and comes back that way.
        words: Words and phrases that are never changed, in any case, and are offered for their misspellings.
        learner: Make fixes of style, such as optional commas, as readily as those of errors.
        disable: Kinds of edit that are never made, such as `punctuation`.
        min_confidence: Edits that are less sure than this, from 0 to 1, are not made.
        thresholds: Fields of `Thresholds` that override the model's own, such as `{"keep_bias": 0.2}`.
        search: For a generator, settings that override the model's own, such as `{"beams": 4}`.
        device: `cpu`, `cuda`, or `auto`: the CPU for an exported model, else a GPU if torch sees one.
        guards: Refuse edits to names, code, numbers, negation and the like.
        ignore_comments: Other text for a document's `off`, `on` and `next` comments, or "" to disable one.
        ignore_marks: A line that holds one of these, such as `(stet)`, is left as it is.
        batch_size: The most sentences to decode together. It bounds memory, and does not change results.
        trace: Called for each sentence with a few lines that show its tags and any refusals.
    """

    def __init__(
        self,
        model: Model | list[Model] | tuple[Model, ...] = None,
        *,
        weights: Sequence[float] | None = None,
        tokenized: bool = False,
        words: Iterable[str] = (),
        learner: bool = False,
        disable: Iterable[str] = (),
        min_confidence: float = 0.0,
        thresholds: Mapping[str, object] | None = None,
        search: Mapping[str, object] | None = None,
        device: str = "auto",
        guards: bool = True,
        ignore_comments: Mapping[str, str] | None = None,
        ignore_marks: Iterable[str] = (),
        batch_size: int | None = None,
        trace: Callable[[str], object] | None = None,
    ) -> None:
        if batch_size is not None and batch_size < 1:
            raise InputError(f"batch_size: must be at least 1, not {batch_size}")
        arguments = {name: value for name, value in locals().items() if name != "self"}
        self._arguments = _checked(arguments)
        self._engine = open_engine(
            model if isinstance(model, list | tuple) else [model],
            weights=weights,
            thresholds=thresholds or {},
            search=search or {},
            device=device,
        )
        self._language, self._decode = self._engine.language, Repeats(self._engine.decode).decode
        self._tokenized, self._batch_size, self._trace = tokenized, batch_size, trace
        self._switched_off: tuple[str, ...] = ()
        self._take_settings()

    def _take_settings(self) -> None:
        given, engine = self._arguments, self._engine
        self._ignore_comments = IgnoreComments(given["ignore_comments"] or {})
        self._words = WordList(given["words"], self._language)
        self._filters = Filters.of(
            self._language,
            words=self._words,
            marks=given["ignore_marks"],
            disable=given["disable"],
            min_confidence=max(given["min_confidence"], engine.min_confidence),
            min_style_probability=0.0 if given["learner"] else engine.min_style_probability,
        ).without([*self._switched_off, *(() if given["guards"] else self._language.guards)])

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[object, ...]]:
        """Only the arguments are pickled. The copy opens the model again."""
        return self._reopened, (self._arguments, self._switched_off)

    @classmethod
    def _reopened(cls, arguments: Mapping[str, Any], switched_off: Sequence[str]) -> Self:
        return cls(**arguments).without(*switched_off)

    @property
    def guards(self) -> tuple[str, ...]:
        """The names of the guards that are on, in the order that they are asked."""
        return tuple(name for name in self._language.guards if name in self._filters.named)

    def without(self, *names: str) -> Self:
        """A corrector with the same model, less some of the `guards`, or the `"style"` filter."""
        twin = self._twin()
        twin._filters, twin._switched_off = self._filters.without(names), self._switched_off + names
        return twin

    def with_settings(self, **settings: Any) -> Self:
        """A corrector that shares this one's model, with other values for some of its arguments.

        Those may be `words`, `learner`, `disable`, `min_confidence`, `ignore_comments` and `ignore_marks`.
        """
        if unknown := [name for name in settings if name not in _SETTINGS]:
            raise InputError(f"with_settings: {unknown[0]!r} is not one of {', '.join(_SETTINGS)}")
        twin = self._twin()
        twin._arguments = _checked(self._arguments | settings)
        twin._take_settings()
        return twin

    def _twin(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    @property
    def language(self) -> str:
        """The model's language, such as `en`."""
        return self._language.code

    def correct(self, text: Text, *, syntax: str | None = None, markdown: bool = False) -> Correction:
        """Correct one text of any length.

        `syntax` names its format, such as `"markdown"`, so that only its prose is edited. The default is
        plain text. `markdown=True` is short for `syntax="markdown"`.
        """
        return next(self.correct_many([text], syntax=syntax, markdown=markdown))

    def correct_many(
        self, texts: Iterable[Text], *, syntax: str | None = None, markdown: bool = False
    ) -> Iterator[Correction]:
        """Correct unrelated texts in order, reading only a few batches ahead."""
        chosen = named(syntax, markdown=markdown)
        if chosen is not TEXT and self._tokenized:
            raise InputError(f"syntax: tokenised text cannot be read as {chosen.title}")

        def job(given: Text) -> _Job[Prose]:
            text, inset = (given.text, given) if isinstance(given, Inset) else (given, None)
            as_it_is = self._tokenized and isinstance(text, str)
            prose = Passage([str(text)]) if as_it_is else chosen.read(text, self._ignore_comments)
            style = Typography.of(prose.text)
            return _Job(prose, FixMaker(prose, self._language, style, Setting(self._tokenized), inset))

        return map(_Job.correction, self._run(map(job, _strings(texts, "texts")), lambda: True))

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

        A fix that spans a line end leaves an edit on each line. `correct_passages` gives it as one.
        """
        return (
            _correction(line, edits)
            for job in self._run(self._passages(_strings(lines, "lines"), ready, wanted), ready)
            for line, edits in zip(job.prose.lines, split_lines(job.prose.ended, job.edits), strict=True)
        )

    def correct_passages(
        self,
        lines: Iterable[str],
        ready: Callable[[], bool] = lambda: True,
        *,
        wanted: Callable[[int], bool] = lambda index: True,
    ) -> Iterator[tuple[Sequence[str], Correction]]:
        """Like `correct_lines`, but give each run of lines that a sentence wraps through with one result.

        The lines should have their line ends. The result's offsets are into those lines, joined.
        """
        jobs = self._run(self._passages(_strings(lines, "lines"), ready, wanted), ready)
        return ((job.prose.lines, job.correction()) for job in jobs)

    def correct_documents(
        self, documents: Iterable[tuple[Iterable[str], Callable[[int], bool]]]
    ) -> Iterator[tuple[int, Sequence[str], Correction]]:
        """Like `correct_passages` for the `lines` and `wanted` of each document, but they share batches.

        Each passage comes after the index of its document.
        """
        jobs = (
            replace(job, document=index)
            for index, (lines, wanted) in enumerate(documents)
            for job in self._passages(_strings(lines, "lines"), lambda: True, wanted)
        )
        return ((job.document, job.prose.lines, job.correction()) for job in self._run(jobs, lambda: True))

    def annotate_lines(
        self,
        lines: Iterable[str],
        ready: Callable[[], bool] = lambda: True,
        *,
        wanted: Callable[[int], bool] = lambda index: True,
    ) -> Iterator[str]:
        """Like `correct_lines`, but give each line's tokens and edits as a block of M2."""
        jobs = self._passages(_strings(lines, "lines"), ready, wanted, m2=True)
        return (block for job in self._run(jobs, ready) if job.m2 for block in job.m2.results())

    def _passages(
        self, lines: Iterable[str], ready: Callable[[], bool], wanted: Callable[[int], bool], m2: bool = False
    ) -> Iterator[_Job[Passage]]:
        start, style, setting = 0, Typography(), Setting(self._tokenized)
        for group in ([line] for line in lines) if self._tokenized else passages(lines, ready):
            passage = Passage(group)
            style = Typography.of(passage.text, style)
            maker = FixMaker(passage, self._language, style, setting)
            is_wanted = any(map(wanted, range(start, start + len(group))))
            yield _Job(passage, maker, is_wanted, M2Writer(passage) if m2 else None)
            start += len(group)
            if not self._tokenized:
                setting = setting.after(passage.text.removesuffix("\n") + "\n")

    def _run[AnyProse: Prose](
        self, jobs: Iterable[_Job[AnyProse]], ready: Callable[[], bool]
    ) -> Iterator[_Job[AnyProse]]:
        """Give back each job, once its sentences are decoded if it is wanted."""
        split = self._language.tokenised_sentences if self._tokenized else self._language.sentences

        def sentences(job: _Job[AnyProse]) -> Iterable[Sentence]:
            return split(job.prose.text) if job.wanted else ()

        return iter(Batches(jobs, ready, sentences, self._decode, self._sift, self._batch_size))

    def _sift(self, job: _Job[Any], sentence: Sentence, draft: Decoded) -> None:
        changes = self._words.with_spellings(sentence.tokens, draft.changes())
        verdicts = self._filters.judge(job.maker.fixes(sentence, changes)) if changes else []
        made = [fix for fix, refusal in verdicts if not refusal]
        job.edits += (fix.placed for fix in made if fix.placed)
        if job.m2:
            job.m2.add(sentence, made)
        if self._trace:
            self._trace("\n".join([*draft.trace(), *describe(sentence.tokens, verdicts)]))


def _checked(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of a corrector, with tuples for those that may be read only once."""
    if not 0 <= (least := arguments["min_confidence"]) <= 1:
        raise InputError(f"min_confidence: must be from 0 to 1, not {least}")
    lists = {name: tuple(_strings(arguments[name], name)) for name in ("words", "disable", "ignore_marks")}
    if not all(lists["ignore_marks"]):
        raise InputError("ignore_marks: an empty one would be on every line")
    return {**arguments, **lists}


def _correction(text: str, edits: list[Edit]) -> Correction:
    return Correction(apply_edits(text, edits), edits)


def _strings[AnyText: Text](strings: Iterable[AnyText], name: str) -> Iterator[AnyText]:
    """`strings`, each checked as it is taken. A data frame has None or NaN where a value is missing."""

    def checked(index: int, value: AnyText) -> AnyText:
        if not isinstance(value, Text):
            raise InputError(f"{name}: item {index}, counting from 0, is {reprlib.repr(value)}, not a string")
        return value

    if isinstance(strings, str):
        raise InputError(f"{name}: expected a list of strings, but got one string")
    return starmap(checked, enumerate(strings))
