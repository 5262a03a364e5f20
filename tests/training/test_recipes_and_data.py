import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from recipes import ROOT, tiny_recipe, write_recipe

from gector_d.training.batches import plan_epoch
from gector_d.training.cache import Cache
from gector_d.training.recipe import Recipe
from gector_d.training.tables import Stage
from gector_d.training.tagger.examples import prepare_stage
from gector_d.training.tagger.student import student_spec


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/**/[!_]*.toml")), ids=lambda path: path.stem)
def test_every_recipe_is_valid(path):
    vocabulary = Recipe.load(path).model.vocabulary
    assert vocabulary is None or (vocabulary / "labels.txt").is_file()


def test_a_recipe_extends_another():
    recipe = Recipe.load(ROOT / "configs/paper/xlnet-append-delete.toml", settings=["stage.final.epochs=7"])
    assert [(each.name, each.epochs, each.objective.co_trained) for each in recipe.stages] == [
        ("synthetic", 20, ()),
        ("errorful", 9, ["append", "delete"]),
        ("final", 7, ["append", "delete"]),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--set", "stage.one.learning_rat=1"], "stage.one.learning_rat: unknown key"),
        (["--set", "stage.two.objective.teachers=['swap']"], "teachers"),
        (["--set", "stage.one.frozen_epochs=3"], "frozen_epochs"),
        (["--set", "model.encoder=x"], "exactly one of"),
        (["--set", "seed"], "expected KEY=VALUE"),
        (["--set", "stage.three.corpora=['nowhere.m2']"], "no corpus nowhere.m2"),
        (["--set", "stage.three.corpora=['broken.tsv']"], "broken.tsv:2"),
        (["--set", "stage.two.corpora=['correct.tsv']"], "stage two: no usable pairs"),
        (["--until", "four"], "no stage four"),
    ],
)
def test_bad_input_stops_before_training_and_leaves_nothing(run, tmp_path, arguments, cause):
    (tmp_path / "broken.tsv").write_text("a\tb\nc\n")
    (tmp_path / "correct.tsv").write_text("a\ta\n")
    result = run("train", write_recipe(tmp_path), "-o", tmp_path / "run", *arguments)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert cause in result.err
    assert not (tmp_path / "run").exists()


def test_other_files_and_other_runs_are_not_overwritten(run, tmp_path):
    recipe = write_recipe(tmp_path)
    assert "holds something other than a training run" in run("train", recipe, "-o", tmp_path).err
    assert run("train", recipe, "-o", tmp_path / "run", "--until", "one").status == 0
    assert (
        "another recipe or other data" in run("train", recipe, "-o", tmp_path / "run", "--set", "seed=1").err
    )
    (tmp_path / "run/run/checkpoint.pt").write_bytes(b"PK")
    assert "damaged checkpoint" in run("train", recipe, "-o", tmp_path / "run").err


def examples(folder, text, *settings):
    (folder / "own.tsv").write_text(text)
    recipe = tiny_recipe(folder, "stage.one.corpora=['own.tsv']", *settings)
    return prepare_stage(recipe, recipe.stages[0], student_spec(recipe), folder / "caches")


def test_later_rounds_add_what_a_first_tag_leaves_out(tmp_path):
    cache, _ = examples(
        tmp_path, "I know\tI do not really know\nHe go\tHe goes\n", "stage.one.later_rounds=5"
    )
    assert len(Cache(cache, 1).lengths) == 4


def test_pairs_too_long_for_an_encoder_are_counted(tmp_path, caplog):
    cache, _ = examples(tmp_path, "a\tb\n" + "word " * 600 + "\tword\n\tnew\n")
    assert len(Cache(cache, 1).lengths) == 2
    assert "skipped 1 with more than 510 pieces (line 2)" in caplog.text


def test_a_cache_is_built_once_unless_the_data_or_the_coins_change(tmp_path):
    first, second = examples(tmp_path, "a b\tc\n")
    written = (first / "records").stat().st_mtime_ns
    assert examples(tmp_path, "a b\tc\n") == [first, second] == [first, first]
    assert (first / "records").stat().st_mtime_ns == written
    assert examples(tmp_path, "a b\td\n")[0] != first
    assert len(set(examples(tmp_path, "a b\tc\n", "stage.one.objective.name=replace-first"))) == 2


@given(
    st.lists(st.integers(2, 60), min_size=1, max_size=400), st.sampled_from(["batch_size", "batch_pieces"])
)
def test_an_epoch_has_every_example_once(lengths, unit):
    lengths = np.array(lengths, np.int16)
    updates = plan_epoch(lengths, Stage(corpora=["x"], **{unit: 64}), np.random.default_rng(0))
    assert sorted(np.concatenate(updates)) == list(range(len(lengths)))
    assert all(len(each) * (1 if unit == "batch_size" else lengths[each].max()) <= 64 for each in updates)
