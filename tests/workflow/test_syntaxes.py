"""Each syntax through the command and the hooks."""

import json
import re
import shlex
from pathlib import Path

import pytest
import yaml

from gector_d.formats.syntaxes import SYNTAXES

HOOKS = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
CELLS = [{"cell_type": "markdown", "source": ["It goes."]}, {"cell_type": "code", "source": ["It go."]}]
# Each "goes" is prose, and was "go" in the file.
DOCUMENTS = {
    "a.mdx": '<Tip title="it go" onClose={() => go()} />\n<Note>\nIt goes.\n</Note>\n',
    "a.qmd": "```{r}\n# this line go\n```\n\nIt goes.\n",
    "a.Rmd": "It goes `r it go`.\n",
    "a.rst": "It goes::\n\n    it go\n\n===== =\nit go a\n===== =\n",
    "a.rst.txt": "It goes::\n\n    it go\n",
    "b.txt": ".. _it go:\n\nIt goes.\n",
    "a.tex": "\\begin{verbatim}\nit go\n\\end{verbatim}\nIt goes.\n",
    "a.html": "<pre>it go</pre><p>It goes.\n",
    "a.ipynb": json.dumps({"cells": CELLS}, indent=1),
}
MODULE = '"""It goes."""\nimport os\n\nprint("it go")  # it goes\n'
MESSAGE = "It goes\n\ndiff --git a/a b/a\n+It go.\n"


def mistaken(files):
    return {name: text.replace("goes", "go") for name, text in files.items()}


def contents(files):
    return {name: Path(name).read_text(encoding="utf-8") for name in files}


def test_a_folder_gives_its_documents_and_its_source_only_on_request(run, tree):
    tree(mistaken({**DOCUMENTS, "a.py": MODULE}))
    found = run("correct", ".", "--check")
    assert (found.status, [line.split(":")[0] for line in found.out.splitlines()]) == (1, sorted(DOCUMENTS))
    assert run("correct", ".", "--in-place").status == 0
    assert contents([*DOCUMENTS, "a.py"]) == DOCUMENTS | mistaken({"a.py": MODULE})
    assert run("correct", ".", "--in-place", "--include", "*.py").status == 0
    assert contents(["a.py"]) == {"a.py": MODULE}


def test_an_ending_is_included_and_excluded_outside_the_current_folder(run, tree, monkeypatch):
    tree(mistaken({"src/a.py": MODULE, "src/a.md": "It goes.", "other/a": ""}))
    monkeypatch.chdir("other")
    found = run("correct", "../src", "--check", "--include", "*.py", "--exclude", "*.md")
    assert {line.split(":")[0] for line in found.out.splitlines()} == {str(Path("../src/a.py"))}


def test_a_patch_makes_the_same_edits(run, tree, git):
    tree(mistaken(DOCUMENTS))
    git("apply", stdin=run("correct", ".", "--format", "diff").out)
    assert contents(DOCUMENTS) == DOCUMENTS


def test_files_that_cannot_be_parsed_are_named_and_left(run, tree):
    broken = {"b.tex": "It go. {", "b.py": "# It go.\n(", "b.ipynb": "It go."}
    tree(broken | mistaken(DOCUMENTS))
    result = run("correct", *broken, *DOCUMENTS, "--in-place")
    assert result.status == 2
    assert all(f"{name}: line " in result.err for name in broken)
    assert contents(broken | DOCUMENTS) == broken | DOCUMENTS


@pytest.mark.parametrize("syntax", [each for each in SYNTAXES.values() if each.comment], ids=lambda s: s.name)
def test_the_ignore_comment_of_each_syntax_is_obeyed(run, syntax):
    text = '"It go on."\n' if syntax.name == "python" else "It go on.\n"
    comment = syntax.comment.replace("{}", "gector-d: ignore-next")
    for source, status in [(text, 1), (f"{comment}\n{text}", 0)]:
        assert run("correct", "--syntax", syntax.name, "--check", stdin=source.encode()).status == status


@pytest.mark.parametrize("hook", HOOKS, ids=lambda hook: hook["id"])
def test_each_hook_reads_its_files(run, tree, hook):
    files = {".git/COMMIT_EDITMSG": MESSAGE} if "files" not in hook else {**DOCUMENTS, "a.py": MODULE}
    tree(mistaken(files))
    given = {name: text for name, text in files.items() if re.search(hook.get("files", ""), name)}
    result = run(*shlex.split(hook["entry"])[1:], *given)
    assert given
    if "--in-place" in hook["entry"]:
        assert contents(given) == given
    else:
        assert (result.status, result.out.count("{+goes+}")) == (1, "".join(given.values()).count("goes"))


def test_the_hooks_take_every_document_that_is_text():
    for syntax in SYNTAXES.values():
        if syntax.reader and syntax.name not in ("python", "commit"):
            assert all(re.search(HOOKS[0]["files"], f"a{ending}") for ending in syntax.endings)
