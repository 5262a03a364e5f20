import pytest
import torch
from recipes import SCRATCH, write_generator_recipe
from tiny import tiny_encoder

from gector_d.training.generator.student import generator_network, generator_spec
from gector_d.training.recipe import Recipe


@pytest.fixture(scope="session")
def origin(tmp_path_factory):
    """The key of `[model]` that starts a generator from a tiny model of some architecture."""
    root = tmp_path_factory.mktemp("origins")

    def origin(architecture):
        if architecture == "scratch":
            return SCRATCH
        folder = (
            root / architecture
            if (root / architecture).exists()
            else tiny_encoder(architecture, root / architecture)
        )
        return f"{'encoder' if architecture == 'bert' else 'pretrained'} = '{folder}'"

    return origin


@pytest.fixture
def untrained(origin, tmp_path):
    """A network of some architecture, and its spec."""

    def untrained(architecture, *settings):
        recipe = Recipe.load(write_generator_recipe(tmp_path, origin(architecture)), settings=settings)
        network, spec = generator_network(
            recipe, generator_spec(recipe, recipe.generator), torch.device("cpu")
        )
        return network.eval(), spec

    return untrained
