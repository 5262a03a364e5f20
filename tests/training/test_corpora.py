from collections import Counter
from random import Random

import pytest
from recipes import tiny_recipe, weights

from gector_d.corpora.pairs import Pair
from gector_d.errors import InputError
from gector_d.training.corpora import Drawing, epoch_pairs
from gector_d.training.recipe import Recipe
from gector_d.training.run import train
from gector_d.training.tables import Corpus


def test_epochs_take_turns_through_a_corpus(tmp_path):
    recipe = tiny_recipe(tmp_path)
    corpus = Corpus(pairs="train.tsv", take=16)
    epochs = [
        [pair.line for _, pairs in epoch_pairs(recipe, recipe.stages[0], corpus, epoch) for pair in pairs]
        for epoch in range(5)
    ]
    assert [len(each) for each in epochs] == [16] * 5
    assert not set(epochs[0]) & set(epochs[1])
    assert Counter(line for each in epochs for line in each) == dict.fromkeys(range(1, 41), 2)


def test_errors_are_drawn_afresh_and_sides_can_be_swapped(tmp_path):
    recipe, right = tiny_recipe(tmp_path), "She has written to the manager of their hotel .".split()
    draw = Drawing.of(recipe, Corpus(text="any", slips=2, reverse=True))
    drawn = [draw(Pair(right, right, 1), Random(seed)) for seed in range(10)]
    assert all(pair.source == right for pair in drawn)
    assert len({tuple(pair.target) for pair in drawn}) > 5


def test_a_corpus_is_pairs_or_text(tmp_path):
    with pytest.raises(InputError, match="exactly one of pairs and text"):
        tiny_recipe(tmp_path, 'stage.one.corpora=[{pairs = "a", text = "b"}]')


def test_a_model_learns_slips_with_its_start_as_a_teacher_and_then_makes_errors(run, tmp_path):
    train(tiny_recipe(tmp_path), tmp_path / "start", until="one")
    (tmp_path / "clean.txt").write_text("She has written to the manager.\n" * 20)
    (tmp_path / "more.toml").write_text(f"""
        dev = "dev.tsv"
        data = "."
        precision = "fp32"
        model.start_from = '{tmp_path / "start"}'
        thresholds.min_tag_probability = 1
        [stage.more]
        corpora = ["train.tsv", {{ text = "clean.txt", slips = 2, plain = true }}]
        objective = {{ name = "distillation", teacher = '{tmp_path / "start"}' }}
        epochs = 2
    """)
    train(Recipe.load(tmp_path / "more.toml"), tmp_path / "more")
    before, after = (weights(tmp_path / each)["head.replace.bias"] for each in ("start", "more"))
    assert (before != after).any()

    def sources(rate):
        result = run(
            "synthesize", tmp_path / "clean.txt", "--tagger", tmp_path / "more", "--rate", rate, "-o", "-"
        )
        pairs = [line.split("\t") for line in result.out.splitlines()]
        assert [target for _, target in pairs] == ["She has written to the manager ."] * 20
        return {source for source, _ in pairs}

    assert sources(0) == {"She has written to the manager ."}
    assert len(sources(3)) > 5
