"""`released/` holds runs that releases 0.1 to 0.3 wrote and that stopped early, with recipe and data."""

import logging
import tarfile
from pathlib import Path

import pytest
import torch
from filelock import FileLock
from recipes import tiny_recipe, weights, write_recipe

from gector_d.errors import InputError
from gector_d.training import loop
from gector_d.training.evaluation import Evaluation
from gector_d.training.loop import CHECKPOINT
from gector_d.training.recipe import Recipe
from gector_d.training.records.checkpoint import Checkpoint
from gector_d.training.records.fingerprint import difference, fingerprint
from gector_d.training.run import train

RELEASED = ["tagger-0.1", "tagger-0.2", "tagger-0.3", "generator-0.2", "generator-0.3"]


def released(name, folder, *settings):
    with tarfile.open(Path(__file__).with_name("released") / f"{name}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return Recipe.load(folder / "recipe.toml", settings=settings)


@pytest.mark.parametrize("name", RELEASED)
def test_a_run_of_an_earlier_release_resumes(tmp_path, name):
    recipe = released(name, tmp_path)
    before = Checkpoint.load(tmp_path / "model" / CHECKPOINT)
    train(recipe, tmp_path / "model")
    after = Checkpoint.load(tmp_path / "model" / CHECKPOINT)
    assert (after.stage, after.fingerprint) == (2, fingerprint(recipe))
    assert after.history[: len(before.history)] == before.history  # the same seconds, so not trained again
    assert after.history[-1]["stage"] == "two"


@pytest.mark.parametrize("name", RELEASED)
@pytest.mark.parametrize("change", ["seed=1", "stage.two.learning_rate=0.5", "data"])
def test_a_run_of_an_earlier_release_refuses_a_change(tmp_path, name, change):
    recipe = released(name, tmp_path, *{change} - {"data"})
    if change == "data":
        (tmp_path / "train.tsv").write_text("he go\the goes\n")
    with pytest.raises(InputError, match="another recipe or other data"):
        train(recipe, tmp_path / "model")


def test_an_earlier_run_that_had_saved_no_model_resumes_with_a_warning(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("gector_d"), "propagate", True)
    recipe = released("tagger-0.2", tmp_path)
    for path in (tmp_path / "model").glob("*.*"):
        path.unlink()
    train(recipe, tmp_path / "model", until="one")
    assert "does not show whether the recipe is the same" in caplog.text


@pytest.mark.parametrize(
    ("setting", "changed"),
    [
        ("seed=0", None),
        ("checkpoint_seconds=5", None),
        ("seed=1", "seed"),
        ("stage.two.warmup_updates=0", "stage.two.warmup_updates"),
        ("stage.two.objective.name='plain'", "stage.two.objective"),
        ("stage.four.corpora=['dev.tsv']", "the list of stages"),
    ],
)
def test_a_fingerprint_names_the_setting_that_changed(tmp_path, setting, changed):
    assert difference(*(fingerprint(tiny_recipe(tmp_path, *each)) for each in ([], [setting]))) == changed


def test_a_fingerprint_follows_the_data_and_not_its_place(tmp_path):
    (tmp_path / "moved").mkdir()
    recipe, moved = tiny_recipe(tmp_path), tiny_recipe(tmp_path / "moved")
    assert fingerprint(recipe) == fingerprint(moved)
    (tmp_path / "train.tsv").write_text("a\tb\n")
    assert difference(fingerprint(recipe), fingerprint(moved)) == "the data of stage one"


def test_a_folder_in_use_is_refused_and_left_alone(run, tmp_path):
    (tmp_path / "model/run").mkdir(parents=True)
    (writing := tmp_path / "model/run/.partial-0.pt").touch()
    with FileLock(tmp_path / "model/run/lock"):
        result = run("train", write_recipe(tmp_path), "-o", tmp_path / "model")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "another run is training into it" in result.err
    assert writing.exists()


def test_training_that_only_harms_leaves_the_model_that_it_started_from(tmp_path, monkeypatch):
    train(tiny_recipe(tmp_path), tmp_path / "first", until="one")
    (tmp_path / "more.toml").write_text(
        f"data = '.'\ndev = 'dev.tsv'\nmodel.start_from = '{tmp_path / 'first'}'\n"
        "every_stage = {corpora = ['train.tsv'], learning_rate = 1e-2}\nstage = {one = {}, two = {}}\n"
    )
    scores = iter([50, 40, 50, 45])
    monkeypatch.setattr(loop, "evaluate", lambda *_: Evaluation(0, 0, next(scores), 0))
    train(Recipe.load(tmp_path / "more.toml"), tmp_path / "second")
    torch.testing.assert_close(weights(tmp_path / "second"), weights(tmp_path / "first"), rtol=0, atol=0)
    history = Checkpoint.load(tmp_path / "second" / CHECKPOINT).history
    assert [each["stage"] for each in history if each["updates"] == 0] == ["one", "two"]

    scores = iter([50, 40, 45])  # a later stage that keeps its last weights has nothing to beat
    history = train(Recipe.load(tmp_path / "more.toml", settings=["stage.two.keep=last"]), tmp_path / "third")
    assert [each["stage"] for each in history if each["updates"] == 0] == ["one"]
