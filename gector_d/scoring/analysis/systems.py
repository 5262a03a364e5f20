"""Scoring several systems on the same samples of a test set."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from gector_d.errors import InputError
from gector_d.scoring.bootstrap import Comparison, Runs, interval, measure, resample
from gector_d.scoring.counts import Counts
from gector_d.scoring.hypotheses import text_name
from gector_d.scoring.scorer import Score, Scorer


class Shares(NamedTuple):
    precision: float
    recall: float
    f05: float


@dataclass(frozen=True)
class System:
    """One row of the standings."""

    name: str
    scores: list[Score]
    """One for each of its runs."""
    interval: tuple[float, float]
    """The middle 95% of its resampled scores."""
    comparison: Comparison | None
    """Its difference from the baseline, unless it is the baseline."""
    statistics: Sequence[Any] = field(repr=False)
    """Those of each sentence in its first run."""

    @property
    def value(self) -> float:
        """The mean of its runs' scores."""
        return fmean(score.value for score in self.scores)

    def shares(self, kind: str | None = None) -> Shares:
        """The mean precision, recall and F0.5 of its runs, over all edits or those of one type."""
        found = (score.counts if kind is None else score.by_type.get(kind) for score in self.scores)
        runs = [(each.precision, each.recall, each.f05) for each in (own or Counts() for own in found)]
        return Shares(*map(fmean, zip(*runs, strict=True)))

    def as_dict(self) -> dict[str, object]:
        first, *others = self.scores
        fields = {"name": self.name, **({} if others else first.as_dict())}
        if others:
            fields |= self.shares()._asdict() if first.counts else {first.name: self.value}
            fields["runs"] = [score.as_dict() for score in self.scores]
        return {
            **fields,
            "score_interval": self.interval,
            **(self.comparison.test() if self.comparison else {}),
        }


def score_systems(
    scorer: Scorer[Any], outputs: Sequence[tuple[str, Runs]], samples: int, seed: int, check: bool
) -> list[System]:
    """Each named output, set against the first."""
    if not outputs:
        raise InputError("a comparison needs at least one system")
    measured = [measure(scorer, runs, check) for _, runs in outputs]
    results = resample(scorer, measured, samples, seed)
    comparisons = [None, *(each.against(results[0]) for each in results[1:])]
    return [
        System(name, result.scores, interval(result.values), comparison, runs[0])
        for (name, _), runs, result, comparison in zip(outputs, measured, results, comparisons, strict=True)
    ]


def named(systems: Mapping[str, Runs] | Iterable[str | PathLike[str]]) -> list[tuple[str, Runs]]:
    """A file is known by its name or, if two have the same name, by its path."""
    if isinstance(systems, Mapping):
        return list(systems.items())
    paths = [systems] if isinstance(systems, str | PathLike) else list(systems)
    if not all(isinstance(path, str | PathLike) for path in paths):
        raise InputError("systems: give paths, or a mapping from each system's name to a list of its runs")
    names = [text_name(Path(path).name) for path in paths]
    return list(zip(names if len(set(names)) == len(names) else map(text_name, paths), paths, strict=True))
