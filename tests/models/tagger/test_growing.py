from dataclasses import replace

import pytest
import torch
from recipes import weights
from tiny import tiny_model

from gector_d.edits.tags import Op, Tag
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.growing import grow
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.vocabulary import Vocabulary


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    return tiny_model(tmp_path_factory.mktemp("growing") / "start")


@pytest.fixture(scope="module")
def tuned(start):
    """The start with one more word, and 1 added to every weight."""
    spec = ModelSpec.load(start)
    grown_spec = replace(spec, vocabulary=Vocabulary.of_words(["zebra", *spec.vocabulary.words]))
    network = grow(Network.load(start, spec), grown_spec)
    with torch.no_grad():
        for each in network.parameters():
            each += 1
    (folder := start.with_name("tuned")).mkdir()
    network.save(folder, grown_spec)
    return folder


def test_each_word_keeps_its_weights_in_another_order(start):
    spec = ModelSpec.load(start)
    earlier = Network.load(start, spec)
    words = Vocabulary.of_words(reversed(spec.vocabulary.words))
    network = grow(earlier, replace(spec, vocabulary=words))
    hidden, barred = torch.randn(3, 32), torch.full([3], -1)
    order = [words.ids[tag] for tag in spec.vocabulary.tags]
    torch.testing.assert_close(network.head(hidden, barred)[:, order], earlier.head(hidden, barred))


def test_the_mean_is_weighted_and_a_new_word_is_not_diluted(run, start, tuned, tmp_path):
    assert run("average", tuned, start, "--weight", 3, "--weight", 1, "-o", tmp_path / "mean").status == 0
    mean, first = weights(tmp_path / "mean"), weights(tuned)
    vocabulary = ModelSpec.load(tmp_path / "mean").vocabulary
    assert Tag(Op.APPEND, "zebra") in vocabulary.ids
    lost = [0 if word == "zebra" else 0.25 for word in vocabulary.words]
    assert (first["head.append.bias"] - mean["head.append.bias"]).tolist() == pytest.approx(lost, abs=1e-5)
    torch.testing.assert_close(mean["detector.weight"], first["detector.weight"] - 0.25)


def test_models_that_cannot_be_averaged_are_named(run, start, tmp_path):
    other, output = tiny_model(tmp_path / "other", "bert"), tmp_path / "mean"
    assert "other: has another head or tokenizer" in run("average", start, other, "-o", output).err
    assert "each of the 2 models" in run("average", start, start, "--weight", 1, "-o", output).err
    assert not output.exists()
