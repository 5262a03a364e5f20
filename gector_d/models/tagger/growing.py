"""Giving a trained network other tags, and averaging the weights of several."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor

from gector_d.errors import InputError
from gector_d.models.hub import find_model
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.heads import FactorisedHead
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.thaw import load_network

_RARE_SHARE = 4  # new rows start like the rarest quarter of the old


@torch.no_grad()
def grow(earlier: Network, spec: ModelSpec, donor: Network | None = None) -> Network:
    """`earlier`'s encoder with a head for the tags of `spec`. Each tag that it had keeps its weights.

    A new tag starts as an average rare one, so that nothing is predicted differently at first. A new word
    also starts from its pieces' embeddings, as the old words once did. Or both come from a `donor`.
    """
    network = Network(earlier.encoder, spec)
    network.detector = earlier.detector
    weights = earlier.head.state_dict()
    for key, names in network.head.row_names.items():
        old_rows = {name: row for row, name in enumerate(earlier.head.row_names[key])}
        rows = torch.tensor([old_rows.get(name, -1) for name in names])
        old, biases = weights[key], _biases(earlier, key)
        rare = torch.zeros(len(old), dtype=torch.bool)
        rare[biases.argsort()[: len(old) // _RARE_SHARE + 1]] = True
        new = old[rare].mean(0).expand(len(rows), *old.shape[1:])
        if donor:
            new = donor.head.get_parameter(key)
        elif key == "words.weight" and (vectors := word_vectors(network, spec)) is not None:
            both = (rows >= 0) & rare[rows]
            new = vectors + (old[rows[both]] - vectors[both]).mean(0).nan_to_num()
        weights[key] = torch.where((rows >= 0).view(-1, *[1] * (old.ndim - 1)), old[rows], new)
    network.head.load_state_dict(weights)
    return network


@torch.no_grad()
def average(models: Sequence[str | Path], weights: Sequence[float]) -> tuple[Network, ModelSpec]:
    """The weighted mean of taggers that were trained from one start (Wortsman et al. 2022).

    It has the tags and settings of the first, which also stands in for any tag that another lacks.
    """
    if len(weights) != len(models) or not all(0 < each < float("inf") for each in weights):
        raise InputError(f"weights: give a positive number for each of the {len(models)} models")
    folders = list(map(find_model, models))
    spec = ModelSpec.load(folders[0])
    first = load_network(folders[0], spec)
    mean = {name: each.clone() for name, each in first.state_dict().items()}
    for folder, weight in zip(folders[1:], weights[1:], strict=True):
        theirs = ModelSpec.load(folder)
        if not theirs.reads_like(spec):
            raise InputError(f"{folder}: has another head or tokenizer than {folders[0]}")
        other = load_network(folder, theirs)
        if _shapes(other) != _shapes(first):
            raise InputError(f"{folder}: has another encoder than {folders[0]}")
        own = first.state_dict()
        for name, each in grow(other, spec, first).state_dict().items():
            mean[name] += weight / sum(weights) * (each - own[name])
    first.load_state_dict(mean)
    return first, replace(spec, settings=spec.settings.model_copy(update={"weights": "torch"}))


def word_vectors(network: Network, spec: ModelSpec) -> Tensor | None:
    """The mean embedding of each word's pieces, if the network has words and embeddings of the same size."""
    embeddings = network.encoder.get_input_embeddings().weight
    if not isinstance(network.head, FactorisedHead) or embeddings.shape[1] != network.head.words.in_features:
        return None
    return torch.stack([embeddings[spec.encoder.word(word)].mean(0) for word in spec.vocabulary.words])


def _biases(network: Network, key: str) -> Tensor:
    return network.head.get_parameter(key.replace("words.", "replace.").replace(".weight", ".bias"))


def _shapes(network: Network) -> dict[str, torch.Size]:
    return {name: each.shape for name, each in network.encoder.state_dict().items()}
