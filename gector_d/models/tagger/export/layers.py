"""Turning a graph's matrix products into int8 ones, with a scale for each token and each output channel."""

from collections import defaultdict

import numpy as np
from onnxscript import ir

from gector_d.models.tagger.export.calibration import record
from gector_d.models.tagger.export.graph import CONTRIB, Editor
from gector_d.models.tagger.export.products import Product, expand_einsums, find_products
from gector_d.models.tagger.export.rounding import TINY, Rounding
from gector_d.models.tagger.pieces import PieceEncoder

PRODUCT = "MatMulIntegerToFloat"


def quantise_layers(model: ir.Model, encoder: PieceEncoder) -> None:
    """Products with one source round it once, and sources that meet the same weights share one copy."""
    expand_einsums(model.graph)
    readers: dict[ir.Value, list[Product]] = defaultdict(list)
    for product in find_products(model.graph):
        readers[product.source].append(product)
    groups: dict[tuple[ir.Value, ...], list[ir.Value]] = defaultdict(list)
    for source, products in readers.items():
        groups[tuple(each.weight for each in products)].append(source)
    samples = record(model, list(readers), encoder)

    op = Editor(model.graph)
    for sources in reversed(groups.values()):  # last first, since a source may itself be a product
        matrices = [each.matrix for each in readers[sources[0]]]
        rounding = Rounding.fit(np.concatenate([samples[each] for each in sources]), np.hstack(matrices))
        stored = [
            (op.weight(codes), op.weight(scales), offset)
            for codes, scales, offset in map(rounding.round_weights, matrices)
        ]
        # The kernel takes one scale for all tokens, so it is given 1 and each token's is applied after it.
        one, zero = np.float32(1), np.uint8(rounding.zero)
        for source in sources:
            tokens, token_scales = _round_tokens(op, source, rounding)
            for product, (codes, scales, offset) in zip(readers[source], stored, strict=True):
                sums = op(PRODUCT, tokens, codes, one, scales, zero, domain=CONTRIB)
                op.replace(product.node, op("Add", op("Mul", sums, token_scales), product.bias + offset))


def _round_tokens(op: Editor, source: ir.Value, rounding: Rounding) -> tuple[ir.Value, ir.Value]:
    """Each token as bytes, and the smallest scale at which none of its values is clipped."""
    centred = op("Sub", source, rounding.shift) if rounding.shift.any() else source
    values = op("Mul", centred, rounding.gain)
    # Given no rows, older releases of onnxruntime misread an axis that is counted from the end.
    last = np.array([len(source.shape) - 1 if source.shape else -1])
    above = op("Mul", op("ReduceMax", values, last), np.float32(1 / (255 - rounding.zero)))
    below = op("Mul", op("ReduceMin", values, last), np.float32(-1 / rounding.zero))
    scales = op("Max", above, below, TINY)
    zeros = op("Expand", np.uint8(rounding.zero), op("Shape", scales))
    return op("QuantizeLinear", values, scales, zeros, axis=-1, block_size=len(rounding.gain)), scales
