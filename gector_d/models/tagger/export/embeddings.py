"""Storing embedding tables in a byte for each number, or in less for the rarer pieces."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from onnxscript import ir

from gector_d.models.tagger.export.codebook import encode_rows, lengths
from gector_d.models.tagger.export.graph import Array, Editor, constant, serialise
from gector_d.models.tagger.export.rounding import TINY
from gector_d.models.tagger.export.tiers import DECODER_BYTES, Tier, plan_tiers, rank_pieces
from gector_d.models.tagger.export.words import WordMatrix
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.thaw import stored_pieces
from gector_d.models.tagger.vocabulary import Head

_FEW_ROWS = 16


class Lookup(NamedTuple):
    """`node` gives `table[ids]`."""

    node: ir.Node
    ids: ir.Value
    table: Array


def compress_tables(model: ir.Model, spec: ModelSpec, max_bytes: float, ancestor: Path) -> None:
    """Make every table int8, except that pieces and words get no more room than the rest of the file leaves.

    They share it by their numbers of rows. If the pieces are those of the export in the folder `ancestor`,
    and fit their share as they are stored there, they are copied, since coding them again would lose more.
    """
    op = Editor(model.graph)
    pieces, *others = _find_lookups(model.graph)  # an encoder looks its pieces up first
    for node, ids, table in others:
        op.replace(node, _read(op, table, ids, [Tier(0, len(table), span=1)]))

    node, ids, table = pieces
    words = WordMatrix(model.graph) if spec.settings.head is Head.FACTORISED else None
    word_rows, word_bytes = (len(words.rows), words.size) if words else (0, 0)
    room = max_bytes - (len(serialise(model)) - table[1:].nbytes - word_bytes)
    share = room - min(word_bytes, room * word_rows / (word_rows + len(table)))
    stored = stored_pieces(ancestor, table)
    if stored is not None and stored.ByteSize() <= share:
        op.replace(node, op.copy(ir.from_proto(stored).graph, ids))
    else:
        op.replace(node, _read_ranked(op, table, ids, rank_pieces(spec, len(table)), share))
    if words:
        words.compress(max_bytes - (len(serialise(model)) - word_bytes))


def _read_ranked(op: Editor, table: Array, ids: ir.Value, order: Array, max_bytes: float) -> ir.Value:
    """`table[ids]`, from a copy of at most `max_bytes` in which the rows that lead `order` lose least."""
    ranks = order.argsort().astype(np.min_scalar_type(len(table)))
    tiers = plan_tiers(len(table), table.shape[1], max_bytes - ranks.nbytes - DECODER_BYTES)
    return _read(op, table[order], op("Cast", op("Gather", ranks, ids), to=ir.DataType.INT64), tiers)


def _find_lookups(graph: ir.Graph) -> Iterator[Lookup]:
    """The embeddings of pieces and of positions. Those of token types are too few to matter."""
    for node in graph:
        if node.op_type == "Gather" and not node.attributes.get_int("axis"):
            table, ids = constant(node.inputs[0]), node.inputs[1]
            if ids is None or table is None or table.dtype != np.float32:
                continue
            if table.ndim == 2 and len(table) > _FEW_ROWS:
                yield Lookup(node, ids, table)


def _read(op: Editor, table: Array, ids: ir.Value, tiers: list[Tier]) -> ir.Value:
    """`table[ids]`. Each distinct id is read once, from the tier that holds it."""
    mean = table.mean(0)
    distinct, places = op.unique(ids)
    parts = []
    for start, end, span in tiers:
        held = op("Equal", op("Clip", distinct, np.int64(start), np.int64(end - 1)), distinct)
        slots = op("Sub", op("Compress", distinct, held), np.int64(start))
        rows = table[start:end] - mean
        vectors, scales = _as_int8(op, rows, slots) if span == 1 else _as_codes(op, rows, slots, span)
        parts.append(op("Mul", vectors, op("Gather", scales, slots)))
    return op("Gather", op("Add", op("Concat", *parts, axis=0), mean), places)


def _as_int8(op: Editor, rows: Array, slots: ir.Value) -> tuple[ir.Value, Array]:
    """The unscaled vectors at `slots`, and the scale of every row."""
    scales = np.abs(rows).max(1, keepdims=True) / 127 + TINY
    codes = np.rint(rows / scales).astype(np.int8)
    return op("Cast", op("Gather", codes, slots), to=ir.DataType.FLOAT), scales


def _as_codes(op: Editor, rows: Array, slots: ir.Value, span: int) -> tuple[ir.Value, Array]:
    """Likewise, with each run of `span` numbers replaced by an entry of a codebook."""
    codes, book = encode_rows(rows, span)
    # Entries are means, so a row of them is too short. The encoder does better with its length restored.
    scales = lengths(rows) / lengths(book[codes].reshape(rows.shape))
    entries = op("Gather", book, op("Cast", op("Gather", codes, slots), to=ir.DataType.INT32))
    return op("Reshape", entries, np.array([-1, rows.shape[1]])), scales
