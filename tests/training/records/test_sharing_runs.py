import hashlib
import json
import shutil
from importlib.metadata import version

import pytest
import torch
from huggingface_hub import ModelCard
from recipes import ROOT, weights, write_generator_recipe, write_recipe
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tiny import tiny_model

import gector_d
from gector_d.training.generator import task as generators
from gector_d.training.loop import Trainer
from gector_d.training.recipe import Recipe
from gector_d.training.records.fingerprint import chosen_settings


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    history = gector_d.train(str(write_recipe(folder)), str(folder / "first"), cache=str(folder / "cache"))
    assert [row["stage"] for row in history] == ["one", "one", "two", "three"]
    return folder / "first"


@pytest.fixture
def stages(monkeypatch):
    """The names of those that are trained."""
    names, train_stage = [], Trainer.train_stage
    monkeypatch.setattr(
        Trainer, "train_stage", lambda self: names.append(self.stage.name) or train_stage(self)
    )
    return names


def test_a_folder_says_how_it_was_made(first):
    facts = json.loads((first / "provenance.json").read_text())
    assert facts["versions"]["torch"] == version("torch")
    assert facts["data"] == {
        name: hashlib.sha256((first.parent / name).read_bytes()).hexdigest()
        for name in ("train.tsv", "dev.tsv")
    }
    assert "max_gradient_norm = 1.0" in (first / "recipe.toml").read_text()
    assert gector_d.train(first / "recipe.toml", first) == facts["evaluations"]  # it is the same run
    card = ModelCard.load(first / "README.md").data
    assert (card.library_name, card.language) == ("gector-d", ["en"])
    assert card.eval_results[0].metric_value == round(facts["evaluations"][-1]["f05"], 2)


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/**/[!_]*.toml")), ids=lambda path: path.stem)
def test_a_resolved_recipe_means_the_same(path, tmp_path):
    recipe = Recipe.load(path)
    assert chosen_settings(Recipe.model_validate(recipe.resolved(tmp_path))) == chosen_settings(recipe)


def test_tensorboard_has_each_term_of_the_loss(first):
    events = EventAccumulator(str(first / "run/logs")).Reload()
    last = {tag: events.Scalars(tag)[-1].value for tag in events.Tags()["scalars"]}
    terms = {tag.removeprefix("two/loss/"): last[tag] for tag in last if tag.startswith("two/loss/")}
    assert terms.keys() >= {"student tags", "student detection", "append tags", "replace divergence"}
    assert sum(terms.values()) == pytest.approx(last["two/loss"])


def test_a_sweep_over_the_last_stage_trains_only_that_and_gets_the_same_weights(first, tmp_path, stages):
    recipe, settings = first.parent / "recipe.toml", {"stage.three.objective.weight": 0.5}
    gector_d.train(recipe, tmp_path / "reused", settings=settings, cache=first.parent / "cache")
    assert stages == ["three"]
    gector_d.train(recipe, tmp_path / "whole", settings=settings)
    torch.testing.assert_close(weights(tmp_path / "reused"), weights(tmp_path / "whole"), rtol=0, atol=0)


@pytest.mark.parametrize(
    ("change", "trained"),
    [
        ({}, []),
        ({"stage.two.learning_rate": 0.1}, ["two"]),
        ({"seed": 1}, ["one", "two"]),
        ("dev.tsv", ["one", "two"]),
        ("train.tsv", ["one", "two"]),
    ],
)
def test_a_stage_is_reused_only_if_nothing_before_its_end_differs(first, tmp_path, stages, change, trained):
    folder = shutil.copytree(first.parent, tmp_path / "moved")
    if isinstance(change, str):
        (folder / change).write_text((folder / change).read_text() + "He go .\tHe goes .\n")
    settings = {} if isinstance(change, str) else change
    gector_d.train(
        folder / "recipe.toml", folder / "new", settings=settings, until="two", cache=folder / "cache"
    )
    assert stages == trained
    assert weights(folder / "new")


def test_alirectors_sweep_reuses_the_corrector_the_aligners_and_the_drafts(tmp_path, stages, monkeypatch):
    recipe, settings = write_generator_recipe(tmp_path), {"stage.distil.objective.alpha": 0.9}
    gector_d.train(recipe, tmp_path / "whole", settings=settings)
    gector_d.train(recipe, tmp_path / "first", cache=tmp_path / "cache")
    stages.clear()
    monkeypatch.setattr(generators, "write", lambda *_: pytest.fail("drafted again"))
    gector_d.train(recipe, tmp_path / "reused", settings=settings, cache=tmp_path / "cache")
    assert stages == ["distil"]
    torch.testing.assert_close(weights(tmp_path / "reused"), weights(tmp_path / "whole"), rtol=0, atol=0)


def test_aligners_that_read_something_else_share_only_the_corrector(tmp_path, stages):
    recipe = write_generator_recipe(tmp_path)
    gector_d.train(recipe, tmp_path / "first", cache=tmp_path / "cache", until="forward")
    gector_d.train(
        recipe,
        tmp_path / "second",
        settings=["generator.discard=draft"],
        cache=tmp_path / "cache",
        until="forward",
    )
    assert stages == ["corrector", "forward", "forward"]


def test_a_recipe_reads_raw_tables_by_its_columns(tmp_path):
    (tmp_path / "a.csv").write_text("neu;alt\nHe goes home.;He go home.\n")
    settings = {"dev": "a.csv", "columns": ["alt", "neu"], "stage.one.corpora": ["a.csv"]}
    gector_d.train(write_recipe(tmp_path), tmp_path / "run", settings=settings, until="one")
    with pytest.raises(gector_d.InputError, match="no source and correction"):
        gector_d.train(write_recipe(tmp_path), tmp_path / "other", settings=settings | {"columns": []})


def test_tuning_takes_strings(tmp_path):
    model = tiny_model(tmp_path / "model")
    (tmp_path / "dev.csv").write_text("text,correction\nHe go.,He goes.\nFine.,Fine.\n")
    tuning = gector_d.tune(str(model), str(tmp_path / "dev.csv"), clean=str(tmp_path / "dev.csv"))
    saved = json.loads((model / "gector-d.json").read_text())["thresholds"]
    assert saved == tuning.after.thresholds.model_dump(mode="json")
    with pytest.raises(gector_d.InputError, match="bundled: no such model folder"):
        gector_d.tune("bundled", tmp_path / "dev.csv")
