"""Giving a trained network other tags, and mixing the weights of several."""

import torch
from torch import Tensor

from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.heads import FactorisedHead
from gector_d.models.tagger.network import Network

_RARE_SHARE = 4  # new rows start like the rarest quarter of the old


@torch.no_grad()
def grow(earlier: Network, spec: ModelSpec) -> Network:
    """`earlier`'s encoder with a head for the tags of `spec`. Each tag that it had keeps its weights.

    A new tag starts as an average rare one, so that nothing is predicted differently at first. A new word
    also starts from its pieces' embeddings, as the old words once did.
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
        if key == "words.weight" and (vectors := word_vectors(network, spec)) is not None:
            both = (rows >= 0) & rare[rows]
            new = vectors + (old[rows[both]] - vectors[both]).mean(0).nan_to_num()
        weights[key] = torch.where((rows >= 0).view(-1, *[1] * (old.ndim - 1)), old[rows], new)
    network.head.load_state_dict(weights)
    return network


def word_vectors(network: Network, spec: ModelSpec) -> Tensor | None:
    """The mean embedding of each word's pieces, if the network has words and embeddings of the same size."""
    embeddings = network.encoder.get_input_embeddings().weight
    if not isinstance(network.head, FactorisedHead) or embeddings.shape[1] != network.head.words.in_features:
        return None
    return torch.stack([embeddings[spec.encoder.word(word)].mean(0) for word in spec.vocabulary.words])


def _biases(network: Network, key: str) -> Tensor:
    return network.head.get_parameter(key.replace("words.", "replace.").replace(".weight", ".bias"))
