"""Imports point one way through the package."""

import re
from pathlib import Path

import pytest

import gector_d

LAYERS = ["corpora", "scoring", "models", "training", "workflow", "server", "cli"]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_earlier_ones(layer):
    paths = list((Path(gector_d.__file__).parent / layer).rglob("*.py"))
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    assert paths
    assert not set(re.findall(r"from gector_d\.(\w+)", source)) & set(LAYERS[LAYERS.index(layer) + 1 :])
