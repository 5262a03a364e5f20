from functools import cache
from typing import NamedTuple

import pytest
import torch
from tiny import tiny_model

from gector_d.models.tagger.export import export_model
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.loading import load_tagger
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.predictor import Tagger

CASES = [("roberta", "factorised"), ("bert", "flat"), ("xlnet", "factorised"), ("deberta", "flat")]


class Pair(NamedTuple):
    original: Tagger
    exported: Tagger


@pytest.fixture(scope="session")
def source_of(tmp_path_factory):
    """Torch models with weights large enough for every layer to matter, and with an outlier channel."""

    @cache
    @torch.no_grad()
    def source_of(architecture, head):
        folder = tiny_model(tmp_path_factory.mktemp("export") / architecture, architecture, head)
        spec = ModelSpec.load(folder)
        network = Network.load(folder, spec)
        for name, weight in network.named_parameters():
            if weight.ndim > 1:
                weight.normal_(0, 0.15)
            elif name.endswith("bias"):
                weight.normal_(0, 0.2)
        norm = next(each for each in network.modules() if isinstance(each, torch.nn.LayerNorm))
        norm.bias[3] = 4
        network.save(folder, spec)
        return folder

    return source_of


@pytest.fixture(scope="session", params=CASES, ids="-".join)
def pair(request, source_of):
    source = source_of(*request.param)
    export_model(source, source.with_name("int8"))
    return Pair(load_tagger(source), load_tagger(source.with_name("int8")))
