import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from gector_d.errors import InputError
from gector_d.scoring import compare, compare_systems, load_scorer
from gector_d.scoring.edit_scorer import Outcome

SIZE = 20
REFERENCES = "--source", "source", "--ref", "target", "--metric", "m2", "--samples", 50


def output(right, wrong=0):
    verbs = ["goes"] * right + ["went"] * wrong + ["go"] * SIZE
    return [f"she {verbs[n]} to <script> room {n} every day" for n in range(SIZE)]


@pytest.fixture(autouse=True)
def scorer(write, tmp_path, monkeypatch):
    for name, lines in {"source": (0,), "target": (SIZE,), "old": (5, 5), "new": (15, 1)}.items():
        write(name, *output(*lines))
    monkeypatch.chdir(tmp_path)
    return load_scorer("m2", "target", source="source")


def test_each_row_agrees_with_a_comparison_of_two(scorer):
    old, new, target = compare_systems(scorer, ["old", "new", Path("target")], samples=50, seed=3).systems
    assert (old.name, old.comparison, old.shares()[:2]) == ("old", None, (50, 25))
    assert new.comparison == compare(scorer, "new", "old", samples=50, seed=3)
    assert new.interval[0] < new.value < new.interval[1]
    assert target.interval == (100, 100)


def test_the_runs_of_a_system_are_averaged(scorer):
    standings = compare_systems(scorer, {"plain": "old", "ours": ["new", output(SIZE)]}, samples=10)
    ours = json.loads(json.dumps(standings.as_dict()))["systems"][1]
    assert (ours["recall"], [run["tp"] for run in ours["runs"]]) == (87.5, [15, 20])


def test_every_format_has_the_same_figures(run):
    shown = {
        form: run("score", "old", "new", *REFERENCES, "--format", form).out
        for form in ("text", "markdown", "latex", "json")
    }
    new = json.loads(shown.pop("json"))["systems"][1]
    expected = [
        new["precision"],
        new["recall"],
        new["f05"],
        *new["score_interval"],
        new["difference"],
        *new["interval"],
    ]
    for text in shown.values():
        (row,) = (line for line in text.splitlines() if "new" in line)
        assert re.findall(r"[\d.]+", row) == [*(f"{each:.2f}" for each in expected), "0.0196"]
    assert (
        run("score", "new", "target", "--baseline", "old", *REFERENCES).out.splitlines()[1].startswith("old ")
    )


def test_names_stay_text(scorer):
    name = "[a|b]_c_ <i>&amp; 5% \\x"
    standings = compare_systems(scorer, {name: "old", "two\nlines": "new"}, samples=10)
    page = html.fromstring(MarkdownIt().enable("table").render(standings.markdown()))
    assert page.xpath("//tbody/tr/td[1]/text()") == [name, "two\ufffdlines"]
    assert (
        r"{[}a\textbar{}b]\_c\_ \textless{}i\textgreater{}\&amp; 5\% \textbackslash{}x &" in standings.latex()
    )


def test_f05_by_type(annotator):
    scorer = load_scorer("errant", ["She goes home ."], source=["She go home ."])
    standings = compare_systems(scorer, {"a": [["She goes home ."]], "b": [["She go the home ."]]}, samples=5)
    assert [line.split() for line in standings.text(by_type=True).split("\n\n")[1].splitlines()] == [
        ["F0.5", "a", "b"],
        ["M:DET", "0.00"],
        ["R:VERB:SVA", "100.00", "0.00"],
    ]


def test_the_page_lists_the_edits_and_the_differences(run):
    assert (
        run("score", "old", "new", *REFERENCES, "--name", "A", "--name", "<b>B", "--html", "page").status == 0
    )
    page = html.parse("page")
    differences, old, _ = page.xpath("//section")
    assert differences.xpath(".//summary/text()") == [
        "<b>B does better: 10",
        "A does better: 1",
        "Neither does better: 0",
    ]
    assert "replacement: 5 right, 5 wrong, 15 missed" in old.text_content()
    wrong = old.xpath(".//details[summary/span='wrong']/ol/li")
    assert [item.get("value") for item in wrong] == ["6", "7", "8", "9", "10"]
    assert wrong[0].text_content() == "she gowent to <script> room 5 every day"
    assert page.xpath("/html/body/figure//circle/title/text()")[0] == "A: precision 50.00, recall 25.00"
    assert not page.xpath("//script | //@src | //@href")


@pytest.mark.parametrize("metric", ["m2", "tags"])
@given(*[st.lists(st.sampled_from(["a", "b", "c", "ab"]), min_size=1, max_size=7)] * 3)
def test_the_listed_edits_make_the_output(metric, source, target, hypothesis):
    ((matches,),) = load_scorer(metric, [target], source=[source]).statistics([hypothesis])
    tokens = [[token] for token in source] + [[]]
    made = [edit for edit in matches.edits if edit.outcome is not Outcome.MISSED]
    for start, end, text, *_ in sorted(made, key=lambda edit: (-edit.start, -edit.end)):
        tokens[start:end] = [[]] * (end - start)
        tokens[start] = text.split() + tokens[start]
    assert [token for run in tokens for token in run] == hypothesis


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--name", "A"], "there are 2 systems"),
        (["--html", "new"], "new: is also an input"),
        (["--html", "page", "--metric", "gleu"], "gleu counts no edits"),
        (["--json", "--format", "latex"], "--json: cannot be used with --format latex"),
    ],
)
def test_bad_options(run, arguments, message):
    result = run("score", "old", "new", *REFERENCES, *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


@pytest.mark.parametrize("systems", [[], [output(1)], {"a": []}])
def test_bad_systems(scorer, systems):
    with pytest.raises(InputError):
        compare_systems(scorer, systems)
