"""One fix can have a part on each of two lines. Every output keeps it whole, and the line ends too."""

import json
from pathlib import Path

import pytest

from gector_d.edits.tags import Tag

LINES = [
    "All of the shops in the old part of the town were closed by the time that we came,",
    "however we stayed there for an hour or two and waited for them to open again.",
]
FIXED = [LINES[0][:-1] + ".", "H" + LINES[1][1:]]


@pytest.fixture(params=[("a.txt", "", "\n"), ("a.txt", "", "\r\n"), ("a.md", "> ", "\r\n")])
def page(request, tree, model):
    name, margin, end = request.param
    model.script = {",": Tag.parse("$REPLACE_."), "however": Tag.parse("$TRANSFORM_CASE_CAPITAL")}
    old, new = ("".join(margin + line + end for line in lines) for lines in (LINES, FIXED))
    tree({name: old})
    return name, old, new, len(margin)


def test_it_is_one_finding(run, page):
    name, old, new, margin = page
    (finding,) = run("correct", name, "--check").out.splitlines()
    assert finding.startswith(f"{name}:1:{margin + len(LINES[0])}:")
    assert f"we came[-,-]{{+.+}} ↵ {old[:margin]}[-however-]{{+However+}} we stayed" in finding
    (annotation,) = run("correct", name, "--format", "github").out.splitlines()
    assert "line=1,endLine=2" in annotation
    (result,) = json.loads(run("correct", name, "--format", "sarif").out)["runs"][0]["results"]
    assert result["message"]["text"].isprintable()
    (fix,) = result["fixes"][0]["artifactChanges"][0]["replacements"]
    (first, second), region = old.splitlines(keepends=True), fix["deletedRegion"]
    assert (region["startLine"], region["endLine"]) == (1, 2)
    assert (
        first[: region["startColumn"] - 1]
        + fix["insertedContent"]["text"]
        + second[region["endColumn"] - 1 :]
        == new
    )


def test_lines_and_patches_give_both_parts(run, page, git):
    name, _, new, _ = page
    assert run("correct", name).out == new
    lines = map(json.loads, run("correct", name, "--format", "jsonl").out.splitlines())
    assert [line["text"] for line in lines] == new.splitlines()
    git("apply", stdin=run("correct", name, "--format", "diff").out)
    assert Path(name).read_bytes().decode() == new


@pytest.mark.parametrize("answer", ["y", "n"])
def test_one_answer_settles_it(run, page, answer):
    name, old, new, _ = page
    assert run("correct", name, "--interactive", stdin=answer.encode()).err.count("Make this edit?") == 1
    assert Path(name).read_bytes().decode() == (new if answer == "y" else old)


def test_a_mark_on_either_line_spares_it(run, page, tree):
    for mark in "shops", "stayed":
        tree({".gector-d.toml": f"ignore-comments = ['{mark}']"})
        assert run("correct", page[0]).out == page[1]


def test_a_baseline_knows_it_on_one_line(run, page, tree):
    name, old, _, margin = page
    run("correct", name, "--write-baseline", "baseline")
    tree({name: old[:margin] + " ".join(LINES)})
    assert [run("correct", name, "--check", *more).status for more in ([], ["--baseline", "baseline"])] == [
        1,
        0,
    ]
