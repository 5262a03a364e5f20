import os
import zlib
from pathlib import Path

import pytest

FILES = {
    "docs/a.md": "# Secret plan\n\nShe go home.\n",
    "docs/b.txt": "Fine.\nHe go out.\n",
    "docs/c.md": "Fine.",
}


@pytest.fixture
def asks(run, tree, model):
    """Whether a command needs the model."""
    tree(FILES)

    def asks(*arguments):
        model.asked.clear()
        result = run("correct", *arguments)
        asked = bool(model.asked)
        assert result == run("correct", *arguments, "--no-cache")
        return asked

    return asks


def entries():
    return sorted(Path(os.environ["GECTOR_D_CACHE_DIR"]).rglob("*.edits"))


@pytest.mark.parametrize("form", ["findings", "diff", "sarif", "github", "jsonl", "text"])
def test_a_second_check_needs_no_model(asks, form):
    assert [asks("docs", "--check", "--format", form) for _ in range(2)] == [True, False]


def test_only_a_changed_file_is_corrected_again(run, tree, asks, model):
    asks("docs")
    tree({"docs/a.md": "It go up.", "docs/copy.txt": FILES["docs/b.txt"]})
    model.asked.clear()
    assert len(run("correct", "docs").out.splitlines()) == 3
    assert {tokens[0] for tokens in model.asked} == {"It"}


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        ({".gector-d.toml": "words = ['go']"}, ""),
        ({"model/gector-d.json": "{'checksums': 2}"}, ""),
        ({}, "--disable word-form"),
        ({}, "--keep-bias 0.1"),
        ({}, "--syntax text"),
    ],
)
def test_anything_that_may_change_the_edits_is_in_the_key(tree, asks, files, flags):
    tree({"model/gector-d.json": "{'checksums': 1}"})
    asks("docs", "--model", "model")
    tree(files)
    assert asks("docs", "--model", "model", *flags.split())


@pytest.mark.parametrize(
    "arguments",
    ["docs/a.md", "docs/a.md --check", "docs --no-cache", "docs --format text", "docs --in-place"],
)
def test_nothing_is_kept_unless_a_folder_is_checked(run, tree, arguments):
    tree(FILES)
    assert run("correct", *arguments.split()).status < 2
    assert not os.listdir(os.environ["GECTOR_D_CACHE_DIR"])  # noqa: PTH208


def test_entries_are_private_and_hold_only_edits(asks):
    asks("docs/a.md", "--cache")
    (entry,) = entries()
    assert (entry.stat().st_mode & 0o077, entry.parent.stat().st_mode & 0o077) == (0, 0)
    held = zlib.decompress(entry.read_bytes()).decode()
    assert "goes" in held and not any(word in held for word in ("Secret", "home", "a.md"))


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1] + bytes([data[-1] ^ 1])])
def test_a_damaged_cache_is_rebuilt(asks, damage):
    asks("docs")
    for entry in entries():
        entry.write_bytes(damage(entry.read_bytes()))
    assert [asks("docs"), asks("docs")] == [True, False]


def test_a_cache_that_cannot_be_written_stops_nothing(run, tree):
    tree(FILES)
    status, out, err = run("correct", "docs", "--check", "--cache-dir", "docs/a.md")
    assert (status, len(out.splitlines()), err.count("no cache is kept")) == (1, 2, 1)


def test_old_entries_go_and_the_size_is_bounded(tree, asks, monkeypatch):
    asks("docs")
    os.utime(old := entries()[0], (0, 0))
    tree({"other/a.md": "One."})
    asks("other")
    assert (old.exists(), len(entries())) == (False, 3)
    monkeypatch.setattr("gector_d.workflow.cache.MOST_BYTES", 5000)
    tree({"other/a.md": "Two."})
    assert ([asks("other"), asks("other")], len(entries())) == ([True, False], 1)
