import shutil
import sys

import pytest
from tiny import tiny_model


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    return tiny_model(tmp_path_factory.mktemp("tiny") / "model")


@pytest.fixture
def model(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "model")


def refusal(run, model):
    output = model.parent / "out.txt"
    result = run("correct", "--model", model, "-o", output, stdin=b"Hello.\n")
    assert (result.status, result.err.count("\n"), output.exists()) == (2, 1, False)
    return result.err


@pytest.mark.parametrize(
    "name", ["gector-d.json", "labels.txt", "tokenizer.json", "encoder.json", "model.safetensors"]
)
def test_a_cut_or_missing_file_is_named(run, model, name):
    (model / name).write_bytes((model / name).read_bytes()[:-20])
    assert name in refusal(run, model)
    (model / name).unlink()
    assert name in refusal(run, model)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format_version": 1', '"format_version": 2', "format version 2"),
        ('"keep_bias": 0.0', '"keep_bias": 7', "thresholds.keep_bias"),
        ('"factorised"', '"flat"', "the weights do not fit"),
    ],
)
def test_wrong_settings_are_refused(run, model, old, new, cause):
    settings = model / "gector-d.json"
    settings.write_text(settings.read_text().replace(old, new))
    assert cause in refusal(run, model)


def test_a_missing_extra_is_named(run, model, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "gector_d.models.tagger.thaw", raising=False)
    assert "needs the [train] extra" in refusal(run, model)
