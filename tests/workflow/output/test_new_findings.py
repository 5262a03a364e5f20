"""`--baseline` and `--changed-since`."""

import textwrap
from pathlib import Path

import pytest

OLD = "When the long day ends she go home to her dog and sleeps. At dawn he go out with the cart again."


def places(result):
    return [":".join(line.split(":")[:2]) for line in result.out.splitlines()]


@pytest.fixture
def baseline(run, tree):
    def baseline(before, after):
        tree(before)
        assert run("correct", ".", "--check", "--write-baseline", "known.txt").status == 0
        for name in before:
            Path(name).unlink()
        tree(after)
        result = run("correct", ".", "--check", "--baseline", "known.txt")
        assert result.status == bool(result.out)
        return places(result)

    return baseline


@pytest.mark.parametrize(("name", "margin"), [("a.md", ""), ("a.md", "> "), ("a.txt", "")])
def test_a_baseline_survives_any_wrapping(run, tree, baseline, name, margin):
    assert baseline({name: OLD}, {name: OLD}) == []
    for width in range(20, 70, 3):
        lines = textwrap.wrap(OLD, width, initial_indent=margin, subsequent_indent=margin)
        tree({name: "A new opening.\r\n\r\n" + "\r\n".join(lines)})
        assert run("correct", name, "--check", "--baseline", "known.txt") == (0, "", "")


@pytest.mark.parametrize(
    ("before", "after", "new"),
    [
        ("- she go home\n- one\n- two\n", "- two\n- she go home\n- one\n", []),
        ("Now she go home at six.", "Now she go back home.", []),
        ("She go home.", "She go out.\n\nShe go home.", ["a.md:1"]),
        ("She go home.", "She go home.\n\nShe go home.", ["a.md:3"]),
        ("She go home.", "She goes home.\n\nHe go out.", ["a.md:3"]),
        ("She go home.", "She go home very late.", ["a.md:1"]),
        ("Fine.", "She go home.", ["a.md:1"]),
    ],
)
def test_only_new_findings_are_reported(baseline, before, after, new):
    assert baseline({"a.md": before}, {"a.md": after}) == new


def test_a_baseline_follows_a_renamed_file_but_not_a_copy(baseline):
    assert baseline({"a.md": OLD}, {"b.md": OLD}) == []
    assert baseline({"b.md": OLD}, {"b.md": OLD, "c.md": OLD}) == ["c.md:1"] * 2


def test_a_baseline_holds_from_any_folder_and_for_edits_in_place(run, tree, monkeypatch):
    tree({"docs/a.txt": "She go home.\n"})
    assert run("correct", "docs", "--write-baseline", "known") == (0, "", "known: 1 finding\n")
    tree({"docs/a.txt": "He go out.\nShe go home.\n"})
    monkeypatch.chdir("docs")
    assert run("correct", "a.txt", "--baseline", "../known", "--in-place").status == 0
    assert Path("a.txt").read_text() == "He goes out.\nShe go home.\n"


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", "[]", '{"file": "a"}', '{"file": 1}'])
def test_a_bad_baseline_is_refused(run, tree, text):
    tree({"a.txt": OLD, "known": f"\ufeff\r\n{text}"})
    assert run("correct", "a.txt", "--baseline", "known")[::2] == (
        2,
        "gector-d: known:2: not a baseline; make one with --write-baseline\n",
    )


@pytest.fixture
def commit(git, tree):
    def commit(files):
        tree(files)
        git("add", ".")
        git("-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m", "Write")

    return commit


def test_changed_since_gives_the_lines_of_this_branch(run, tree, git, commit, monkeypatch):
    old, odd = "".join(f"She go to room {number}.\n\n" for number in range(9)), 'docs/é "a".md'
    commit({"docs/same.md": old, "docs/moved.md": old + "Moved.\n", odd: old, "docs/b c.txt": old})
    git("switch", "-c", "trunk")
    commit({"docs/same.md": "Rewritten.\n"})
    git("switch", "-c", "work", "HEAD~")
    assert run("correct", "--check", "--changed-since", "trunk") == (0, "", "")
    git("mv", "docs/moved.md", "docs/renamed.md")
    commit({odd: "++ He go out.\n\n" + old, "docs/old-mac.txt": "Fine.\rHe go out.\r"})
    tree({"docs/b c.txt": old.replace("3", "x").replace("\n", "\r\n"), "docs/new.md": "He go out."})
    git("config", "diff.relative", "true")
    monkeypatch.chdir("docs")
    result = run("correct", "--check", "--changed-since", "trunk")
    assert (result.status, places(result)) == (1, ["b c.txt:7", "new.md:1", "old-mac.txt:2", 'é "a".md:1'])


def test_a_file_that_git_takes_for_binary_is_changed_all_through(run, tree, commit):
    commit({".gitattributes": "*.md binary", "a.md": "She go home.\n", "b.md": "She go home.\n"})
    tree({"a.md": "She go home.\n\nFine.\n"})
    assert places(run("correct", "--changed-since", "HEAD")) == ["a.md:1"]


@pytest.mark.parametrize("reference", ["nowhere", "--output=x", ""])
def test_an_unknown_commit_is_refused(run, commit, reference):
    commit({"a.md": OLD})
    status, _, err = run("correct", ".", f"--changed-since={reference}")
    assert (status, f"{reference}: no such commit" in err) == (2, True)


def test_changed_since_needs_a_repository(run, tree):
    tree({"a.md": OLD})
    assert "needs files in a git repository" in run("correct", "--changed-since", "main").err
