"""Metrics that count edits against references, taking each sentence's most favourable annotator."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

import numpy as np

from gector_d.corpora.m2 import M2Sentence, read_m2
from gector_d.errors import InputError
from gector_d.files import extension
from gector_d.scoring.counts import Counts
from gector_d.scoring.hypotheses import Sentence, Text, read_hypotheses
from gector_d.scoring.scorer import Floats, Score, Scorer, sign


class Matches(NamedTuple):
    """One hypothesis against one annotator."""

    counts: Counts
    by_type: Mapping[str, Counts] = {}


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
    def from_files(cls, references: Sequence[Path], source: Path | None = None) -> Self:
        """Read one file of references. It holds the source too, so `source` is only checked against it."""
        sentences = cls._sentences(references)
        scorer = cls(sentences)
        if source:
            scorer._checked_source(source, references[0], sentences)
        return scorer

    @classmethod
    def _sentences(cls, references: Sequence[Path]) -> list[M2Sentence]:
        if len(references) != 1:
            raise InputError(f"{cls.metric} takes one file of references, not {len(references)} files")
        sentences = list(cls._read(references[0]))
        if not sentences:
            raise InputError(f"{references[0]}: holds no sentences")
        return sentences

    @staticmethod
    def _read(path: Path) -> Iterable[M2Sentence]:
        if extension(path) in (".para", ".json"):
            raise InputError(f"{path}: this metric needs an M2 file; for Chinese, give --metric cherrant")
        return read_m2(path)

    def _checked_source(self, source: Path, references: Path, read: Sequence[M2Sentence]) -> list[Sentence]:
        found = read_hypotheses(source, self.sources, self._retokenise, check=False)
        for index, same in enumerate(map(self._is_same_source, found, self.sources)):
            if not same:
                where = f"{references}:{read[index].line}"
                raise InputError(f"{source}:{index + 1}: differs from the source sentence at {where}")
        return found

    @staticmethod
    def _is_same_source(found: Sentence, expected: Sentence) -> bool:
        return found == expected

    def statistics(self, output: Text, *, check: bool = True) -> list[list[Matches]]:
        """Nothing counts in a sentence that the annotators could not judge."""
        measured = zip(super().statistics(output, check=check), self._judged, strict=True)
        return [by_annotator if judged else [Matches(Counts())] for by_annotator, judged in measured]

    def aggregate(self, statistics: Sequence[list[Matches]]) -> Score:
        chosen = self.choose(statistics)
        total = Counts.total(matches.counts for matches in chosen)
        kinds = defaultdict(list)
        for matches in chosen:
            for kind, counts in matches.by_type.items():
                kinds[kind].append(counts)
        by_type = {kind: Counts.total(kinds[kind]) for kind in sorted(kinds)}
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
