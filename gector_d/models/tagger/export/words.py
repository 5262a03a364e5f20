"""Storing the rarer words of a factorised head in less than a byte for each number.

onnxruntime decodes them into an ordinary int8 matrix when it opens the model, so they are as fast as any.
"""

import numpy as np
from onnxscript import ir

from gector_d.models.tagger.export.codebook import encode_rows
from gector_d.models.tagger.export.graph import Array, Editor, constant
from gector_d.models.tagger.export.layers import PRODUCT
from gector_d.models.tagger.export.rounding import TINY, as_codes
from gector_d.models.tagger.export.tiers import DECODER_BYTES, Tier, plan_tiers, size_of

_LARGEST_ENTRY = 64  # so that no pair of neighbours can saturate: see `as_codes`


class WordMatrix:
    """The int8 weights of a graph's last product, which every chooser of words shares."""

    def __init__(self, graph: ir.Graph) -> None:
        self._graph = graph
        last = next(node for node in reversed(graph) if node.op_type == PRODUCT)
        self._readers = [
            node for node in graph if node.op_type == PRODUCT and node.inputs[1] is last.inputs[1]
        ]
        codes, scales = constant(last.inputs[1]), constant(last.inputs[3])
        assert codes is not None and scales is not None
        self.rows: Array = (codes * scales).T
        self.size = size_of([Tier(0, len(self.rows), span=1)], self.rows.shape[1])

    def compress(self, max_bytes: float) -> None:
        """Fit the matrix into `max_bytes`, or come as near as can be. Earlier words lose less."""
        if self.size <= max_bytes:
            return
        op = Editor(self._graph)
        rows = self.rows - self.rows.mean(0)  # what all the words share changes no probability
        tiers = plan_tiers(len(rows), rows.shape[1], max_bytes - DECODER_BYTES)
        parts, scales = zip(*(_store(op, rows[start:end], span) for start, end, span in tiers), strict=True)
        matrix, all_scales = op("Transpose", op("Concat", *parts, axis=0)), op.weight(np.concatenate(scales))
        op.insert_before(self._readers[0])
        for node in self._readers:
            node.replace_input_with(1, matrix)
            node.replace_input_with(3, all_scales)


def _store(op: Editor, rows: Array, span: int) -> tuple[ir.Value, Array]:
    """The rows in int8, and the scale of each."""
    if span == 1:
        codes, scales = as_codes(rows.T)
        return op.weight(codes.T), scales
    codes, book = encode_rows(rows, span)
    book = np.rint(book * (_LARGEST_ENTRY / (np.abs(book).max() + TINY))).astype(np.int8)
    # Where a word fits, the hidden state points along its row, so that is the logit to keep exact.
    scales = np.square(rows).sum(1) / ((book[codes].reshape(rows.shape) * rows).sum(1) + TINY)
    entries = op("Gather", book, op("Cast", codes, to=ir.DataType.INT32))
    return op("Reshape", entries, np.array(rows.shape)), scales
