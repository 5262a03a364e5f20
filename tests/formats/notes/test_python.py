import ast
import io
import tokenize

import pytest
from documents import assert_only_prose_is_edited, assert_structure_is_kept, corrected, read

from gector_d import InputError

MODULES = [
    '#!/usr/bin/env go\n"""It goes."""\nimport go\n\ngo = "it go on"  # it goes on\nf"it go {go}"\n',
    'class A:\n    r"""It goes é."""\n\n    a = 1\n    "It goes."\n\n    def é(go): \'It goes\'; "it go"\n',
    'def f():\n    b"It go."\n\ndef g():\n    "It go" " on."\n\ndef h():\n    f"It go."\n',
    (
        '"""It goes.\n\n>>> it go\nit go\n\nIt goes so::\n\n    it go\n\n```\nit go\n```\n'
        'It goes `it go` go() a.go.\n"""\n'
    ),
    (
        '"""It goes.\n\nArgs:\n    go (go): It goes to the\n        shop that goes.\n\nExample:\n'
        '    it go\n"""\n'
    ),
    '"""It goes.\n\nParameters\n----------\ngo : it go\n    It goes.\n\nSee Also\n--------\nit go\n"""\n',
    '"""It goes.\n\n:param go: It goes.\n:type go: it go\n:returns: what goes\n"""\n',
    (
        "# It goes to the\n# shop that goes.\n\n# return go\n# x = go(1)\na = 1  # it goes # type: go\n"
        "# noqa: it go\n"
    ),
    "# Copyright 2020 Ann Lee\n#\n# It go on.\n\n# It goes.\n",
    "# /// script\n# it go\n# ///\n\n# TODO: it goes\n",
    (
        '# gector-d: ignore-next\ndef f():\n    """It go.\n\n    It go."""\n# It goes.\n\n'
        "# gector-d: off\n# It go.\n"
    ),
]


@pytest.mark.parametrize("module", MODULES)
def test_only_prose_is_edited(module):
    assert_only_prose_is_edited(module, "python")


def test_a_sentence_runs_over_comments_and_through_code():
    module = "if a:\n    # It calls the\n    # run_all() of `a b`.\n    b  # or\n    c  # not\n"
    assert read(module, "python") == ["It calls the `code` of `code`.", "or", "not"]


@pytest.mark.parametrize(
    ("module", "word", "expected"),
    [
        ("'It go on.'", "can't", "'It can\\'t on.'"),
        ("'''It go on.'''", "can't", "'''It can't on.'''"),
        ("r'It go on.'", "can't", None),
        ('"""It go"""', 'a"', None),
        ('"""It go on."""', "a\\n", None),
        ("# coding: ascii\n# It go on.", "café", None),
    ],
)
def test_new_text_stays_text(module, word, expected):
    assert corrected(module, "python", {"go": f"$REPLACE_{word}"}) == (expected or module)


@pytest.mark.parametrize("module", ["a = 1\nprint 'b'\n", "a = 1\n'''b\n"])
def test_what_is_not_python_is_refused(module):
    with pytest.raises(InputError, match="line 2: not Python"):
        read(module, "python")


def test_no_edits_change_the_code():
    def skeleton(module):
        tree = ast.parse(module)
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = None
        return ast.dump(tree), [
            token.type for token in tokenize.generate_tokens(io.StringIO(module).readline)
        ]

    assert_structure_is_kept(MODULES, "python", skeleton)
