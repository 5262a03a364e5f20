from pathlib import Path

import pytest

from gector_d.workflow.settings import read_words

TEXT = "She go very far.\n"


@pytest.mark.parametrize(
    ("table", "flags", "expected"),
    [
        ("", "", "She goes far."),
        ("words = ['GO']", "", "She go far."),
        ("words-file = 'words.list'", "", "She goes very far."),
        ("words = ['go']", "--words ../words.list", "She go very far."),
        ("words = ['go']", "--isolated", "She goes far."),
        ("words = ['go']", "--tokenized", "She goes far."),
        ("words = ['go']", "--config ../other.toml", "She goes very far."),
        ("disable = ['word-form']", "", "She go far."),
        ("disable = ['word-form']", "--disable extra-word", "She go very far."),
        ("min-confidence = 0.95", "", "She go very far."),
        ("min-confidence = 0.95", "--min-confidence 0", "She goes far."),
        ("ignore-comments = ['far.']", "", "She go very far."),
    ],
)
def test_settings_and_flags(run, tree, monkeypatch, table, flags, expected):
    tree(
        {
            "pyproject.toml": f"\ufeff[tool.gector-d]\r\n{table}\r\n",
            "words.list": "very\n",
            "docs/a.txt": TEXT,
        }
    )
    tree({"other.toml": "tool.gector-d.words = ['very']", "docs/pyproject.toml": "not [ours"})
    monkeypatch.chdir("docs")
    assert run("correct", "a.txt", *flags.split()) == (0, expected + "\n", "")
    assert run("correct", *flags.split(), stdin=TEXT.encode()).out == expected + "\n"


def test_markdown_comments_can_be_reworded(run, tree):
    text = "<!-- vale off -->\n\nShe go home.\n\n<!-- gector-d: on -->\n\nHe go home.\n"
    tree({"pyproject.toml": "tool.gector-d.markdown-comments = {off = 'vale off'}", "a.md": text})
    assert run("correct", "a.md").out == text.replace("He go", "He goes")


def test_each_file_takes_the_nearest_table(run, tree):
    tree({"a/pyproject.toml": "tool.gector-d.words = ['go']", "a/b/pyproject.toml": "[tool.gector-d]"})
    tree(dict.fromkeys(["a/a.txt", "a/b/b.txt", "a/c/c.txt"], TEXT))
    assert run("correct", "a", "--format", "text").out == "She go far.\nShe goes far.\nShe go far.\n"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (".", "a.md docs/b.log docs/c.md"),
        ("docs --exclude *.md", "docs/b.log"),
        ("docs --include *.notes", "docs/b.log docs/c.md docs/d.notes"),
        ("docs/old/e.md a.md", "docs/old/e.md a.md"),
        ("docs/old/e.md a.md --force-exclude", "a.md"),
        ("docs/old/e.md --force-exclude", ""),
    ],
)
def test_include_and_exclude(run, tree, arguments, expected):
    tree({"pyproject.toml": "[tool.gector-d]\ninclude = ['*.log']\nexclude = ['docs/old']"})
    tree(dict.fromkeys(["a.md", "docs/b.log", "docs/c.md", "docs/d.notes", "docs/old/e.md"], "She go home."))
    status, out, err = run("correct", "--check", *arguments.split())
    assert [line.split(":")[0] for line in out.splitlines()] == expected.split()
    assert (status, err) == (bool(expected), "")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("min_confidence = 0.5", "[tool.gector-d]: min_confidence: unknown key"),
        ("min-confidence = 50", "min-confidence: Input should be less than or equal to 1"),
        ("words = 'Zod'", "words: "),
        ("disable = ['typos']", "disable.0: Input should be 'punctuation'"),
        ("words-file = 'absent'", "absent: No such file"),
        ("words = [", "pyproject.toml: not TOML"),
    ],
)
def test_a_bad_table_is_refused_in_one_line(run, tree, table, cause):
    tree({"pyproject.toml": f"[tool.gector-d]\n{table}"})
    status, out, err = run("correct", stdin=TEXT.encode())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    "name", ["tool.gector_d", "tool.GECToR-D", "tool.gector", "tool.gecter-d", "tools.gector-d", "gector-d"]
)
def test_a_misspelt_table_is_refused_by_name(run, tree, name):
    tree({"pyproject.toml": f"[{name}]\nwords = ['go']"})
    status, _, err = run("correct", stdin=TEXT.encode())
    assert (status, f"[{name}]: unknown table; write [tool.gector-d]" in err) == (2, True)
    tree({"pyproject.toml": "[tool.vector]\n[tool.gector-plugin]\n[project]\nname = 'gector-d'"})
    assert run("correct", stdin=TEXT.encode()).status == 0


@pytest.mark.parametrize("header", ["", "[tool.gector-d]\n"])
def test_a_project_without_python_has_a_file_of_its_own(run, tree, header):
    tree({".gector-d.toml": header + "words = ['go']", "pyproject.toml": "[tool.other]", "docs/a.txt": TEXT})
    assert run("correct", "docs/a.txt").out == "She go far.\n"
    tree({"pyproject.toml": "[tool.gector-d]"})
    assert "keep them in one place" in run("correct", "docs/a.txt").err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Zod", "go live",', ["Zod", "go live"]),
        ("\ufeffwords = [\r\n  'Zod',\r\n  'O'Neil'\r\n]", ["Zod", "O'Neil"]),
        ('["Zod","Yes, Minister"]', ["Zod", "Yes, Minister"]),
        ('“Zod”; “Vite”\n"a" "b"', ["Zod", "Vite", "a", "b"]),
        ("Zod, Vite", ["Zod", "Vite", "Zod, Vite"]),
        ("# Tools, by name\n- Zod\n\n C# \nrock 'n' roll\n'tis", ["Zod", "C#", "rock 'n' roll", "'tis"]),
    ],
)
def test_a_word_list_is_read_as_people_write_it(tree, text, expected):
    tree({"words": text})
    assert list(read_words(Path("words"))) == expected
