"""An exported network run by torch, which is how it reaches a GPU without the weights that it came from."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from gector_d.models.tagger.graph_operators import ATTENTION, OPERATORS


class GraphNetwork(nn.Module):
    def __init__(self, model: Path) -> None:
        super().__init__()
        graph = onnx.load(model).graph
        self._names = [each.name for each in graph.initializer]
        self.weights = nn.ParameterList(map(_parameter, graph.initializer))
        self._outputs = [each.name for each in graph.output]
        self._steps = [
            (node.op_type, [*node.input], [*node.output], _attributes(node)) for node in graph.node
        ]
        self._last_read = {name: index for index, node in enumerate(graph.node) for name in node.input}

    @property
    def runs(self) -> bool:
        """Whether it has only known operators, and the attention that lets padding be masked."""
        operators = {step[0] for step in self._steps}
        return ATTENTION in operators and operators <= OPERATORS.keys()

    def predict(
        self, pieces: Tensor, mask: Tensor | None, starts: Tensor, barred: Tensor, floor: Tensor
    ) -> tuple[Tensor, ...]:
        """The `Output` for a `Batch`."""
        values = dict(zip(self._names, self.weights, strict=True))
        values |= {"pieces": pieces, "starts": starts, "barred": barred, "floor": floor.to(pieces.device)}
        for index, (operator, inputs, outputs, attributes) in enumerate(self._steps):
            extra = {"mask": mask} if operator == ATTENTION else {}
            result = OPERATORS[operator](*(values[name] for name in inputs), **attributes, **extra)
            values.update(zip(outputs, result if isinstance(result, tuple) else [result], strict=True))
            for name in {name for name in inputs if self._last_read[name] == index}.difference(self._outputs):
                del values[name]
        return tuple(values[name] for name in self._outputs)


def _parameter(tensor: onnx.TensorProto) -> nn.Parameter:
    array = onnx.numpy_helper.to_array(tensor)
    wide = array.dtype in (np.uint16, np.uint32)  # torch can do little with these
    return nn.Parameter(torch.tensor(array.astype(np.int64) if wide else array), requires_grad=False)


def _attributes(node: onnx.NodeProto) -> dict[str, Any]:
    return {each.name: onnx.helper.get_attribute_value(each) for each in node.attribute}
