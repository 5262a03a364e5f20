"""Correcting the development set during training."""

from typing import Any, NamedTuple

from gector_d.scoring.counts import Counts
from gector_d.scoring.tags import TagScorer
from gector_d.training.task import Task


class Evaluation(NamedTuple):
    """Percentages, by `TagScorer`."""

    precision: float
    recall: float
    f05: float
    edit_rate: float
    """Edits made for each hundred tokens."""

    def __str__(self) -> str:
        return "precision {:.1f}, recall {:.1f}, F0.5 {:.1f}, edit rate {:.1f}%".format(*self)


def evaluate(task: Task[Any], name: str, dev: TagScorer) -> Evaluation:
    statistics = dev.statistics(task.correct(name, dev.sources), check=False)
    counts = Counts.total(matches.counts for matches in dev.choose(statistics))
    edit_rate = 100 * (counts.tp + counts.fp) / max(sum(map(len, dev.sources)), 1)
    return Evaluation(counts.precision, counts.recall, counts.f05, edit_rate)
