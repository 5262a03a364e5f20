"""The paired bootstrap over sentences (Koehn 2004), for any metric."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from gector_d.errors import InputError
from gector_d.parallel import chunks
from gector_d.scoring.hypotheses import Text
from gector_d.scoring.scorer import Floats, Score, Scorer

_SAMPLES_AT_ONCE = 500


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


def compare(
    scorer: Scorer[Any],
    outputs: Sequence[Text],
    baselines: Sequence[Text],
    *,
    samples: int = 1000,
    seed: int = 0,
    check: bool = True,
) -> Comparison:
    """Compare the mean score of one system's `outputs`, one for each training run, with another's.

    All outputs are scored on the same resampled sentences. The runs themselves are not resampled.
    """
    if not (outputs and baselines and samples > 0 and seed >= 0):
        raise InputError("a comparison needs an output, a baseline, some samples and a seed of 0 or more")
    ours, theirs = ([scorer.statistics(run, check=check) for run in runs] for runs in (outputs, baselines))
    scores, baseline_scores = list(map(scorer.aggregate, ours)), list(map(scorer.aggregate, theirs))
    difference = fmean(score.value for score in scores) - fmean(score.value for score in baseline_scores)

    generator = np.random.default_rng(seed)
    size = len(scorer.sources)
    resampled: list[float] = []
    for batch in chunks(range(samples), _SAMPLES_AT_ONCE):
        weights = np.array(
            [np.bincount(generator.integers(size, size=size), minlength=size) for _ in batch], float
        )
        resampled.extend(_mean(scorer, ours, weights) - _mean(scorer, theirs, weights))

    low, high = np.percentile(resampled, [2.5, 97.5]).tolist()
    extreme = sum(1 for each in resampled if abs(each - difference) >= abs(difference))
    p_value = (extreme + 1) / (samples + 1)
    return Comparison(scores, baseline_scores, difference, (low, high), p_value, samples, seed)


def _mean(scorer: Scorer[Any], runs: Sequence[Sequence[Any]], weights: Floats) -> Floats:
    values: Floats = np.mean([scorer.resample(statistics, weights) for statistics in runs], axis=0)
    return values
