"""The paired bootstrap over sentences (Koehn 2004), for any metric."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from gector_d.errors import InputError
from gector_d.parallel import chunks
from gector_d.scoring.hypotheses import Text
from gector_d.scoring.scorer import Floats, Score, Scorer

type Runs = str | PathLike[str] | Sequence[Text]
"""The path of a system's output, or a list with the output of each of its training runs."""

_WEIGHTS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Comparison:
    scores: list[Score]
    baselines: list[Score]
    difference: float
    """The mean of `scores` less the mean of `baselines`."""
    interval: tuple[float, float]
    """The middle 95% of the resampled differences."""
    p_value: float
    """Two-sided: how often resampling moves the difference by as much as its own size."""
    samples: int
    seed: int

    def test(self) -> dict[str, object]:
        """The outcome, ready for JSON."""
        return {"difference": self.difference, "interval": self.interval, "p_value": self.p_value}


class Resampled(NamedTuple):
    """One system, scored on the test set and on each sample of it."""

    scores: list[Score]
    values: Floats
    seed: int

    @property
    def value(self) -> float:
        return fmean(score.value for score in self.scores)

    def against(self, baseline: Resampled) -> Comparison:
        difference, resampled = self.value - baseline.value, self.values - baseline.values
        extreme = int(np.count_nonzero(abs(resampled - difference) >= abs(difference)))
        samples = len(resampled)
        p_value = (extreme + 1) / (samples + 1)
        return Comparison(
            self.scores, baseline.scores, difference, interval(resampled), p_value, samples, self.seed
        )


def compare(
    scorer: Scorer[Any],
    outputs: Runs,
    baselines: Runs,
    *,
    samples: int = 1000,
    seed: int = 0,
    check: bool = True,
) -> Comparison:
    """Compare the mean score of one system's `outputs`, one for each training run, with another's.

    All outputs are scored on the same resampled sentences. The runs themselves are not resampled.
    """
    systems = [measure(scorer, runs, check) for runs in (outputs, baselines)]
    ours, theirs = resample(scorer, systems, samples, seed)
    return ours.against(theirs)


def measure(scorer: Scorer[Any], runs: Runs, check: bool) -> list[list[Any]]:
    """Each run's statistics."""
    outputs = [runs] if isinstance(runs, str | PathLike) else runs
    if not outputs:
        raise InputError("a comparison needs an output for each system, a baseline included")
    return [scorer.statistics(output, check=check) for output in outputs]


def resample(
    scorer: Scorer[Any], systems: Sequence[Sequence[Sequence[Any]]], samples: int, seed: int
) -> list[Resampled]:
    """Score `systems`, as `measure` gives them, on the same samples of the sentences."""
    if samples < 1 or seed < 0:
        raise InputError("a comparison needs some samples, and a seed of 0 or more")
    generator, size = np.random.default_rng(seed), len(scorer.sources)
    batches = []
    for batch in chunks(range(samples), _WEIGHTS_AT_ONCE // size + 1):
        weights = np.array(
            [np.bincount(generator.integers(size, size=size), minlength=size) for _ in batch], float
        )
        batches.append([_mean(scorer, runs, weights) for runs in systems])
    return [
        Resampled(list(map(scorer.aggregate, runs)), values, seed)
        for runs, values in zip(systems, np.hstack(batches), strict=True)
    ]


def interval(values: Floats) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5]).tolist()
    return low, high


def _mean(scorer: Scorer[Any], runs: Sequence[Sequence[Any]], weights: Floats) -> Floats:
    values: Floats = np.mean([scorer.resample(statistics, weights) for statistics in runs], axis=0)
    return values
