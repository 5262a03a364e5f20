"""The arithmetic of an int8 layer: how its activations and its weights become bytes."""

from typing import NamedTuple
from zlib import crc32

import numpy as np

from gector_d.models.tagger.export.graph import Array

TINY = np.float32(1e-12)
"""Keeps the scale of a row of zeros from being zero."""

GELU_FLOOR = -0.17

_HEADROOM = 1.1  # for text that goes beyond the sample


class Weights(NamedTuple):
    codes: Array
    """[inputs, outputs], int8."""
    scales: Array
    """[outputs]."""
    offset: Array
    """[outputs]: added to the bias, so that the layer is exact on the mean input."""


class Rounding(NamedTuple):
    """A token `x` becomes the bytes nearest to `(x - shift) * gain / scale + zero`."""

    mean: Array
    shift: Array
    gain: Array
    zero: int
    fixed: bool
    """Whether the scale is always 1. Otherwise each token has its own, which is finer but slower."""

    @classmethod
    def fit(cls, rows: Array, matrix: Array, *, fixed: bool = False) -> Rounding:
        """Fit to sample `rows` of the activations that `matrix` multiplies.

        A few channels of an encoder are far larger than the rest, and would take all of a byte's range.
        The shift removes their constant part. The gain shares what is left between activations and
        weights, as SmoothQuant does, in the proportion that makes their two rounding errors least.
        A fixed scale must hold the largest token, so there a channel's size is its extreme, not its mean.
        """
        mean = rows.mean(0)
        # After GELU most values are near zero and none is far below it, which a shift would spoil.
        one_sided = bool(rows.min() >= GELU_FLOOR - 0.01)
        shift = np.zeros_like(mean) if one_sided else mean
        rows = rows - shift
        # A channel that is quiet in the sample may not always be.
        if fixed:
            sizes = np.abs(rows).max(0) + TINY
            sizes = np.maximum(sizes, np.median(sizes))
        else:
            sizes = _root_mean_square(rows)
            sizes += np.median(sizes)
        gain = np.sqrt(_root_mean_square(matrix.T) / sizes) * _jitter(matrix)
        if fixed:
            gain *= 127 / (_HEADROOM * np.abs(rows * gain).max() + TINY)
            return cls(mean, shift, gain, zero=128, fixed=True)
        rows *= gain
        lowest = GELU_FLOOR * gain.max() if one_sided else rows.min(1)
        zeros = np.arange(1, 255)[:, None]
        scales = np.maximum(-lowest / zeros, rows.max(1) / (255 - zeros))
        return cls(mean, shift, gain, zero=1 + int((scales**2).mean(1).argmin()), fixed=False)

    def round_weights(self, matrix: Array) -> Weights:
        codes, scales = as_codes(matrix / self.gain[:, None])
        offset = self.mean @ matrix - ((self.mean - self.shift) * self.gain) @ (codes * scales)
        return Weights(codes, scales, offset)


def as_codes(matrix: Array) -> tuple[Array, Array]:
    """Weights that no CPU's kernel can saturate on, and the scale of each column.

    Without VNNI, x86 adds the products of each pair of neighbouring inputs in 16 bits, and clips the
    sum. Inputs reach 255, so two weights of a pair may add up to 128 at most. Scaling by the largest
    pair costs about half a bit, where halving every weight would cost a whole one.
    """
    pairs = np.add.reduceat(matrix, range(0, len(matrix), 2))
    scales = np.maximum(np.abs(pairs).max(0), np.abs(matrix).max(0)) / 127 + TINY
    return np.rint(matrix / scales).astype(np.int8), scales


def _jitter(matrix: Array) -> Array:
    """A factor near 1 for each input, which is another as soon as any weight changes.

    Thawed weights lie on the grid of their export. Rounding them to that grid again would undo every small
    change that training has made since.
    """
    random = np.random.default_rng(crc32(matrix.tobytes()))
    return random.uniform(0.9, 1.1, len(matrix)).astype(np.float32)


def _root_mean_square(rows: Array) -> Array:
    return np.asarray(np.sqrt(np.square(rows).mean(0)) + TINY)
