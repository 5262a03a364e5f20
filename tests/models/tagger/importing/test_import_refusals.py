import json
import shutil
from pathlib import Path

import pytest
import torch
from foreign import DETECTOR, ENCODER, TAG_HEAD, TAGS, gotutiyan, official, write_vocabulary
from tiny import tiny_encoder


@pytest.fixture(scope="module")
def th(tmp_path_factory):
    return official(tmp_path_factory.mktemp("official"))


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return gotutiyan(tmp_path_factory.mktemp("gotutiyan"))


@pytest.fixture
def refusal(run, tmp_path):
    """The one line with which `import` refuses, having left nothing behind."""

    def refusal(*arguments):
        before = set(tmp_path.iterdir())
        status, out, err = run("import", *arguments, "-o", tmp_path / "ours")
        assert (status, out, err.count("\n"), set(tmp_path.iterdir())) == (2, "", 1, before)
        return err

    return refusal


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        (TAGS[:3] + TAGS[4:], "wrong vocabulary: the weights score 11 tags, but"),
        (TAGS[::-1], "wrong vocabulary: GECToR's begin with $KEEP"),
        ([*TAGS[:-1], "$FROB"], "labels.txt:11: unknown tag"),
    ],
)
def test_a_wrong_vocabulary(refusal, th, tmp_path, tags, cause):
    assert cause in refusal(th.path, *th.arguments, "--vocab", write_vocabulary(tmp_path / "other", tags))


def test_a_wrong_encoder(refusal, th, saved, tmp_path):
    bert = tiny_encoder("bert", tmp_path / "bert")
    assert "wrong encoder: it embeds 288 pieces" in refusal(th.path, *th.arguments, "--encoder", bert)
    assert "wrong encoder: these are not the pieces" in refusal(saved.path, "--encoder", bert)
    assert "name one with --encoder" in refusal(saved.path, "--encoder", tmp_path / "absent")


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("encoder/config.json", {"num_hidden_layers": 1}, "wrong encoder: encoder.layer.1."),
        ("encoder/config.json", {"num_hidden_layers": 3}, "is absent here, but [32, 32] in"),
        ("encoder/config.json", {"intermediate_size": 128}, "is [64, 32] here, but [128, 32] in"),
        ("saved/config.json", {"label2id": None}, "not the settings of a GECToR model: label2id"),
        ("saved/config.json", {"label2id": {"$KEEP": 0, "$DELETE": 1}}, "the weights score 10 tags"),
        ("saved/config.json", {"label2id": {"$KEEP": 0, "$DELETE": 2}}, "must count from 0"),
        (
            "saved/tokenizer.json",
            {"added_tokens": []},
            "wrong tokenisation scheme: the tokenizer has no $START",
        ),
        ("saved/tokenizer.json", {"model": None}, "damaged tokenizer"),
    ],
)
def test_a_folder_that_does_not_fit_together(refusal, saved, tmp_path, name, change, cause):
    copy = shutil.copytree(saved.path.parent, tmp_path / "copy")
    (copy / name).write_text(json.dumps(json.loads((copy / name).read_bytes()) | change))
    assert cause in refusal(copy / "saved", "--encoder", copy / "encoder")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({ENCODER + "embeddings.position_ids": None}, "give --scheme v2"),
        ({TAG_HEAD + "bias": None}, "not a whole GECToR checkpoint"),
        ({DETECTOR + "weight": torch.zeros(1, 32)}, "the weights score 1 tags"),
        ({"classifier.weight": torch.zeros(1)}, "it has the weight classifier.weight"),
        ({"epoch": 3}, "not a state dict"),
    ],
)
def test_weights_are_loaded_strictly(refusal, th, tmp_path, change, cause):
    weights = torch.load(th.path, weights_only=True) | change
    torch.save({key: each for key, each in weights.items() if each is not None}, tmp_path / "changed.th")
    assert cause in refusal(tmp_path / "changed.th", *th.arguments)


def test_a_scheme_that_the_weights_contradict(refusal, th):
    assert "wrong tokenisation scheme" in refusal(th.path, *th.arguments, "--scheme", "v1")


def test_code_is_never_unpickled(refusal, th, tmp_path):
    class Touches:
        def __reduce__(self):
            return Path.touch, (tmp_path / "touched",)

    torch.save({"weight": Touches()}, tmp_path / "code.th")
    assert "unsafe to load" in refusal(tmp_path / "code.th", *th.arguments)
    assert not (tmp_path / "touched").exists()


def test_bad_usage(refusal, th, saved, tmp_path):
    (tmp_path / "cut.th").write_bytes(th.path.read_bytes()[:5000])
    assert "cut.th: damaged" in refusal(tmp_path / "cut.th", *th.arguments)
    assert "give its --vocab and --encoder" in refusal(th.path)
    assert "absent.th: no such file" in refusal(tmp_path / "absent.th", *th.arguments)
    assert "only for a .th file" in refusal(saved.path, "--scheme", "v2")
    assert "it has no config.json" in refusal(tmp_path)


def test_correct_says_that_a_checkpoint_needs_importing(run, th, saved):
    for path in (th.path, saved.path):
        status, _, err = run("correct", "--model_path", path)
        assert (status, "gector-d import" in err) == (2, True)
