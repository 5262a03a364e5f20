"""The reports that GitHub and other services read."""

import json
from pathlib import Path

import pytest


def test_sarif_places_each_finding_in_the_repository(run, tree, git, monkeypatch):
    tree(
        {"docs/a #1.md": "\ufeff🙂 She go home.\r\n\r\nHe is very late.", "docs/b.txt": "Fine.\nIt go up.\n"}
    )
    monkeypatch.chdir("docs")
    status, out, _ = run("correct", ".", "--check", "--format", "sarif")
    (log,) = json.loads(out)["runs"]
    places = [result["locations"][0]["physicalLocation"] for result in log["results"]]
    assert [(place["artifactLocation"]["uri"], *place["region"].values()) for place in places] == [
        ("docs/a%20%231.md", 1, 7, 1, 9),
        ("docs/a%20%231.md", 3, 7, 3, 12),
        ("docs/b.txt", 2, 4, 2, 6),
    ]
    assert {result["ruleId"] for result in log["results"]} < {
        rule["id"] for rule in log["tool"]["driver"]["rules"]
    }
    assert (status, run("correct", ".", "--format", "sarif", "-o", "out").status) == (1, 0)
    assert Path("out").read_text() == out


@pytest.mark.parametrize("text", ["", "Fine.\n"])
def test_sarif_with_no_findings_is_still_a_log(run, tree, text):
    tree({"a.txt": text})
    assert json.loads(run("correct", "a.txt", "--format", "sarif").out)["runs"][0]["results"] == []


def test_no_name_or_text_can_start_a_workflow_command(run, tree):
    tree({"a,b::c\n::error::d%.txt": "She go 100%0A::stop-commands::x\n"})
    (line,) = run("correct", ".", "--format", "github").out.splitlines()
    _, command, message = line.split("::", 2)
    assert command == (
        "warning file=a%2Cb%3A%3Ac%0A%3A%3Aerror%3A%3Ad%25.txt,line=1,endLine=1,col=5,endColumn=6,"
        "title=gector-d (word-form)"
    )
    assert "She [-go-]{+goes+} 100%250A::stop" in message
