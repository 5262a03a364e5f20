"""Sparing the last feed-forward block and the heads at positions that are plainly correct.

Nothing attends to that block's output, so each position can take it or leave it. A head that is read just
before the block already tells most positions that will be kept.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn

from gector_d.models.tagger.export.calibration import sample_batches
from gector_d.models.tagger.heads import FactorisedHead
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.pieces import PieceEncoder

LEAST_FLOOR = 0.3
"""A caller that wants edits less likely than this gets every position in full."""

# The cutoff lets through every position of the sample at which an edit is this likely, if it has this many.
_FAINT = 0.02
_ENOUGH = 50


class EarlyExit(nn.Module):
    """`Network.predict` for unpadded batches and an encoder like BERT. A spared position's error is 0."""

    def __init__(self, network: Network, encoder: PieceEncoder) -> None:
        super().__init__()
        self.network = network
        self.cutoff = self._fit_cutoff(encoder)

    def forward(self, pieces: Tensor, starts: Tensor, barred: Tensor, floor: Tensor) -> tuple[Tensor, ...]:
        early = self._before_last_block(pieces, starts)
        doubts = self._doubts(early)
        finished = torch.nonzero((doubts >= self.cutoff) | (floor < LEAST_FLOOR))[:, 0]
        error, rows, probabilities = self._finish(early[finished], barred[finished], floor)
        return torch.zeros_like(doubts).scatter(0, finished, error), finished[rows], probabilities

    @torch.no_grad()
    def _fit_cutoff(self, encoder: PieceEncoder) -> float:
        doubts: list[float] = []
        for batch in sample_batches(encoder):
            pieces, _, starts, barred = map(torch.from_numpy, batch)
            early = self._before_last_block(pieces, starts)
            _, rows, _ = self._finish(early, barred, torch.tensor(_FAINT))
            doubts += self._doubts(early)[rows].tolist()
        return min(doubts) if len(doubts) >= _ENOUGH else -math.inf

    def _before_last_block(self, pieces: Tensor, starts: Tensor) -> Tensor:
        with _without_feed_forward(self.network.encoder.encoder.layer[-1]):
            early: Tensor = self.network(pieces, None, starts)
        return early

    def _doubts(self, early: Tensor) -> Tensor:
        """A flat head costs as much as the block, so the detection head stands in for it."""
        head = self.network.head
        return head.doubts(early) if isinstance(head, FactorisedHead) else self.network.errors(early)

    def _finish(self, early: Tensor, barred: Tensor, floor: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        hidden = self.network.encoder.encoder.layer[-1].feed_forward_chunk(early)
        return self.network.judge(hidden, barred, floor)


@contextmanager
def _without_feed_forward(layer: nn.Module) -> Iterator[None]:
    vars(layer)["feed_forward_chunk"] = lambda hidden: hidden
    try:
        yield
    finally:
        del vars(layer)["feed_forward_chunk"]
