"""Vector quantisation: one byte names the nearest of 256 learnt vectors."""

import numpy as np

from gector_d.models.tagger.export.graph import Array
from gector_d.models.tagger.export.rounding import TINY

ENTRIES = 256
_TRAINING_VECTORS = 50_000
_ROUNDS = 25
_CHUNK = 128  # stays in cache, and is too small for BLAS to start threads


def encode_rows(rows: Array, span: int) -> tuple[Array, Array]:
    """A code for each run of `span` numbers, of rows made equally long, and the book that they name."""
    runs = (rows / lengths(rows)).reshape(-1, span)
    book = _learn_codebook(runs)
    return _nearest(runs, book).reshape(len(rows), -1), book


def lengths(rows: Array) -> Array:
    return np.asarray(np.linalg.norm(rows, axis=1, keepdims=True) + TINY)


def _learn_codebook(vectors: Array) -> Array:
    """Centres found by k-means, [entries, width]."""
    random = np.random.default_rng(0)
    sample = random.choice(vectors, _TRAINING_VECTORS)
    # Starting wider than the data leaves centres in its tails, which k-means is slow to reach.
    book: Array = sample[:ENTRIES] * np.float32(1.3)
    for _ in range(_ROUNDS):
        codes = _nearest(sample, book)
        counts = np.bincount(codes, minlength=ENTRIES)[:, None]
        sums = np.stack([np.bincount(codes, column, ENTRIES) for column in sample.T], 1)
        book = np.where(counts > 0, sums / counts.clip(1), book * 0.9).astype(np.float32)
    return book


def _nearest(vectors: Array, book: Array) -> Array:
    """The index in `book` of the entry nearest to each vector."""
    half_norms = (book**2).sum(1) / 2
    chunks = np.split(vectors, range(_CHUNK, len(vectors), _CHUNK))
    return np.concatenate([(chunk @ book.T - half_norms).argmax(1).astype(np.uint8) for chunk in chunks])
