"""Turning a graph's matrix products into int8 ones, with a scale for each output channel."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
from onnxscript import ir

from gector_d.models.tagger.export.calibration import SAMPLE_LANGUAGE, record
from gector_d.models.tagger.export.graph import CONTRIB, Array, Editor
from gector_d.models.tagger.export.products import Product, expand_einsums, find_products
from gector_d.models.tagger.export.rounding import GELU_FLOOR, TINY, Rounding
from gector_d.models.tagger.folder import ModelSpec

PRODUCT = "MatMulIntegerToFloat"


def quantise_layers(model: ir.Model, spec: ModelSpec) -> None:
    """Products with one source round it once, and sources that meet the same weights share one copy."""
    expand_einsums(model.graph)
    readers: dict[ir.Value, list[Product]] = defaultdict(list)
    for product in find_products(model.graph):
        readers[product.source].append(product)
    groups: dict[tuple[ir.Value, ...], list[ir.Value]] = defaultdict(list)
    for source, products in readers.items():
        groups[tuple(each.weight for each in products)].append(source)
    samples = record(model, list(readers), spec.encoder)

    # Only a norm keeps its output in a range that a sample can show, and only for the sample's language.
    is_sampled = spec.settings.language == SAMPLE_LANGUAGE
    op = Editor(model.graph)
    for sources in reversed(groups.values()):  # last first, since a source may itself be a product
        matrices = [each.matrix for each in readers[sources[0]]]
        rounding = Rounding.fit(
            np.concatenate([samples[each] for each in sources]),
            np.hstack(matrices),
            fixed=is_sampled and all(_made_by(each) == "LayerNormalization" for each in sources),
        )
        stored = [
            (op.weight(codes), op.weight(scales), offset)
            for codes, scales, offset in map(rounding.round_weights, matrices)
        ]
        for source in sources:
            multiply = _rounded(op, source, rounding)
            for product, (codes, scales, offset) in zip(readers[source], stored, strict=True):
                op.replace(product.node, multiply(codes, scales, product.bias + offset))


def _rounded(
    op: Editor, source: ir.Value, rounding: Rounding
) -> Callable[[ir.Value, ir.Value, Array], ir.Value]:
    """Turn `source` into bytes. The result multiplies them by codes and scales, and adds a bias."""
    centred = op("Sub", source, rounding.shift) if rounding.shift.any() else source
    values = op("Mul", centred, rounding.gain)
    one, zero = np.float32(1), np.uint8(rounding.zero)
    if rounding.fixed:
        tokens = op("QuantizeLinear", values, one, zero)
        return lambda codes, scales, bias: op(
            PRODUCT, tokens, codes, one, scales, zero, None, bias, domain=CONTRIB
        )

    steps = _token_scales(op, source, values, rounding)
    zeros = op("Expand", zero, op("Shape", steps))
    tokens = op("QuantizeLinear", values, steps, zeros, axis=-1, block_size=len(rounding.gain))
    # The kernel takes one scale for all tokens, so it is given 1 and each token's is applied after it.
    return lambda codes, scales, bias: op(
        "Add", op("Mul", op(PRODUCT, tokens, codes, one, scales, zero, domain=CONTRIB), steps), bias
    )


def _token_scales(op: Editor, source: ir.Value, values: ir.Value, rounding: Rounding) -> ir.Value:
    """The smallest scale for each token at which none of its `values` is clipped."""
    # Given no rows, older releases of onnxruntime misread an axis that is counted from the end.
    last = np.array([len(source.shape) - 1 if source.shape else -1])
    above = op("Mul", op("ReduceMax", values, last), np.float32(1 / (255 - rounding.zero)))
    if _made_by(source) == "Gelu":
        return op("Max", above, np.float32(GELU_FLOOR * rounding.gain.max() / -rounding.zero))
    return op("Max", above, op("Mul", op("ReduceMin", values, last), np.float32(-1 / rounding.zero)), TINY)


def _made_by(value: ir.Value) -> str | None:
    return node.op_type if (node := value.producer()) else None
