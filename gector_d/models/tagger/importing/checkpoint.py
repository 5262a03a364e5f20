"""What the two kinds of GECToR checkpoint share: reading weights safely, and loading them strictly."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor

from gector_d.errors import InputError
from gector_d.models import pretrained
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.pieces import PieceEncoder
from gector_d.models.tagger.vocabulary import Vocabulary

Weights = dict[str, Tensor]

ENCODER, TAGS, DETECTOR = "encoder.", "head.tags.", "detector."
"""How the names of the weights of each part of a `Network` begin."""

_UNUSED = frozenset({"pooler", "position_ids"})


@dataclass(frozen=True)
class Checkpoint:
    """A foreign model whose weights go by the names that a `Network` has for them."""

    name: str
    weights: Weights
    vocabulary: Vocabulary
    detection: list[int]
    """The detection head's rows for "correct" and "incorrect"."""
    pieces: PieceEncoder
    encoder: str
    config: Any
    """The encoder's settings, with any row for `$START` counted."""


def read_weights(path: Path) -> Weights:
    """Read a state dict. Nothing but tensors and plain containers is ever unpickled."""
    try:
        with warnings.catch_warnings(action="ignore"):
            if path.suffix == ".safetensors":
                return load_file(path)
            weights = torch.load(path, map_location="cpu", weights_only=True)
    except Exception as error:  # a damaged pickle can raise anything
        raise InputError(f"{path}: damaged, or holds more than weights, which is unsafe to load") from error
    if not isinstance(weights, dict) or not all(isinstance(each, Tensor) for each in weights.values()):
        raise InputError(f"{path}: not a state dict, which maps names to tensors")
    return weights


def load_config(encoder: str) -> Any:
    """An encoder's settings, which no checkpoint holds. Its own weights are not needed."""
    try:
        return pretrained.load_config(encoder)
    except InputError as error:
        raise InputError(f"{encoder}: no encoder can be loaded from here; name one with --encoder") from error


def renamed(weights: Weights, prefixes: Mapping[str, str], name: object) -> Weights:
    """`weights` with our prefix for each of theirs, and without those that a tagger does not use."""
    ours = {}
    for key, weight in weights.items():
        theirs = next((prefix for prefix in prefixes if str(key).startswith(prefix)), None)
        if theirs is None:
            raise InputError(f"{name}: not a GECToR checkpoint of this kind: it has the weight {key}")
        if _UNUSED.isdisjoint(key.split(".")):
            ours[prefixes[theirs] + key.removeprefix(theirs)] = weight
    for theirs, prefix in prefixes.items():
        if prefix != ENCODER and not {f"{prefix}weight", f"{prefix}bias"} <= ours.keys():
            raise InputError(f"{name}: not a whole GECToR checkpoint: it lacks {theirs}weight or bias")
    return ours


def check_rows(weights: Weights, head: str, tags: int, name: object, listing: object) -> None:
    """Refuse a vocabulary, the file `listing`, that has not one tag for each row of `head`."""
    for rows in (len(weights[head + part]) for part in ("weight", "bias")):
        if rows != tags:
            raise InputError(
                f"{name}: wrong vocabulary: the weights score {rows} tags, but {listing} has {tags}"
            )


def build_network(checkpoint: Checkpoint, spec: ModelSpec) -> Network:
    """The network with all the checkpoint's weights, and with no others."""
    network = Network(pretrained.untrained(checkpoint.config), spec)
    weights = {
        key: weight[checkpoint.detection] if key.startswith(DETECTOR) else weight
        for key, weight in checkpoint.weights.items()
    }
    found, expected = (
        {key: list(w.shape) for key, w in each.items()} for each in (weights, network.state_dict())
    )
    for key in {**expected, **found}:
        if found.get(key) != expected.get(key):
            raise InputError(
                f"{checkpoint.name}: wrong encoder: {key.removeprefix(ENCODER)} is "
                f"{found.get(key, 'absent')} here, but {expected.get(key, 'absent')} in {checkpoint.encoder}"
            )
    network.load_state_dict(weights)
    return network
