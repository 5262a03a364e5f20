import pytest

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
        (".", "a.md docs/b.rst docs/c.md"),
        ("docs --exclude *.md", "docs/b.rst"),
        ("docs --include *.adoc", "docs/b.rst docs/c.md docs/d.adoc"),
        ("docs/old/e.md a.md", "docs/old/e.md a.md"),
        ("docs/old/e.md a.md --force-exclude", "a.md"),
        ("docs/old/e.md --force-exclude", ""),
    ],
)
def test_include_and_exclude(run, tree, arguments, expected):
    tree({"pyproject.toml": "[tool.gector-d]\ninclude = ['*.rst']\nexclude = ['docs/old']"})
    tree(dict.fromkeys(["a.md", "docs/b.rst", "docs/c.md", "docs/d.adoc", "docs/old/e.md"], "She go home."))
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
