import re
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gector_d import Edit
from gector_d.workflow.lines import Marked
from gector_d.workflow.output.patch import patch

WHY = "is singular, so the verb takes -s"
TEXTS = [
    "She go home.\r\n\r\nFine.\r\n",
    "\ufeffShe go home.",
    "She go home.\rHe go too.\nFine.",
    "-- a/b\n\n\\ No newline\n\n"
    + ("Fine\f.\n\n" * 3 + "He go\u2028 far.\n\n") * 2
    + "Fine.\n" * 6
    + "It go.\n",
]
NAMES = ["a b.txt", 'say "é".txt', "tab\t.md", "new\nline.txt", "back\\slash.txt", "-中.txt", "end "]


@pytest.fixture
def terminal(monkeypatch, capsysbinary):
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda _: True, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)


def test_check_lists_findings_and_exits_with_1(run, tree):
    long = "One day " * 9 + "she go home" + " at last" * 9 + "."
    tree(
        {
            "a.txt": "\ufeff🙂 She go home.\r\n\r" + long,
            "b.md": "# Hi\n\n> *He* go home.\n",
            "c.txt": "Fine.\n",
        }
    )
    status, out, _ = run("correct", "--check", "a.txt", "b.md", "c.txt", "./a.txt")
    assert (status, out.splitlines()) == (
        1,
        [
            f'a.txt:1:7: "She" {WHY} (word-form): 🙂 She [-go-]{{+goes+}} home.',
            f'a.txt:3:77: "she" {WHY} (word-form): ... One day One day One day she [-go-]{{+goes+}} home'
            " at last at last at last ...",
            f'b.md:3:8: "He" {WHY} (word-form): > *He* [-go-]{{+goes+}} home.',
        ],
    )
    assert run("correct", "--check", "c.txt") == (0, "", "")
    assert run("correct", "--check", stdin=b"She go home.").out.startswith("stdin:1:5: ")


@pytest.mark.parametrize("form", ["text", "findings", "diff", "jsonl"])
def test_only_check_exits_with_1(run, tree, form):
    tree({"a.txt": "She go home.\n"})
    assert run("correct", "a.txt", "--format", form).status == 0
    assert run("correct", "a.txt", "--format", form, "--check").status == 1
    assert run("correct", "a.txt", "--format", form, "--check", "-o", "out").status == 1


def test_a_terminal_gets_colours_unless_they_are_refused(run, terminal, monkeypatch):
    coloured = "She \x1b[31m\x1b[9mgo\x1b[0m\x1b[32m\x1b[4mgoes\x1b[0m home.\n"
    assert run("correct", stdin=b"She go home.\n").out == coloured
    assert run("correct", "--check", stdin=b"She go home.\n").out.endswith(coloured)
    assert run("correct", "--no-color", stdin=b"She go home.\n").out == "She goes home.\n"
    monkeypatch.setenv("NO_COLOR", "1")
    assert run("correct", stdin=b"She go home.\n").out == "She goes home.\n"


@pytest.mark.parametrize("colour", ["--color", "--no-color"])
@pytest.mark.parametrize("form", ["text", "findings", "diff", "jsonl", "m2"])
def test_text_gives_a_terminal_no_commands(run, tree, terminal, form, colour):
    tree({"a\x1b]0;.txt": "She go home \x1b[2J \x9b\x07.\nFine \x1b[2J.\n"})
    out = run("correct", ".", "--format", form, colour).out
    assert "\\u001b" in out
    assert re.sub(r"\x1b\[\d+m|\n", "", out).isprintable()


def test_git_applies_the_patch(run, tree, git):
    files = {f"docs/{number}.txt": text for number, text in enumerate(TEXTS)} | dict.fromkeys(NAMES, TEXTS[0])
    tree(files | {"clean.txt": "Fine.\n"})
    status, out, _ = run("correct", "--format", "diff", "./docs", Path.cwd(), "end ")
    git("apply", stdin=out)
    assert (status, "clean" in out) == (0, False)
    assert {name: Path(name).read_bytes().decode() for name in files} == {
        name: text.replace("go", "goes") for name, text in files.items()
    }


@pytest.mark.parametrize(("path", "folder"), [("a.txt", "."), ("link.txt", "."), ("../b.txt", "..")])
def test_a_patch_made_below_the_root(run, tree, git, monkeypatch, path, folder):
    tree({"docs/a.txt": TEXTS[0], "b.txt": TEXTS[0]})
    monkeypatch.chdir("docs")
    Path("link.txt").symlink_to("a.txt")
    _, out, err = run("correct", "--format", "diff", path)
    git("-C", folder, "apply", stdin=out)
    assert "goes" in Path(path).read_text()
    assert err == (f"apply the patch in {Path(folder).resolve()}\n" if folder != "." else "")


@given(st.lists(st.sampled_from(["a", "a", "a", "x"]), min_size=1, max_size=30), st.sampled_from(["", "y"]))
def test_each_hunk_counts_its_lines(lines, new):
    text = "\n".join(lines)
    edits = [Edit(*match.span(), "x", new, "", 1) for match in re.finditer("x", text)]
    hunks = re.findall(r"@@ -\d+,(\d+) \+\d+,(\d+) @@\n([^@]*)", patch("a", Marked(1, text, edits)))
    for old_size, new_size, rows in hunks:
        signs = [row[0] for row in rows.splitlines()]
        assert int(old_size) - signs.count("-") == int(new_size) - signs.count("+") == signs.count(" ")
    assert sum(rows.count("-x") for *_, rows in hunks) == len(edits)
