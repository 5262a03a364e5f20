"""The report of scripts/alirector_experiment.py, on outputs whose scores are known."""

import runpy

import pytest
from recipes import ROOT

script = runpy.run_path(str(ROOT / "scripts/alirector_experiment.py"))

SENTENCE = "S 我 再 家 看书\nA 1 2|||S|||在|||REQUIRED|||-NONE-|||0\n\n"
RIGHT, OVERCORRECTED = "我在家看书\n", "他在家看书\n"


@pytest.fixture
def report(tmp_path, capsys):
    """The cells of each row, for systems that overcorrect the given numbers of four sentences."""

    def cells(overcorrections):
        (tmp_path / "test.m2").write_text(SENTENCE * 4, encoding="utf-8")
        (tmp_path / "outputs").mkdir()
        for name, count in overcorrections.items():
            lines = OVERCORRECTED * count + RIGHT * (4 - count)
            (tmp_path / "outputs" / f"{name}.txt").write_text(lines, encoding="utf-8")
        script["Experiment"](tmp_path, tmp_path, "zh", None, [], None, None, False).report()
        rows = (map(str.strip, line.split("|")[1:-1]) for line in capsys.readouterr().out.splitlines())
        return {row[0]: row[1:] for row in map(list, rows) if row}

    return cells


def test_a_row_is_measured_against_plain(report):
    rows = report({"plain": 4, "alirector": 0})
    assert rows["plain"] == ["50.0", "100.0", "55.56", "", "", "4", "0"]
    assert rows["alirector"] == [
        "100.0",
        "100.0",
        "100.00",
        "+44.44 (+44.44 to +44.44)",
        "",
        "0 (-100%)",
        "0",
    ]


def test_each_row_is_compared_with_its_rival(report):
    rivals = {"plain+threshold": 4, "alirector": 0, "plain-longer": 4}
    rows = report(rivals | {"discard-draft": 4, "tau-2": 0, "copy": 0})
    assert {name: rows[name][4] for name in ("alirector", "discard-draft", "tau-2", "copy")} == {
        "alirector": "plain+threshold: +44.44 (+44.44 to +44.44)",
        "discard-draft": "alirector: -44.44 (-44.44 to -44.44)",
        "tau-2": "alirector: +0.00 (+0.00 to +0.00)",
        "copy": "plain-longer: +44.44 (+44.44 to +44.44)",
    }
