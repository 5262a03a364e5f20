"""Finding the products of activations and weights in a graph, in whichever form they were traced."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from onnxscript import ir

from gector_d.models.tagger.export.graph import Array, Editor, constant

# These layers stay in fp32: they have only a few outputs, and they decide whether to edit.
_EXACT = ("network.detector.weight", "network.head.operations.weight")


class Product(NamedTuple):
    """`node` gives `source @ matrix + bias`."""

    node: ir.Node
    source: ir.Value
    weight: ir.Value
    """Identifies the matrix, which several products may share."""
    matrix: Array
    bias: Array


def find_products(graph: ir.Graph) -> Iterator[Product]:
    for node in graph:
        if node.op_type not in ("MatMul", "Gemm"):
            continue
        source, weight, *rest = node.inputs
        if source is None or weight is None or (matrix := constant(weight)) is None or matrix.ndim != 2:
            continue
        matrix = matrix.T if node.attributes.get_int("transB") else matrix
        if weight.name not in _EXACT:
            last, bias = (node, constant(rest[0])) if rest else _with_bias(node)
            yield Product(last, source, weight, matrix, np.zeros(1, np.float32) if bias is None else bias)


def _with_bias(node: ir.Node) -> tuple[ir.Node, Array | None]:
    """The node that adds a bias to the output of `node`, and the bias; failing that, `node` itself."""
    readers = node.outputs[0].consumers()
    if len(readers) == 1 and readers[0].op_type == "Add":
        bias = constant(readers[0].inputs[1])
        if bias is not None and bias.ndim == 1:
            return readers[0], bias
    return node, None


def expand_einsums(graph: ir.Graph) -> None:
    """XLNet projects into and out of its attention heads with Einsum. Write those as matrix products."""
    op = Editor(graph)
    for node in list(graph):
        if node.op_type != "Einsum":
            continue
        source, weight = node.inputs
        if source is None or (array := constant(weight)) is None:
            continue
        matrix = array.reshape(len(array), -1)
        match node.attributes.get_string("equation"):
            case "ibh,hnd->ibnd":
                op.replace(
                    node, op("Reshape", op("MatMul", source, matrix), np.array([0, 0, *array.shape[1:]]))
                )
            case "ibnd,hnd->ibh":
                op.replace(node, op("MatMul", op("Reshape", source, np.array([0, 0, -1])), matrix.T))
