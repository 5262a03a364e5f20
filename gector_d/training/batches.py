"""The examples of each update in an epoch."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gector_d.models.tagger.runtime import Ids
from gector_d.training.tables import Stage

# Examples are sorted by length within random pools of this many updates, so that batches have little padding.
_POOL_UPDATES = 100


def plan_epoch(lengths: NDArray[np.int16], stage: Stage, random: np.random.Generator) -> list[Ids]:
    """Every example once, in random batches. `epoch_updates` cuts that short, or goes round again."""
    updates = _one_pass(lengths, stage, random)
    while len(updates) < (stage.epoch_updates or 0):
        updates += _one_pass(lengths, stage, random)
    return updates[: stage.epoch_updates]


def _one_pass(lengths: NDArray[np.int16], stage: Stage, random: np.random.Generator) -> list[Ids]:
    order = random.permutation(len(lengths))
    pool_size = _POOL_UPDATES * (stage.batch_size or max(int(stage.batch_pieces / lengths.mean()), 1))
    updates: list[Ids] = []
    for start in range(0, len(order), pool_size):
        pool = order[start : start + pool_size]
        pool[:] = pool[np.argsort(-lengths[pool], kind="stable")]
        updates += _cut(pool, lengths, stage)
    return [updates[index] for index in random.permutation(len(updates))]


def _cut(longest_first: Ids, lengths: NDArray[np.int16], stage: Stage) -> Iterator[Ids]:
    start = 0
    while start < len(longest_first):
        size = stage.batch_size or max(stage.batch_pieces // int(lengths[longest_first[start]]), 1)
        yield longest_first[start : start + size]
        start += size
