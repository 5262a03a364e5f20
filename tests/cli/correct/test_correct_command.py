import json
import subprocess
import sys
from pathlib import Path

import pytest
from scripted import Scripted

from gector_d import Edit

# The command with a scripted model, in a process of its own.
PROGRAM = f"""
import sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
import gector_d.corrector, gector_d.cli, scripted
gector_d.models.loading.load_tagger = lambda *_: scripted.Scripted({{"go": "$REPLACE_goes"}})
gector_d.cli.main(["correct", *sys.argv[1:]])
"""


@pytest.fixture
def scripted(monkeypatch):
    monkeypatch.setattr("gector_d.models.loading.load_tagger", lambda *_: Scripted({"go": "$REPLACE_goes"}))


@pytest.fixture
def file(tmp_path):
    def file(name, content):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return file


def start(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", PROGRAM, *arguments], **pipes)


@pytest.mark.parametrize("text", ["", "\ufeffShe go.  OK\r\n\r\n\tHe go.\rIt go", "She go.\n\n"])
def test_all_else_is_kept(run, scripted, file, tmp_path, text):
    expected = text.replace("go", "goes")
    assert run("correct", stdin=text.encode()) == (0, expected, "")
    assert run("correct", file("in.txt", text.encode()), "-o", tmp_path / "out.txt") == (0, "", "")
    assert (tmp_path / "out.txt").read_bytes() == expected.encode()


def test_files_are_not_run_together(run, scripted, file):
    assert run("correct", file("a", b"She go."), file("b", b"He go.")).out == "She goes.\nHe goes."


def test_jsonl_has_an_object_for_each_line(run, scripted):
    out = run("correct", "--format", "jsonl", stdin="\ufeff🙂 go\r\n\n".encode()).out
    edit = {
        "start": 2,
        "end": 4,
        "original": "go",
        "replacement": "goes",
        "tag": "$REPLACE_goes",
        "confidence": 0.9,
        "kind": "word-form",
        "explanation": Edit(2, 4, "go", "goes", "$REPLACE_goes", 0.9).explanation,
    }
    assert list(map(json.loads, out.splitlines())) == [
        {"text": "🙂 goes", "edits": [edit]},
        {"text": "", "edits": []},
    ]


def test_tokenized(run, scripted):
    assert run("correct", "--tokenized", stdin=b"She go ,  go.\n\n").out == "She goes ,  go.\n\n"


def test_word_list(run, scripted, file):
    assert run("correct", "--words", file("words", b"\xef\xbb\xbfGo\r\n"), stdin=b"She go.").out == "She go."


@pytest.mark.parametrize("to_file", [False, True])
@pytest.mark.parametrize(("name", "cause"), [("missing", ": No such file"), ("latin", ":2: not UTF-8")])
def test_a_bad_file_is_refused_before_any_output(run, scripted, file, tmp_path, name, cause, to_file):
    good, latin = file("good", b"She go.\n"), file("latin", b"ok\ncaf\xe9\n")
    status, out, err = run("correct", good, tmp_path / name, "-o", tmp_path / "out" if to_file else "-")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"{tmp_path / name}{cause}" in err
    assert set(tmp_path.iterdir()) == {good, latin}


def test_bad_standard_input_leaves_the_old_output(run, scripted, file):
    old = file("out", b"old")
    status, _, err = run("correct", "-o", old, stdin=b"She go.\n" * 1500 + b"\xff\n")
    assert (status, old.read_bytes()) == (2, b"old")
    assert "standard input:1501: not UTF-8" in err


def test_the_input_is_not_overwritten(run, scripted, file):
    path = file("in", b"She go.")
    assert run("correct", path, "-o", path).status == 2
    assert path.read_bytes() == b"She go."


def test_a_missing_model_is_named(run, tmp_path):
    status, _, err = run("correct", "--model", tmp_path / "absent", stdin=b"She go.")
    assert status == 2
    assert str(tmp_path / "absent") in err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot poll a pipe")
def test_a_pipe_is_answered_line_by_line_until_it_closes():
    with start() as process:
        for subject in (b"She", b"He"):
            process.stdin.write(subject + b" go.\n")
            process.stdin.flush()
            assert process.stdout.readline() == subject + b" goes.\n"
        process.stdout.close()
        process.stdin.write(b"It go.\n")
        process.stdin.close()
        assert (process.wait(), process.stderr.read()) == (0, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot poll a pipe")
def test_an_open_pipe_keeps_a_wrapped_sentence_whole_and_answers_an_unfinished_one():
    with start("--trace") as process:
        process.stdin.write(b"The child next to the\nschool go to the\ngarden.\nShe go and\n")
        process.stdin.flush()
        answers = [process.stdout.readline() for _ in range(4)]
        assert answers[1::2] == [b"school goes to the\n", b"She goes and\n"]
        process.stdin.close()
        assert b"result:  The child next to the school goes to the garden ." in process.stderr.read()
