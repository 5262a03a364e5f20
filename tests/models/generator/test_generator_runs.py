import json
import shutil

import pytest
import torch
from recipes import ROOT, Killed, kill_at, weights, write_generator_recipe, write_recipe
from safetensors.torch import load_file
from scripted import Scripted
from tiny import tiny_encoder

from gector_d import Corrector, InputError
from gector_d.models.generator import writer
from gector_d.models.generator.folder import GeneratorSpec
from gector_d.models.generator.storage import load_corrector
from gector_d.training.cache import PieceCache
from gector_d.training.generator import task as generators
from gector_d.training.generator.examples import prepare_pairs
from gector_d.training.generator.student import generator_spec
from gector_d.training.recipe import Recipe
from gector_d.training.run import train
from gector_d.training.updater import Updater

LORA, QLORA = "generator.lora={}", "generator.lora.quantize=true"
DEV = [line.split("\t") for line in (ROOT / "data/zh/dev.tsv").read_text(encoding="utf-8").splitlines()]
SMALL, COPYING = "model.scratch.hidden_size=64", "generator.copying=true"
SHORT = "generator.prompts={correct='{source}=', align='{first}|{second}='}"


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quick") / "model"
    stages = {"corrector": "{epochs=1, epoch_updates=160}"} | dict.fromkeys(
        ("forward", "reverse", "distil"), "{epochs=1}"
    )
    settings = [SMALL, *(f"stage.{name}={each}" for name, each in stages.items())]
    train(Recipe.load(ROOT / "configs/alirector-quick.toml", settings=settings), folder)
    return folder


