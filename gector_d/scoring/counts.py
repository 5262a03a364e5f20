"""True positives, false positives and false negatives, and the percentages that follow from them."""

from collections.abc import Iterable
from typing import NamedTuple


class Counts(NamedTuple):
    tp: int = 0
    fp: int = 0
    fn: int = 0

    @classmethod
    def total(cls, counts: Iterable[Counts]) -> Counts:
        return cls(*map(sum, zip(*counts, strict=True)))

    @property
    def precision(self) -> float:
        """100 when nothing was proposed, as in ERRANT and MaxMatch."""
        return 100 * self.tp / (self.tp + self.fp) if self.fp else 100.0

    @property
    def recall(self) -> float:
        return 100 * self.tp / (self.tp + self.fn) if self.fn else 100.0

    @property
    def f05(self) -> float:
        precision, recall = self.precision, self.recall
        return 1.25 * precision * recall / (0.25 * precision + recall) if precision and recall else 0.0
