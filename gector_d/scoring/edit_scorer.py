"""Metrics that count edits against references, taking each sentence's most favourable annotator."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from gector_d.corpora.columns import Columns
from gector_d.corpora.m2 import M2Sentence
from gector_d.scoring.counts import Counts
from gector_d.scoring.hypotheses import Text
from gector_d.scoring.references import read_references
from gector_d.scoring.scorer import Floats, Score, Scorer, sign


class Outcome(Enum):
    RIGHT = Counts(tp=1)
    WRONG = Counts(fp=1)
    MISSED = Counts(fn=1)

    @classmethod
    def of(cls, *, made: bool, wanted: bool) -> Outcome:
        return cls.MISSED if not made else cls.RIGHT if wanted else cls.WRONG


class Judged(NamedTuple):
    """An edit that the system or the annotator made: `text` for the source's tokens from `start` to `end`."""

    start: int
    end: int
    text: str
    type: str
    outcome: Outcome


class Matches(NamedTuple):
    """One hypothesis against one annotator."""

    counts: Counts
    edits: Sequence[Judged] = ()

    @classmethod
    def of(cls, judged: Iterable[Judged]) -> Self:
        edits = tuple(judged)
        return cls(count_outcomes(edits), edits)


def count_outcomes(edits: Iterable[Judged]) -> Counts:
    return Counts.total(edit.outcome.value for edit in edits)


def operation(start: int, end: int, text: str) -> str:
    """The type of an edit in a metric that has no types of its own."""
    return "insertion" if start == end else "replacement" if text else "deletion"


class EditScorer(Scorer[list[Matches]]):
    """A sentence's statistics are a count of matches for each of its annotators."""

    typed: ClassVar[bool] = False

    def __init__(self, references: Iterable[M2Sentence]) -> None:
        sentences = list(references)
        # A sentence without `A` lines has one annotator, who changed nothing.
        self.annotations = [list(sentence.edits.values()) or [[]] for sentence in sentences]
        self._judged = [sentence.judged for sentence in sentences]
        sources = [sentence.source for sentence in sentences]
        settings = {**self._settings(), "refs": max(map(len, self.annotations), default=0)}
        signature = sign(self.metric, settings, list(zip(sources, self.annotations, strict=True)))
        super().__init__(sources, signature)

    @classmethod
    def from_files(
        cls, references: Sequence[Text], source: Text | None = None, columns: Columns = (), **options: Any
    ) -> Self:
        read = read_references(references, source, columns)
        for sentence in read.sentences:
            for target in sentence.targets() if sentence.is_rewritten else ():
                cls._check_length(sentence.source, target, f"{read.name}:{sentence.line}")
        scorer = cls(read.sentences, **options)
        scorer._adopt(read, source)
        return scorer

    def statistics(self, output: Text, *, check: bool = True) -> list[list[Matches]]:
        """Nothing counts in a sentence that the annotators could not judge."""
        measured = zip(super().statistics(output, check=check), self._judged, strict=True)
        return [by_annotator if judged else [Matches(Counts())] for by_annotator, judged in measured]

    def aggregate(self, statistics: Sequence[list[Matches]]) -> Score:
        chosen = self.choose(statistics)
        total = Counts.total(matches.counts for matches in chosen)
        kinds = defaultdict(list)
        for matches in chosen if self.typed else ():
            for edit in matches.edits:
                kinds[edit.type].append(edit)
        by_type = {kind: count_outcomes(kinds[kind]) for kind in sorted(kinds)}
        return Score("f05", total.f05, self.signature, total, by_type, self.typed)

    def resample(self, statistics: Sequence[list[Matches]], weights: Floats) -> Floats:
        """Each sentence keeps the annotator that it has in the whole corpus."""
        totals = weights @ np.array([matches.counts for matches in self.choose(statistics)])
        return np.array([Counts(*total).f05 for total in totals.tolist()])

    def choose(self, statistics: Sequence[list[Matches]]) -> list[Matches]:
        """For each sentence in turn, the matches that is best for the score so far."""
        chosen = []
        total = Counts()
        for by_annotator in statistics:
            totals = [Counts.total([total, matches.counts]) for matches in by_annotator]
            total = max(totals, key=self._rank)
            chosen.append(by_annotator[totals.index(total)])
        return chosen

    @abstractmethod
    def _settings(self) -> Mapping[str, object]:
        """What the signature should say besides the references."""

    @abstractmethod
    def _rank(self, total: Counts) -> tuple[float, ...]:
        """Orders the running totals that a sentence's annotators lead to; the greatest is taken."""
