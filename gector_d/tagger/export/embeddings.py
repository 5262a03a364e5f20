"""Storing embedding tables in a byte for each number, or in less for the rarer pieces."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from onnxscript import ir

from gector_d.tagger.export.codebook import learn_codebook, nearest
from gector_d.tagger.export.graph import Array, Editor, constant
from gector_d.tagger.export.rounding import TINY
from gector_d.tagger.export.tiers import Tier

_FEW_ROWS = 16
_LAST = np.array([-1])


class Lookup(NamedTuple):
    """`node` gives `table[ids]`."""

    node: ir.Node
    ids: ir.Value
    table: Array


def find_lookups(graph: ir.Graph) -> Iterator[Lookup]:
    """The embeddings of pieces and of positions. Those of token types are too few to matter."""
    for node in graph:
        if node.op_type == "Gather" and not node.attributes.get_int("axis"):
            table, ids = constant(node.inputs[0]), node.inputs[1]
            if ids is None or table is None or table.dtype != np.float32:
                continue
            if table.ndim == 2 and len(table) > _FEW_ROWS:
                yield Lookup(node, ids, table)


def compress(graph: ir.Graph, lookup: Lookup, tiers: list[Tier]) -> None:
    """Every tier is read for every id, and its row is scaled to nothing unless the id is in that tier."""
    op = Editor(graph)
    mean, spread = lookup.table.mean(0), lookup.table.std(0) + TINY
    parts = []
    for start, end, span in tiers:
        ids = op("Clip", lookup.ids, np.int64(start), np.int64(end - 1))
        inside = op("Unsqueeze", op("Cast", op("Equal", ids, lookup.ids), to=ir.DataType.FLOAT), _LAST)
        slots = op("Sub", ids, np.int64(start))
        rows = (lookup.table[start:end] - mean) / spread
        vectors, scales = _as_int8(op, rows, slots) if span == 1 else _as_codes(op, rows, slots, span)
        parts.append(op("Mul", vectors, op("Mul", op("Gather", scales, slots), inside)))
    op.replace(lookup.node, op("Add", op("Mul", op("Sum", *parts), spread), mean))


def _as_int8(op: Editor, rows: Array, slots: ir.Value) -> tuple[ir.Value, Array]:
    """The unscaled vectors at `slots`, and the scale of every row."""
    scales = np.abs(rows).max(1, keepdims=True) / 127 + TINY
    codes = np.rint(rows / scales).astype(np.int8)
    return op("Cast", op("Gather", codes, slots), to=ir.DataType.FLOAT), scales


def _as_codes(op: Editor, rows: Array, slots: ir.Value, span: int) -> tuple[ir.Value, Array]:
    """Likewise, with each run of `span` numbers replaced by an entry of a codebook."""
    scales = rows.std(1, keepdims=True) + TINY
    runs = (rows / scales).reshape(-1, span)
    book = learn_codebook(runs)
    codes = nearest(runs, book).reshape(len(rows), -1)
    entries = op("Gather", book, op("Cast", op("Gather", codes, slots), to=ir.DataType.INT32))
    return op("Reshape", entries, np.array([0, 0, -1])), scales
