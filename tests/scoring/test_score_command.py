import json

import pytest

SOURCE = ["She go to school every day .", "I have two cat at home ."]
OUTPUT = ["She goes to school every day .", "I have two cat at home ."]
TARGET = ["She goes to school every day .", "I have two cats at home ."]


@pytest.fixture(autouse=True)
def files(write, write_m2, tmp_path, monkeypatch):
    write_m2([SOURCE[0], "1 2|R:VERB:SVA|goes|0"], [SOURCE[1], "3 4|R:NOUN:NUM|cats|0"])
    for name, lines in {
        "source": SOURCE,
        "output": OUTPUT,
        "target": TARGET,
        "swapped": OUTPUT[::-1],
    }.items():
        write(name, *lines)
    write("raw", *(line.replace(" .", ".") for line in OUTPUT))
    write("empty")
    monkeypatch.chdir(tmp_path)


def test_json_from_standard_input(run):
    result = run(
        "score", "-", "--ref", "gold.m2", "--metric", "m2", "--json", stdin="\r\n".join(OUTPUT).encode()
    )
    fields = json.loads(result.out)
    assert fields.pop("signature").startswith("m2|")
    assert fields == {
        "tp": 1,
        "fp": 0,
        "fn": 1,
        "precision": 100,
        "recall": 50,
        "f05": pytest.approx(250 / 3),
    }


def test_errant_prints_a_table_by_type(run, annotator):
    *table, signature = run("score", "output", "--ref", "gold.m2").out.splitlines()
    assert table == [
        "                TP      FP      FN       P       R    F0.5",
        "R:NOUN:NUM       0       0       1  100.00    0.00    0.00",
        "R:VERB:SVA       1       0       0  100.00  100.00  100.00",
        "Total            1       0       1  100.00   50.00   83.33",
    ]
    assert signature.startswith("errant|")
    assert "R:NOUN" not in run("score", "output", "--ref", "gold.m2", "--no-by-type").out
    assert (
        json.loads(run("score", "output", "--ref", "gold.m2", "--json").out)["by_type"]["R:NOUN:NUM"]["fn"]
        == 1
    )


def test_gleu(run):
    arguments = ["score", "target", "--metric", "gleu", "--source", "source", *["--ref", "target"] * 2]
    assert run(*arguments).out.split()[:3] == ["GLEU", "Total", "100.00"]
    fields = json.loads(run(*arguments, "--json").out)
    assert fields["gleu"] == 100
    assert "|refs:2|" in fields["signature"]


def test_baseline(run):
    arguments = [
        "score",
        "target",
        "--ref",
        "gold.m2",
        "--metric",
        "m2",
        "--baseline",
        "source",
        "--samples",
        99,
    ]
    assert "Difference +100.00, 95% interval +100.00 to +100.00, p = 0.01 (99 samples" in run(*arguments).out
    fields = json.loads(run(*arguments, "--json").out)
    assert (fields["f05"], fields["baseline"]["f05"], fields["interval"]) == (100, 0, [100, 100])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing --ref gold.m2 --metric m2", "missing: No such file"),
        ("empty --ref gold.m2 --metric m2", "empty: has 0 lines, but there are 2 source sentences"),
        ("swapped --ref gold.m2 --metric m2", "swapped:1: looks like source sentence 2"),
        ("raw --ref gold.m2 --metric m2", "raw:1: not tokenised like the source, which would split 'day.'"),
        ("output --ref gold.m2 --metric m2 --baseline raw", "raw:1: not tokenised"),
        ("output --ref target --metric m2", "target:1: not M2"),
        ("output --ref empty --metric errant", "empty: holds no sentences"),
        ("output --ref gold.m2 --ref gold.m2 --metric m2", "must be the only reference"),
        ("output --ref gold.m2 --metric m2 --source output", "output:1: differs from the source sentence"),
        ("output --ref target --metric gleu", "--source"),
        ("output --ref target --metric gleu --source empty", "empty: holds no sentences"),
        ("output --ref gold.m2 --metric bleu", "unknown metric 'bleu'; choose from errant, m2, gleu"),
    ],
)
def test_bad_input(run, arguments, message):
    result = run("score", *arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_the_check_can_be_turned_off(run):
    result = run("score", "raw", "--ref", "gold.m2", "--metric", "m2", "--no-check", "--json")
    assert json.loads(result.out)["fp"] == 2


def test_errant_counts_overcorrections_and_undercorrections(run, write, annotator):
    write("bold", "She goes to the school every day .", SOURCE[1])
    fields = json.loads(run("score", "bold", "--ref", "gold.m2", "--json").out)
    assert (fields["overcorrections"], fields["undercorrections"]) == (1, 1)
    assert fields["by_type"]["M:DET"]["overcorrections"] == 1
