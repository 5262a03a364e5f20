"""Sharing a number of bytes between the rows of a table of pieces or words, the commonest first."""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gector_d.models.tagger.export.codebook import ENTRIES
from gector_d.models.tagger.export.graph import Array
from gector_d.models.tagger.folder import ModelSpec

DECODER_BYTES = 8000
"""More than the nodes that read a table's tiers take."""

# The share of a row's variance that is lost when a byte stands for this many of its numbers.
_LOSS = {1: 0.0001, 2: 0.008, 3: 0.04, 4: 0.105, 6: 0.22, 8: 0.32, 16: 0.57}
_FLOAT_BYTES = 4


class Tier(NamedTuple):
    """Rows `start` to `end` of a table, in which each byte stands for `span` numbers."""

    start: int
    end: int
    span: int


def rank_pieces(spec: ModelSpec, rows: int) -> Array:
    """The ids of `rows` pieces, those likely to be read most often first.

    Tokenizers number their pieces roughly by frequency in their own corpus. The words of the tags are in
    order of frequency in the corrections, and their pieces move up to match.
    """
    scheme = spec.settings.scheme
    words = (piece for word in spec.vocabulary.words for piece in spec.encoder.word(word))
    favoured = list(dict.fromkeys([*scheme.prefix, *scheme.suffix, *words]))
    ranks = np.arange(rows)
    ranks[favoured] = np.minimum(favoured, np.arange(len(favoured)) * 3 // 2)
    return ranks.argsort(kind="stable")


def size_of(tiers: list[Tier], width: int) -> int:
    """The bytes that the codes, the scale of each row and the codebooks take."""
    codes = sum((end - start) * (width // span + _FLOAT_BYTES) for start, end, span in tiers)
    return codes + sum(ENTRIES * span * _FLOAT_BYTES for *_, span in tiers if span > 1)


def plan_tiers(rows: int, width: int, budget: float) -> list[Tier]:
    """The tiers that lose least within `budget` bytes, or else the smallest ones.

    By Zipf's law the use of a piece falls as 1 / rank. A finer span therefore pays up to a rank that is
    in proportion to the loss that it removes for each extra byte, and only that proportion is searched for.
    """
    spans = [span for span in _LOSS if width % span == 0]
    worth = [(_LOSS[coarse] - _LOSS[fine]) / (1 / fine - 1 / coarse) for fine, coarse in pairwise(spans)]

    def tiers(reach: int) -> list[Tier]:
        bounds = pairwise([0, *(min(round(reach * each), rows) for each in worth), rows])
        return [
            Tier(start, end, span) for (start, end), span in zip(bounds, spans, strict=True) if start < end
        ]

    reaches = range(1, 100 * rows)
    best = tiers(bisect_right(reaches, budget, key=lambda reach: size_of(tiers(reach), width)))
    plain = [Tier(0, rows, span=1)]  # which a short table's codebooks would outweigh
    return plain if size_of(plain, width) <= max(budget, size_of(best, width)) else best
