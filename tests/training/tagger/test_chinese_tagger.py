import json

from recipes import ROOT

DEV = ROOT / "data/zh/dev.tsv"


def test_the_quick_recipe_is_trained_tuned_and_scored(run, tmp_path):
    model, output = tmp_path / "model", tmp_path / "output.txt"
    assert run("train", ROOT / "configs/chinese-quick.toml", "-o", model).status == 0
    assert "tags or cherrant" in run("tune", model, "--dev", DEV, "--metric", "m2").err
    assert run("tune", model, "--dev", DEV, "--metric", "cherrant").status == 0
    sources = b"".join(line.split(b"\t")[0] + b"\n" for line in DEV.read_bytes().splitlines())
    assert run("correct", "--model", model, "-o", output, stdin=sources).status == 0
    assert json.loads(run("score", output, "--ref", DEV, "--metric", "cherrant", "--json").out)["f05"] > 70
