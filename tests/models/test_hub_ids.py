import shutil
from pathlib import Path

import pytest
from foreign import gotutiyan
from tiny import tiny_encoder, tiny_model

from gector_d import Corrector, InputError


class Hub:
    """Stands in for the hub: serves folders by id, and notes each file that is downloaded."""

    def __init__(self, cache):
        self.cache, self.models, self.asked, self.downloaded = cache, {}, [], set()

    def snapshot_download(self, name, allow_patterns):
        self.asked.append(name)
        if name not in self.models:
            raise OSError("404 Client Error.\nRepository Not Found")
        (self.cache / name).mkdir(parents=True, exist_ok=True)
        for path in self.models[name].iterdir():
            if any(map(path.match, allow_patterns)):
                shutil.copy(path, self.cache / name)
                self.downloaded.add(path.name)
        return str(self.cache / name)


@pytest.fixture
def hub(monkeypatch, tmp_path):
    hub = Hub(tmp_path / "cache")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("huggingface_hub.snapshot_download", hub.snapshot_download)
    return hub


def test_our_models_load_by_id(hub, run, tmp_path):
    hub.models["owner/tagger-1.0"] = folder = tiny_model(tmp_path / "model")
    expected = Corrector(folder, thresholds={"min_tag_probability": 0}, guards=False).correct("She go home.")
    assert expected.edits
    arguments = ["--model", "owner/tagger-1.0", "--tag-threshold", 0, "--no-guards"]
    assert run("correct", *arguments, stdin=b"She go home.").out == expected.text


def test_a_gotutiyan_id_imports_but_is_not_downloaded_by_correct(hub, run, tmp_path):
    hub.models["gotutiyan/tiny"] = gotutiyan(tmp_path).path
    with pytest.raises(InputError, match=r"gotutiyan/tiny: .* gector-d import"):
        Corrector("gotutiyan/tiny")
    assert hub.downloaded == {"config.json"}
    assert run("import", "gotutiyan/tiny", "-o", "ours").status == 0
    assert "`gotutiyan/tiny`" in Path("ours/README.md").read_text()


def test_an_encoder_decoder_comes_with_one_copy_of_its_weights(hub, tmp_path):
    hub.models["owner/t5"] = folder = tiny_encoder("t5", tmp_path / "t5")
    (folder / "pytorch_model.bin").touch()
    assert Corrector("owner/t5").correct("").text == ""
    assert {"model.safetensors", "pytorch_model.bin"} & hub.downloaded == {"model.safetensors"}


def test_an_id_that_the_hub_lacks(hub, run):
    message = (
        "gector-d: owner/absent: no such folder, and the hub did not give that model: 404 Client Error.\n"
    )
    assert run("correct", "--model", "owner/absent") == (2, "", message)


@pytest.mark.parametrize(
    "name", ["typo", "runs/typo", "./a/b", "../b", "/a/b", "a/b/c", "a/b/", "~/b", "a/model.th", Path("a/b")]
)
def test_a_mistyped_path_is_not_sent_to_the_hub(hub, name):
    Path("runs").mkdir()
    with pytest.raises(InputError, match="no such model folder"):
        Corrector(name)
    assert hub.asked == []
