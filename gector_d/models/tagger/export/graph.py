"""Small tools for editing an ONNX graph."""

from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnxscript import ir

CONTRIB = "com.microsoft"
"""The domain of onnxruntime's own operators."""

Array = NDArray[Any]


def constant(value: ir.Value | None) -> Array | None:
    """The array that `value` holds, if it is a weight or a weight transposed."""
    if value is None:
        return None
    node = value.producer()
    if node is not None and node.op_type == "Transpose" and (array := constant(node.inputs[0])) is not None:
        return array.transpose(node.attributes.get_ints("perm"))
    return None if value.const_value is None else value.const_value.numpy()


class Editor:
    """Builds nodes, then puts them in the place of an old one."""

    def __init__(self, graph: ir.Graph) -> None:
        self.graph = graph
        self._pending: list[ir.Node] = []
        self._names = (f"weight_{number}" for number in count())

    def weight(self, array: Array | np.generic) -> ir.Value:
        name = next(name for name in self._names if name not in self.graph.initializers)
        value = ir.val(name, const_value=ir.tensor(np.asarray(array, order="C"), name=name))
        self.graph.register_initializer(value)
        return value

    def __call__(
        self,
        operator: str,
        *inputs: ir.Value | Array | np.generic | None,
        domain: str = "",
        **attributes: Any,
    ) -> ir.Value:
        """The output of a new node. Arrays among its inputs become weights."""
        values = [each if isinstance(each, ir.Value | None) else self.weight(each) for each in inputs]
        self._pending.append(ir.node(operator, values, attributes, domain=domain))
        return self._pending[-1].outputs[0]

    def unique(self, value: ir.Value) -> tuple[ir.Value, ir.Value]:
        """The distinct numbers of `value` in order, and the place among them of each, in `value`'s shape."""
        self._pending.append(ir.node("Unique", [value], num_outputs=3))
        distinct, _, places = self._pending[-1].outputs
        return distinct, self("Reshape", places, self("Shape", value))

    def replace(self, node: ir.Node, value: ir.Value) -> None:
        """Have the readers of `node` read `value`. The old node stays until the graph is tidied."""
        old = node.outputs[0]
        value.type, value.shape = old.type, old.shape
        self.insert_before(node)
        old.replace_all_uses_with(value)

    def insert_before(self, node: ir.Node) -> None:
        """Put the nodes that have been built into the graph."""
        self.graph.insert_before(node, self._pending)
        self._pending = []

    def copy(self, part: ir.Graph, source: ir.Value) -> ir.Value:
        """The output of another graph of one input, which is given `source`."""
        values = {part.inputs[0]: source}
        values |= {
            each: self.weight(array)
            for each in part.initializers.values()
            if (array := constant(each)) is not None
        }
        for node in part:
            inputs = [values[each] for each in node.inputs if each is not None]
            self._pending.append(
                ir.Node(node.domain, node.op_type, inputs, node.attributes, num_outputs=len(node.outputs))
            )
            values |= zip(node.outputs, self._pending[-1].outputs, strict=True)
        return values[part.outputs[0]]


def serialise(model: ir.Model) -> bytes:
    """The model's file, without unused parts or the exporter's notes, which hold paths and stack traces."""
    passes = ir.passes.common
    passes.RemoveUnusedNodesPass()(model)
    passes.NameFixPass()(model)
    graph = model.graph
    values = [*graph.inputs, *graph.initializers.values(), *(out for node in graph for out in node.outputs)]
    parts: list[Any] = [model, graph, *graph, *values]
    for part in parts:
        part.metadata_props.clear()
        part.doc_string = None
    data: bytes = ir.to_proto(model).SerializeToString()
    return data