@pytest.fixture(scope="module")
def tagger(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tagger") / "model"
    length = "stage.sample={epochs=1, epoch_updates=200}"
    train(Recipe.load(ROOT / "configs/chinese-quick.toml", settings=[SMALL, length]), folder)
    return folder


def mended(run, *options):
    """How many of 30 wrong sentences `correct` gets right, and its trace."""
    pairs = [(source, target) for source, target in DEV if source != target][:30]
    text = "".join(f"  {source}\r\n" for source, _ in pairs)
    result = run("correct", *options, "--trace", stdin=text.encode())
    return sum(f"  {target}\r\n" in result.out for _, target in pairs), result.err


@pytest.mark.parametrize("options", [[], ["--beams", 1], ["--two-pass"]])
def test_the_quick_recipe_corrects_chinese(run, quick, options):
    count, trace = mended(run, "--model", quick, *options)
    assert count >= 10
    assert ("aligned:" in trace) == ("--two-pass" in options)


def test_the_aligner_revises_a_taggers_drafts(run, quick, tagger):
    count, trace = mended(run, "--model", tagger, "--model", quick, "--two-pass")
    assert count >= 10
    assert trace.count("\ndraft:") == trace.count("\naligned:") >= 30
    assert "\noutput:" not in trace


def test_the_aligner_reads_each_part_of_a_long_sentence_with_its_own_draft(quick, monkeypatch):
    first, read = Scripted({"体": "$REPLACE_休", "，": "$APPEND_他"}), []
    first.language = "zh"
    monkeypatch.setattr(writer, "search", lambda _, tasks, beams: read.extend(tasks) or [None] * len(tasks))
    corrector = Corrector([first, quick], search={"two_pass": True}, thresholds={"rounds": 1})
    corrector.correct("园" * 100 + "，" + "园" * 100 + "体息。")
    drafts = [GeneratorSpec.load(quick).codec.text(task.guide) for task in read]
    assert sorted(drafts) == ["他" + "园" * 100 + "休息。", "园" * 100 + "，"]


def test_the_copy_recipe_learns(run, tmp_path):
    length = "stage.corrector={epochs=1, epoch_updates=160}"
    train(Recipe.load(ROOT / "configs/copy-quick.toml", settings=[SMALL, length]), tmp_path)
    assert mended(run, "--model", tmp_path)[0] >= 10


def test_the_template_recipe_learns_and_its_model_has_its_own_detector(run, tagger, tmp_path):
    detector, model = shutil.copytree(tagger, tmp_path / "tagger"), tmp_path / "model"
    settings = [SMALL, "stage.corrector={epochs=1, epoch_updates=240}", f"generator.detector={detector}"]
    train(Recipe.load(ROOT / "configs/template-quick.toml", settings=settings), model)
    shutil.rmtree(detector)
    assert mended(run, "--model", model)[0] >= 10
    (model / "detector/labels.txt").unlink()
    with pytest.raises(InputError, match=r"detector/labels\.txt is missing"):
        Corrector(model)


def test_what_the_quick_recipe_never_saw_survives(quick):
    strange = ["鑫", "iPhone", "☃", "3.5", "Ｘ", "🙂"]
    results = Corrector(quick, guards=False).correct_many(f"小王前天在{each}公园体息。" for each in strange)
    assert all(each in result.text for each, result in zip(strange, results, strict=True))


def test_a_result_does_not_depend_on_its_batch(quick):
    lines = [source for source, _ in DEV[:20]]
    together, alone = (
        [each.text for each in Corrector(quick, batch_size=size).correct_many(lines)] for size in (None, 1)
    )
    assert together == alone != lines


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tune", "MODEL", "--dev", ROOT / "data/zh/dev.tsv", "--by-kind"], "one threshold for every kind"),
        (["export", "MODEL", "-o", "out"], "is a generator; only a tagger"),
        (["correct", "--model", "MODEL", "--model", "MODEL"], "is a generator; only a tagger"),
        (["correct", "--model", "MODEL", "--keep-bias", 0.1], "keep_bias is for taggers"),
        (["correct", "--model", "MODEL", "--beams", 101], "beams"),
        (["correct", "--two-pass"], "needs a generator with an aligner"),
        (["correct", "--model", "MODEL", "--model", "bundled", "--two-pass"], "but that is a tagger"),
        (["correct", "--model", "bundled", "--model", "MODEL", "--two-pass"], "the first model's is en"),
        (["correct", "--beams", 2], "beams is for generators"),
    ],
)
def test_what_only_one_kind_of_model_can_do_is_refused(run, quick, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = run(*(quick if each == "MODEL" else each for each in arguments), stdin=b"a\n")
    assert (result.status, result.err.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
    assert cause in result.err


@pytest.mark.parametrize(
    "name", ["tokenizer.json", "network.json", "model.safetensors", "aligner.safetensors"]
)
def test_a_damaged_file_is_named(quick, tmp_path, name):
    model = shutil.copytree(quick, tmp_path / "model")
    (model / name).write_bytes((model / name).read_bytes()[:-1])
    with pytest.raises(InputError, match=f"{name} is not the file that was saved"):
        Corrector(model)


@pytest.mark.parametrize(
    ("architecture", "settings"),
    [
        ("t5", []),
        ("bart", []),
        ("bert", [COPYING]),
        ("gpt2", [SHORT, COPYING]),
        ("bart", [LORA]),
        ("llama", [QLORA, SHORT]),
    ],
)
def test_each_family_goes_through_every_step_and_loads_as_it_was_saved(
    origin, tmp_path, monkeypatch, architecture, settings
):
    saved, save = [], generators.save_networks
    monkeypatch.setattr(generators, "save_networks", lambda *each: saved.append(each[2]) or save(*each))
    train(
        Recipe.load(write_generator_recipe(tmp_path, origin(architecture)), settings=settings),
        tmp_path / "run",
    )
    loaded = load_corrector(tmp_path / "run", GeneratorSpec.load(tmp_path / "run"), torch.device("cpu"))
    example = [[40, 41, 42]], [[43, 44]]
    torch.testing.assert_close(loaded(*example), saved[-1].eval()(*example))
    corrector, aligner = weights(tmp_path / "run"), load_file(tmp_path / "run/aligner.safetensors")
    assert any(not torch.equal(corrector[name], aligner[name]) for name in corrector)
    assert all("lora" in name for name in corrector) == bool({LORA, QLORA} & {*settings})


@pytest.mark.parametrize(
    ("architecture", "settings"), [("scratch", []), ("llama", [LORA, SHORT, "generator.aligners_from=start"])]
)
def test_a_run_killed_in_any_step_resumes_to_the_same_weights(
    origin, tmp_path, monkeypatch, architecture, settings
):
    path = write_generator_recipe(tmp_path, origin(architecture))
    settings = [*settings, "every_stage.batch_size=3"]
    train(Recipe.load(path, settings=settings), tmp_path / "unbroken")
    recipe = Recipe.load(path, settings=[*settings, "checkpoint_seconds=0"])
    for call in (2, 4, 5):  # of 3 + 2 + 2 + 2 updates
        with monkeypatch.context() as patch, pytest.raises(Killed):
            kill_at(patch, Updater, "update", call)
            train(recipe, tmp_path / "killed")
    train(recipe, tmp_path / "killed")
    checksums = [
        json.loads((tmp_path / name / "gector-d.json").read_text())["checksums"]
        for name in ("killed", "unbroken")
    ]
    assert checksums[0] == checksums[1]


def test_a_trained_generator_goes_on_and_needs_its_own_base(tmp_path):
    base = tiny_encoder("llama", tmp_path / "base")
    first = Recipe.load(write_generator_recipe(tmp_path, f"pretrained = '{base}'"), settings=[LORA, SHORT])
    train(first, tmp_path / "first", until="corrector")
    with pytest.raises(InputError, match="has no aligner"):
        Corrector(tmp_path / "first", search={"two_pass": True})
    path = write_generator_recipe(tmp_path, f"start_from = '{tmp_path / 'first'}'")
    train(
        Recipe.load(path, settings=["stage.corrector.learning_rate=1e-30"]),
        tmp_path / "second",
        until="corrector",
    )
    torch.testing.assert_close(weights(tmp_path / "second"), weights(tmp_path / "first"))
    shutil.rmtree(base)
    tiny_encoder("gpt2", base)
    with pytest.raises(InputError, match="has changed since it was trained"):
        Corrector(tmp_path / "second")


def test_the_split_is_four_to_one_and_keeps_copies_of_a_source_together(tmp_path):
    path = write_generator_recipe(tmp_path)
    (tmp_path / "train.tsv").write_text("".join(f"{number % 500}\t{number}\n" for number in range(1000)))
    recipe = Recipe.load(path)
    spec = generator_spec(recipe, recipe.generator)
    caches = [PieceCache(prepare_pairs(recipe, stage, spec, 0.2, tmp_path)) for stage in recipe.stages[:2]]
    main, held_out = ([*map(tuple, each.read([*range(len(each.lengths))]).sources)] for each in caches)
    assert len(main) + len(held_out) == 1000
    assert 160 < len(held_out) < 240
    assert not {*main} & {*held_out}


@pytest.mark.parametrize(
    ("architecture", "setting", "cause"),
    [
        (
            None,
            "stage.one.part=main",
            "stage.one.part: is for a generator, but the recipe has no [generator]",
        ),
        (None, "stage.two.objective.name=align", "align is for a generator"),
        ("scratch", "model.head=flat", "model.head: is for a tagger"),
        ("scratch", "stage.distil.objective.name=replace-first", "replace-first is for a tagger"),
        ("scratch", "stage.reverse.objective.order=forward", "an earlier align stage with order = 'reverse'"),
        ("scratch", "stage.corrector.objective.name=align", "an earlier stage must train the corrector"),
        ("scratch", "stage.distil.objective.alpha=2", "alpha"),
        ("scratch", "generator.held_out=1e-9", "stage forward: no usable pairs"),
        ("scratch", "stage.corrector.objective.name=template", "template needs generator.detector"),
        ("scratch", "generator.detector=bundled", "align cannot go with generator.detector"),
        ("scratch", LORA, "generator.lora: needs model.pretrained"),
        ("t5", SHORT, "needs a decoder-only model"),
        ("llama", "generator.prompts={correct='x', align='y'}", "correct needs {source}"),
        ("llama", "generator.source_dropout=0.2", "a decoder-only model has no source embeddings"),
        ("bert", "model.max_pieces=300", "but the model has 512"),
        ("roberta", "seed=0", "is an encoder; name it as model.encoder"),
    ],
)
def test_a_bad_recipe_stops_before_training_and_leaves_nothing(
    run, origin, tmp_path, architecture, setting, cause
):
    recipe = (
        write_generator_recipe(tmp_path, origin(architecture)) if architecture else write_recipe(tmp_path)
    )
    result = run("train", recipe, "-o", tmp_path / "run", "--set", setting)
    assert (result.status, result.err.count("\n"), (tmp_path / "run").exists()) == (2, 1, False)
    assert cause in result.err
