"""Tracing `Network.predict` into an fp32 ONNX graph."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from onnxscript import ir
from torch import Tensor, nn
from transformers import AttentionInterface

from gector_d.models.tagger.export.early_exit import EarlyExit
from gector_d.models.tagger.export.graph import CONTRIB
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.pieces import PieceEncoder
from gector_d.models.tagger.runtime import Output

_OPSET = 21
_FUSED = "gector_d_fused"
# In these encoders every piece attends to every other, and positions play no part in it.
_PLAIN_ATTENTION = frozenset({"bert", "electra", "roberta", "xlm-roberta"})


class _Unpadded(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pieces: Tensor, starts: Tensor, barred: Tensor, floor: Tensor) -> tuple[Tensor, ...]:
        return self.network.predict(pieces, None, starts, barred, floor)


def trace(network: Network, encoder: PieceEncoder) -> ir.Model:
    """A graph that takes `runtime.onnx.feed` for a batch of any size and length, and gives an `Output`."""
    positions = torch.arange(11)
    example = torch.zeros(3, 7, dtype=torch.int64), positions, positions.clone(), torch.tensor(0.0)
    free = torch.export.Dim.DYNAMIC
    plain = network.encoder.config.model_type in _PLAIN_ATTENTION
    module = EarlyExit(network, encoder) if plain else _Unpadded(network)
    with _quietly(), _fusing_attention(network.encoder.config):
        program = torch.onnx.export(
            module.eval(),
            example,
            dynamo=True,
            dynamic_shapes=({0: free, 1: free}, {0: free}, {0: free}, None),
            output_names=Output._fields,
            opset_version=_OPSET,
            verbose=False,
        )
    assert program is not None
    program.model.opset_imports[CONTRIB] = 1
    return program.model


def _attend(
    _: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: None, scaling: float, **__: object
) -> tuple[Tensor, None]:
    """onnxruntime's fused attention, with the signature that transformers calls."""
    sentences, heads, length, width = query.shape
    inputs = [each.transpose(1, 2).flatten(2) for each in (query, key, value)]
    output = torch.onnx.ops.symbolic(
        f"{CONTRIB}::MultiHeadAttention",
        inputs,
        {"num_heads": heads, "scale": scaling},
        dtype=query.dtype,
        shape=(sentences, length, heads * width),
        version=1,
    )
    return output, None


@contextmanager
def _fusing_attention(config: Any) -> Iterator[None]:
    AttentionInterface.register(_FUSED, _attend)
    before = config._attn_implementation
    config._attn_implementation = _FUSED if config.model_type in _PLAIN_ATTENTION else before
    try:
        yield
    finally:
        config._attn_implementation = before


@contextmanager
def _quietly() -> Iterator[None]:
    """The exporter warns about its own internals, and about packages that it does not need."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
