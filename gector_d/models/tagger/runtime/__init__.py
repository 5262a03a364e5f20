"""What the predictor asks of a network, whether torch or onnxruntime runs it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]
Floats = NDArray[np.float32]


class Batch(NamedTuple):
    """Sentences as a network reads them. N counts the positions of them all."""

    pieces: Ids
    """[sentences, length], padded on the right."""
    mask: Ids
    """[sentences, length]: 1 on pieces, 0 on padding."""
    starts: Ids
    """[N]: the index of each position in the flattened `pieces`."""
    barred: Ids
    """[N]: the id of the tag that would replace the position's token with itself, or -1."""

    @classmethod
    def pad(cls, pieces: Ids, lengths: Ids, starts: Ids, counts: Ids, barred: Ids, padding: int) -> Batch:
        """Lay out sentences given end to end: each has `lengths` of `pieces` and `counts` of `starts`."""
        width = int(lengths.max(initial=0))
        mask = np.arange(width) < lengths[:, None]
        padded = np.full(mask.shape, padding, np.int64)
        padded[mask] = pieces
        row_starts = np.repeat(np.arange(len(lengths)) * width, counts)
        return cls(padded, mask.astype(np.int64), starts + row_starts, barred)


class Output(NamedTuple):
    error: Floats
    """[N]: the detection head's probability that each position is incorrect."""
    rows: Ids
    """[M]: in order, the positions at which KEEP leaves at least the floor to the other tags."""
    probabilities: Floats
    """[M, tags]: the distribution at each of `rows`."""


class Runtime(Protocol):
    batch_pieces: int
    """The number of pieces that a batch should have at most."""
    pads: bool
    """Whether sentences of different lengths may share a batch."""

    def run(self, batches: Iterable[Batch], floor: float) -> Iterator[Output]:
        """Yield the output for each batch in order."""
        ...
