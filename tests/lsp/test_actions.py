"""Quick fixes, the word list and ignoring."""

import re

import pytest

TEXT = "She go home becouse he owns dog.\n"
SHARED = '\ufeff[tool.gector-d]  # ours\r\nwords = [\r\n  "Zod",\r\n]\r\n\r\n[tool.b]\r\n'


def test_a_finding_has_its_own_actions(editor):
    editor.open("a.md", TEXT)
    where = editor.diagnostics("a.md")[1].range
    assert [each.title for each in editor.actions("a.md", where)] == [
        "Fix: “becouse” → “because”",
        "Add “becouse” to the word list",
        "Ignore here, by a comment above the paragraph",
        "Ignore here, until the file is closed",
        "Fix all 3 in this file",
    ]
    assert [each.kind for each in editor.actions("a.md", where, ["source.fixAll"])] == [
        "source.fixAll.gector-d"
    ]
    assert not editor.actions("a.md", where, ["refactor"])
    assert editor.choose("a.md", "Fix: “dog.”") == TEXT.replace("dog", "a dog")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {".gector-d.toml": 'words = ["becouse"]\n'}),
        (
            {"pyproject.toml": '[project]\nname = "a"\n'},
            {".gector-d.toml": 'words = ["becouse"]\n'},
        ),
        (
            {"pyproject.toml": SHARED},
            {"pyproject.toml": SHARED.replace('"Zod",', '"Zod",\r\n  "becouse",')},
        ),
        (
            {".gector-d.toml": '[syntax]\n"*.in" = "text"\n'},
            {".gector-d.toml": 'words = ["becouse"]\n\n[syntax]\n"*.in" = "text"\n'},
        ),
        (
            {".gector-d.toml": 'words-file = "words.txt"', "words.txt": "Zod\r\nVite"},
            {"words.txt": "Zod\r\nVite\r\nbecouse\r\n"},
        ),
    ],
)
def test_a_word_goes_where_the_project_keeps_its_words(editor, tmp_path, before, after):
    for name, content in before.items():
        (tmp_path / name).write_bytes(content.encode())
    editor.open("docs/a.md", TEXT)
    editor.open("b.txt", "I left becouse of it.")
    editor.choose("docs/a.md", "Add “becouse”")
    assert {path.name: path.read_bytes().decode() for path in tmp_path.iterdir()} == before | after
    assert (editor.marked("docs/a.md"), editor.marked("b.txt")) == (["go", "dog."], [])


def test_an_ignored_finding_stays_away_as_the_text_moves(editor):
    editor.open("a.txt", "She go home now.\n\nWe go home.\n")
    stale = editor.actions("a.txt")[-2].command
    text = editor.choose("a.txt", "Ignore here")
    editor.change("a.txt", f"Hello.\n\n{text}")
    editor.execute(stale)
    assert [each.range.start.line for each in editor.diagnostics("a.txt")] == [4]
    assert editor.messages == ["The text has changed; choose the action again."]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.md",
            "Hi.\r\n\r\n<!-- gector-d: ignore-next -->\r\nIt rains, and\r\nshe go home.\r\n\r\nWe go.\r\n",
        ),
        ("a.md", "- Hi.\n- <!-- gector-d: ignore-next -->\n  She go home.\n- We go home.\n"),
        ("a.md", "> <!-- gector-d: ignore-next -->\n> She go home.\n\nWe go.\n"),
        ("a.md", "<!-- gector-d: ignore-next -->\n# She go home\n\nWe go.\n"),
        ("a.md", "<!-- gector-d: ignore-next -->\n| A | B |\n|---|---|\n| She go home | b |\n\nWe go.\n"),
        ("a.mdx", "{/* gector-d: ignore-next */}\nShe go home.\n\nWe go.\n"),
        ("a.qmd", "<!-- gector-d: ignore-next -->\nShe go home.\n\nWe go.\n"),
        ("a.rst", ".. note::\n\n   .. gector-d: ignore-next\n\n   She go home.\n\nWe go.\n"),
        ("a.tex", "Hi.\n\n% gector-d: ignore-next\nIt rains, and\nshe go home.\n\nWe go.\n"),
        ("a.html", "<ul>\n  <!-- gector-d: ignore-next -->\n  <li>She go home.</li>\n</ul><p>We go.</p>"),
        ("a.py", 'def f():\n    # gector-d: ignore-next\n    """She go home."""\n\n\n# We go home.\n'),
        ("COMMIT_EDITMSG", "Add it\n\n# gector-d: ignore-next\nShe go home.\n\nWe go.\n"),
    ],
)
def test_an_ignore_comment_spares_its_block_and_no_other(editor, name, text):
    editor.open(name, re.sub(r"(<!--|%|\.\.|#|\{/\*) gector-d: ignore-next.*\n[\s>]*", "", text))
    assert editor.marked(name) == ["go", "go"]
    assert editor.choose(name, "Ignore here, by a comment") == text
    assert editor.marked(name) == ["go"]
