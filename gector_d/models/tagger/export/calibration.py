"""What a network's activations look like on a page of ordinary text."""

from collections.abc import Iterator, Sequence
from importlib.resources import files

import numpy as np
from onnxscript import ir

from gector_d.edits.tags import Tokens
from gector_d.models.tagger.export.graph import Array, serialise
from gector_d.models.tagger.pieces import PieceEncoder
from gector_d.models.tagger.runtime import Batch
from gector_d.models.tagger.runtime.onnx import feed, open_session

SAMPLE_LANGUAGE = "en"


def sample_sentences(encoder: PieceEncoder) -> list[Tokens]:
    """The sentences of `sample.txt`, each cut to one window."""
    lines = (files(__package__) / "sample.txt").read_text(encoding="utf-8").splitlines()
    return [tokens[: next(encoder.windows(tokens)).end] for tokens in map(str.split, lines)]


def sample_batches(encoder: PieceEncoder) -> Iterator[Batch]:
    """Each sample sentence as a batch of its own."""
    for pieces, starts in map(encoder.encode, sample_sentences(encoder)):
        ids = np.array([pieces])
        yield Batch(ids, np.ones_like(ids), np.array(starts), np.full(len(starts), -1))


def record(model: ir.Model, values: Sequence[ir.Value], encoder: PieceEncoder) -> dict[ir.Value, Array]:
    """The rows that each of `values` takes on the sample sentences, [rows, channels]."""
    outputs = model.graph.outputs
    count = len(outputs)
    outputs.extend(values)
    session = open_session(serialise(model), threads=1)
    for _ in values:
        outputs.pop()
    runs = [
        [each.reshape(-1, each.shape[-1]) for each in session.run(None, feed(batch, 0))[count:]]
        for batch in sample_batches(encoder)
    ]
    return dict(zip(values, map(np.concatenate, zip(*runs, strict=True)), strict=True))
