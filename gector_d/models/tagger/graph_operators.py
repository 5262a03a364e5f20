"""The ONNX operators of an exported BERT or RoBERTa, in torch. Each takes its attributes by their ONNX names.

Activations are scaled as for int8, but not rounded: a GPU multiplies them in bf16.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import torch
from onnx import TensorProto
from torch import Tensor
from torch.nn import functional

from gector_d.models.kernels import safe_attention

ATTENTION = "MultiHeadAttention"
"""The one operator that is also given `mask`, so that a batch may hold padding."""

_TYPES = {TensorProto.FLOAT: torch.float32, TensorProto.INT32: torch.int32, TensorProto.INT64: torch.int64}


def _attend(query: Tensor, key: Tensor, value: Tensor, num_heads: int, scale: float, mask: Tensor) -> Tensor:
    query, key, value = (each.unflatten(2, (num_heads, -1)).transpose(1, 2) for each in (query, key, value))
    with safe_attention():
        heads = functional.scaled_dot_product_attention(
            query, key, value, mask.bool()[:, None, None], scale=scale
        )
    return heads.transpose(1, 2).flatten(2)


def _gather(data: Tensor, indices: Tensor, axis: int = 0) -> Tensor:
    return data[(slice(None),) * (axis % data.ndim) + (indices,)]


def _reshape(data: Tensor, shape: Tensor, allowzero: int = 0) -> Tensor:
    sizes = shape.tolist()
    return data.reshape(sizes if allowzero else [size or data.shape[axis] for axis, size in enumerate(sizes)])


def _slice(data: Tensor, starts: Tensor, ends: Tensor, axes: Tensor, steps: Tensor) -> Tensor:
    index = [slice(None)] * data.ndim
    for axis, *bounds in zip(*(each.tolist() for each in (axes, starts, ends, steps)), strict=True):
        index[axis] = slice(*bounds)
    return data[tuple(index)]


def _unique(data: Tensor) -> tuple[Tensor, None, Tensor]:
    distinct, places = data.flatten().unique(return_inverse=True)
    return distinct, None, places


OPERATORS: dict[str, Callable[..., Any]] = {
    "Add": torch.add,
    "Cast": lambda data, to: data.to(_TYPES[to]),
    "Clip": torch.clamp,
    "Compress": torch.masked_select,
    "Concat": lambda *parts, axis: torch.cat(parts, axis),
    "CumSum": lambda data, axis, **_: data.cumsum(int(axis)),
    "Equal": torch.eq,
    "Exp": torch.exp,
    "Expand": lambda data, shape: data.expand(torch.broadcast_shapes(data.shape, shape.tolist())),
    "Gather": _gather,
    "GatherElements": lambda data, indices, axis: data.gather(axis, indices),
    "GatherND": lambda data, indices, **_: data[indices.unbind(-1)],
    "Gelu": lambda data, approximate=b"none": functional.gelu(data, approximate=approximate.decode()),
    "Gemm": lambda data, weight, bias, transB=0, **_: (
        (data @ (weight.T if transB else weight)).float() + bias
    ),
    "GreaterOrEqual": torch.ge,
    "LayerNormalization": lambda data, weight, bias, epsilon, **_: functional.layer_norm(
        data, weight.shape, weight, bias, epsilon
    ),
    "Less": torch.lt,
    "LogSoftmax": lambda data, axis: data.log_softmax(axis),
    "MatMulIntegerToFloat": lambda data, codes, _one, scales, _zero: (data @ codes.to(data.dtype)) * scales,
    "Max": lambda *parts: reduce(torch.maximum, parts),
    "Mul": torch.mul,
    ATTENTION: _attend,
    "NonZero": lambda data: data.nonzero().T,
    "Not": torch.logical_not,
    "Or": torch.logical_or,
    "QuantizeLinear": lambda data, scales, _zeros, **_: data / scales,
    "ReduceMax": lambda data, axes: data.amax(axes.tolist(), keepdim=True),
    "ReduceMin": lambda data, axes: data.amin(axes.tolist(), keepdim=True),
    "Reshape": _reshape,
    "ScatterElements": lambda data, indices, updates, axis, **_: data.scatter(axis, indices, updates),
    "Shape": lambda data, start=0, end=None: torch.tensor(data.shape[start:end], device=data.device),
    "Slice": _slice,
    "Softmax": lambda data, axis: data.softmax(axis),
    "Split": lambda data, sizes, axis: data.split(sizes.tolist(), axis),
    "Sub": torch.sub,
    "Sum": lambda *parts: reduce(torch.add, parts),
    "Transpose": lambda data, perm: data.permute(perm),
    "Unique": _unique,
    "Unsqueeze": lambda data, axes: reduce(torch.unsqueeze, axes.tolist(), data),
    "Where": torch.where,
}
