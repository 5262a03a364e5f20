import gzip
import io
import os
import sys
from pathlib import Path

import pytest

from gector_d.cli import main

THREE = "She go home.\nHe go out.\nIt go up.\n"


def test_in_place_changes_only_the_words(run, tree):
    text = "\ufeffShe go home.\r\n\r\nCafé.\rHe go out."
    tree({"a.txt": text, "real/b.md": text, "c.txt.gz": gzip.compress(text.encode()), "clean.md": "Fine.\n"})
    Path("link.md").symlink_to("real/b.md")
    Path("a.txt").chmod(0o750)
    clean, names = Path("clean.md").stat(), sorted(Path().rglob("*"))
    status, out, err = run("correct", "--in-place", "link.md", ".", "c.txt.gz")
    assert (status, out, err) == (0, "", "link.md: 2 edits\na.txt: 2 edits\nc.txt.gz: 2 edits\n")
    expected = text.replace("go", "goes").encode()
    assert Path("a.txt").read_bytes() == Path("real/b.md").read_bytes() == expected
    assert gzip.decompress(Path("c.txt.gz").read_bytes()) == expected
    assert (Path("a.txt").stat().st_mode & 0o777, Path("link.md").is_symlink()) == (0o750, True)
    assert (Path("clean.md").stat().st_ino, Path("clean.md").stat().st_mtime_ns) == (
        clean.st_ino,
        clean.st_mtime_ns,
    )
    assert sorted(Path().rglob("*")) == names


def test_a_file_that_changes_meanwhile_is_left(run, tree, model, monkeypatch):
    tree({"a.txt": THREE, "b.txt": THREE})
    predict = model.predict
    monkeypatch.setattr(model, "predict", lambda *given: tree({"a.txt": "Mine."}) or predict(*given))
    status, _, err = run("correct", "--in-place", ".")
    assert (status, "a.txt: changed while it was being corrected" in err) == (2, True)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "a.txt": "Mine.",
        "b.txt": THREE.replace("go", "goes"),
    }


def test_a_read_only_file_is_left(run, tree, monkeypatch):
    tree({"a.txt": THREE})
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # root may write to anything
    status, _, err = run("correct", "--in-place", "a.txt")
    assert (status, "it is read-only" in err, Path("a.txt").read_text()) == (2, True, THREE)


def test_a_bad_file_stops_all_rewriting(run, tree):
    tree({"a.txt": THREE, "b.txt": b"\xff"})
    assert run("correct", "--in-place", "a.txt", "b.txt").status == 2
    assert Path("a.txt").read_text() == THREE


def accepted(*names):
    return "".join(
        "y" if "goes" in line else "n" for name in names for line in Path(name).read_text().splitlines()
    )


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("y,n,Yes ,no,what,,y,n", "ynynyn"),
        ("n,a,y,s", "nyyynn"),
        ("y,q,y,y", "ynnnnn"),
        ("s,n,y", "nnnnyn"),
    ],
)
def test_interactive(run, tree, answers, expected):
    tree({"a.txt": THREE, "b.md": THREE})
    status, out, err = run("correct", "--interactive", ".", stdin=answers.replace(",", "\r\n").encode())
    assert (status, out, accepted("a.txt", "b.md")) == (0, "", expected)
    assert "a.txt:1:5: " in err


def test_interactive_can_write_a_copy(run, tree):
    tree({"a.txt": THREE})
    assert run("correct", "--interactive", "a.txt", "-o", "b.txt", stdin=b"n\ny\nq\n").status == 0
    assert accepted("a.txt", "b.txt") == "nnnnyn"


def test_ctrl_c_keeps_the_accepted_edits(tree, monkeypatch):
    class Keyboard(io.BytesIO):
        def readline(self):
            if line := super().readline():
                return line
            raise KeyboardInterrupt

    tree({"a.txt": THREE, "b.txt": THREE})
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Keyboard(b"y\nn\n")))
    with pytest.raises(SystemExit) as exit:
        main(["correct", "--interactive", "."])
    assert (exit.value.code, accepted("a.txt", "b.txt")) == (130, "ynnnnn")


def test_a_stop_says_which_files_were_changed(run, tree, monkeypatch):
    def replace(scratch, final):
        if final.name == "b.txt":
            raise KeyboardInterrupt
        scratch.rename(final)

    tree({"a.txt": THREE, "b.txt": THREE})
    monkeypatch.setattr(Path, "replace", replace)
    status, _, err = run("correct", "--in-place", ".")
    assert (status, accepted("a.txt", "b.txt"), len(list(Path().iterdir()))) == (130, "yyynnn", 2)
    assert err.startswith("a.txt: 3 edits\nstopped part-way")
