import re
import shutil

import pytest
import torch
from onnxscript import ir

from gector_d.models.folder import CARD
from gector_d.models.tagger import export
from gector_d.models.tagger.export import embeddings
from gector_d.models.tagger.export.tiers import Tier
from gector_d.models.tagger.export.trace import trace
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.thaw import thaw


@pytest.fixture(scope="module")
def traced(source_of):
    folder = source_of("roberta", "factorised")
    spec = ModelSpec.load(folder)
    return folder, ir.to_proto(trace(Network.load(folder, spec), spec.encoder))


@pytest.fixture
def source(traced, tmp_path, monkeypatch):
    """A model folder with a card. Tracing is slow, so it is done once."""
    folder, graph = traced
    monkeypatch.setattr(export, "trace", lambda *_: ir.from_proto(graph))
    copy = shutil.copytree(folder, tmp_path / "source")
    (copy / CARD).write_text("# A card\n" * 100)
    return copy


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_writes_the_same_complete_folder_each_time(run, source, tmp_path):
    status, out, err = run("export", source, "-o", tmp_path / "a")
    assert (status, out) == (0, "")
    assert re.fullmatch(r".*a: 0\.\d\d MB\. Against fp32, .* on average\.\n", err)
    files = contents(tmp_path / "a")
    assert files.keys() == {CARD, "gector-d.json", "labels.txt", "model.onnx", "tokenizer.json"}
    assert files[CARD] == (source / CARD).read_bytes()
    before, after = (ModelSpec.load(each).settings for each in (source, tmp_path / "a"))
    assert (after.weights, after.scheme, after.thresholds) == ("onnx", before.scheme, before.thresholds)
    run("export", source, "-o", tmp_path / "b")
    assert contents(tmp_path / "b") == files


def test_a_limit_that_cannot_be_met_names_one_that_can(run, source, tmp_path):
    status, _, err = run("export", source, "-o", tmp_path / "out", "--max-mb", 0.01)
    least = re.fullmatch(r"gector-d: .*source: cannot be made that small; it needs (.*) MB at least\n", err)
    assert (status, list(tmp_path.iterdir())) == (2, [source])
    assert run("export", source, "-o", tmp_path / "out", "--max-mb", least[1]).status == 0
    assert export.folder_size(tmp_path / "out") <= float(least[1]) * 1e6


def test_embeddings_that_were_thawed_lose_nothing_more(source, tmp_path, monkeypatch):
    def pieces(folder):
        return thaw(folder, ModelSpec.load(folder)).encoder.get_input_embeddings().weight

    first, second = tmp_path / "first", tmp_path / "second"
    with monkeypatch.context() as patch:  # no limit would have a table as small as this one coded
        patch.setattr(embeddings, "plan_tiers", lambda rows, *_: [Tier(0, rows, span=4)])
        export.export_model(source, first)
    thaw(first, ModelSpec.load(first)).save(source, ModelSpec.load(source))
    monkeypatch.setattr(export, "trace", trace)
    export.export_model(source, second, ancestor=first)
    assert torch.equal(pieces(second), pieces(first))


@pytest.mark.parametrize(("language", "fixed"), [("en", True), ("zh", False)])
def test_scales_are_fixed_only_for_the_language_of_the_sample(source, tmp_path, language, fixed):
    spec = ModelSpec.load(source)
    spec.settings.model_copy(update={"language": language}).save(source)
    export.export_model(source, tmp_path / "out")
    rounders = [
        node for node in ir.load(tmp_path / "out/model.onnx").graph if node.op_type == "QuantizeLinear"
    ]
    assert any(node.inputs[1].is_initializer() for node in rounders) == fixed

    thawed, original = thaw(tmp_path / "out", spec).state_dict(), Network.load(source, spec).state_dict()
    assert all(torch.allclose(thawed[name], weight, atol=0.05) for name, weight in original.items())


def test_a_model_that_answers_differently_is_not_published(run, source, tmp_path):
    spec = ModelSpec.load(source)
    network = Network.load(source, spec)
    network.head.operations.weight.data.neg_()  # the graph was traced before this
    network.save(source, spec)
    status, _, err = run("export", source, "-o", tmp_path / "out")
    assert (status, list(tmp_path.iterdir())) == (2, [source])
    assert "source: in int8 its probabilities move by" in err


def test_bad_folders_are_refused(run, source, tmp_path):
    run("export", source, "-o", tmp_path / "int8")
    for model, output, cause in [
        ("int8", "new", "int8: is an exported model"),
        ("absent", "new", "absent: no such model folder"),
        ("source", "int8", "int8: already exists"),
    ]:
        status, _, err = run("export", tmp_path / model, "-o", tmp_path / output)
        assert (status, err.count("\n")) == (2, 1)
        assert cause in err
    assert not (tmp_path / "new").exists()
