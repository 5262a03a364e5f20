"""What the language server finds, where, and at what cost."""

import json
import subprocess
import sys
from threading import Event

import pytest
from lsprotocol import types
from scripted import Scripted

FENCED = "She go home.\n\n```\nHe go home.\n```\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_ranges_count_the_agreed_units_and_the_protocols_lines(start, encoding):
    editor, text = (
        start(encoding=encoding),
        "\ufeffHi.\r\n\r\f🙂 é\u2028 She go 𝒜 home.\n\nHe owns dog, a very big one.",
    )
    editor.open("a.txt", text)
    assert editor.marked("a.txt") == ["go", "dog,", "very "]
    assert editor.choose("a.txt", "Fix all 3") == text.replace("go", "goes").replace("dog", "a dog").replace(
        "very ", ""
    )
    assert [each.code for each in editor.published[editor.uri("a.txt")][0].diagnostics] == [
        "word-form",
        "missing-word",
        "extra-word",
    ]


@pytest.mark.parametrize(
    ("name", "language", "count"),
    [
        ("a.md", "plaintext", 1),
        ("a.txt", "plaintext", 2),
        ("a.txt", "markdown", 1),
        ("letter", "mail", 2),
        ("a.rs", "rust", 0),
        ("a.csv", "csv", 0),
        ("requirements.txt", "plaintext", 0),
        ("untitled:Untitled-1", "markdown", 1),
        ("untitled:Untitled-1", "plaintext", 2),
        ("untitled:Untitled-1", "javascript", 0),
        ("file://", "markdown", 1),
        ("vscode-notebook-cell:/a.ipynb#W0", "markdown", 1),
    ],
)
def test_the_syntax_goes_by_the_name_and_the_language_id(editor, name, language, count):
    editor.open(name, FENCED, language)
    assert editor.marked(name) == ["go"] * count


@pytest.mark.parametrize(
    ("settings", "marked"),
    [
        ("", ["go", "becouse", "go"]),
        ('disable = ["word-form"]', ["becouse"]),
        ("min-confidence = 0.95", []),
        ('words = ["becouse"]', ["go", "go"]),
        ('ignore-comments = ["left"]', ["go", "go"]),
        ('syntax = {"*.txt" = "markdown"}', ["go", "becouse"]),
        ('exclude = ["docs"]', []),
    ],
)
def test_the_nearest_settings_hold_from_the_next_keystroke(editor, tmp_path, settings, marked):
    text = "She go home.\n\nI left becouse of it.\n\n```\nHe go home.\n```\n"
    editor.open("docs/a.txt", text)
    assert len(editor.marked("docs/a.txt")) == 3
    (tmp_path / ".gector-d.toml").write_text(settings)
    editor.change("docs/a.txt", text + "\n")
    assert editor.marked("docs/a.txt") == marked


def test_bad_settings_are_named_until_they_are_mended(editor, tmp_path):
    (tmp_path / ".gector-d.toml").write_text("wrods = []")
    editor.open("a.md", FENCED)
    assert [each.message for each in editor.diagnostics("a.md")] == [
        f"Not checked: {tmp_path / '.gector-d.toml'}: wrods: unknown key"
    ]
    (tmp_path / ".gector-d.toml").unlink()
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([]))
    assert editor.marked("a.md") == ["go"]


def test_only_a_changed_sentence_is_read_again_however_long_the_text(start, monkeypatch):
    monkeypatch.setattr("gector_d.models.repeats._ROOM", 0)
    editor = start(model := Scripted({"go": "$REPLACE_goes"}))
    text = " ".join(f"This is line {number}." for number in range(100))
    editor.open("a.md", text)
    assert editor.marked("a.md") == []
    model.asked.clear()
    editor.change("a.md", text.replace("is line 50", "go"))
    assert editor.marked("a.md") == ["go"]
    assert [tuple(each) for each in model.asked] == [("This", "go", ".")]


def test_a_long_check_makes_way_for_a_keystroke_and_stale_texts_are_never_answered(start):
    entered, released = Event(), Event()

    class Held(Scripted):
        def predict(self, sentences, floor):
            entered.set()
            released.wait(60)
            return super().predict(sentences, floor)

    editor = start(model := Held({"go": "$REPLACE_goes"}))
    editor.open("long.txt", " ".join(f"This is line {number}." for number in range(100)))
    assert entered.wait(60)
    editor.open("a.txt", "She")
    for text in ("She g", "She go", "She go home."):
        editor.change("a.txt", text)
    editor.actions("unopened.txt")  # so the server has had all of that
    released.set()
    assert (editor.marked("a.txt"), editor.marked("long.txt")) == (["go"], [])
    assert [each.version for each in editor.published[editor.uri("a.txt")]] == [4]
    assert [tokens[0] for tokens in model.asked] == ["This"] * 16 + ["She"] + ["This"] * 84


def test_a_closed_document_loses_its_diagnostics(editor):
    editor.open("a.md", FENCED)
    editor.client.text_document_did_close(
        types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(editor.uri("a.md")))
    )
    assert not editor.diagnostics("a.md")


def test_the_command_speaks_on_standard_streams_and_ends_with_its_input(tmp_path):
    opened = {"uri": "untitled:1", "languageId": "markdown", "version": 1, "text": "\ud83d She go to school."}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": opened}},
    ]
    command = [sys.executable, "-m", "gector_d", "lsp", "--stdio"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        for message in messages:
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            server.stdin.flush()
            length, *_ = iter(server.stdout.readline, b"\r\n")
            answer = json.loads(server.stdout.read(int(length.split()[1])))
    assert any(each["message"].endswith("“go” → “goes”") for each in answer["params"]["diagnostics"])
    assert server.returncode == 0
