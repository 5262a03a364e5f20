import pytest
import torch
from recipes import SCRATCH, write_generator_recipe
from tiny import tiny_encoder

from gector_d.training.generator.student import generator_network, generator_spec
from gector_d.training.recipe import Recipe


@pytest.fixture(scope="session")
def origin(tmp_path_factory):
    """The key of `[model]` that starts a generator from a tiny model of some family."""
    root = tmp_path_factory.mktemp("origins")

    def origin(family):
        if family == "scratch":
            return SCRATCH
        folder = root / family if (root / family).exists() else tiny_encoder(family, root / family)
        return f"{'encoder' if family == 'bert' else 'pretrained'} = '{folder}'"

    return origin


@pytest.fixture
def untrained(origin, tmp_path):
    """A network of some family, and its spec."""

    def untrained(family, *settings):
        recipe = Recipe.load(write_generator_recipe(tmp_path, origin(family)), settings=settings)
        network, spec = generator_network(
            recipe, generator_spec(recipe, recipe.generator), torch.device("cpu")
        )
        return network.eval(), spec

    return untrained
