import pytest
from documents import assert_only_prose_is_edited, assert_structure_is_kept, corrected, read
from docutils import nodes
from docutils.core import publish_doctree
from scripted import Scripted

from gector_d import Corrector, InputError

DOCUMENTS = [
    "It goes\n====================\n\nIt goes ``it go``, :code:`it go`, `go`, |go| and [#go]_ and goes.",
    "It *goes on*, **goes**: to `what goes <go>`_, go_ or `it go`_ (:math:`go`) at https://a.b/go.",
    "It goes as in::\n\n    it go\n\nIt goes.\n\n>>> it go\nit go\n\n| it go\n| on",
    (
        "===== =====\nit go b\n===== =====\nc     it go\n\nd     go\n===== =====\n\n+-------+\n"
        "| it go |\n+-------+"
    ),
    (
        "- it goes to the\n  shop that goes\n\n  #. It goes.\n\nit go\n\tIt goes.\n\n:go: it go\n"
        ":param go: It goes."
    ),
    (
        ".. note:: It goes.\n\n   It goes.\n\n.. code:: go\n\n   it go\n\n.. mine::\n\n   it go\n\n"
        ".. it go\n\nIt goes."
    ),
    (
        ".. figure:: go.png\n   :alt: it go\n\n   It goes.\n\n.. _it go: go\n.. |go| replace:: it go\n"
        ".. [#go] It goes."
    ),
    ".. py:function:: go(a: int, go)\n\n   It goes *go*.",
    ".. versionadded:: go\n   It goes.\n\n.. include:: go",
    ".. gector-d: ignore-next\n\n- it go\n- it go\n\nIt goes.\n\n.. gector-d: off\n\nIt go.",
]


@pytest.mark.parametrize("document", DOCUMENTS)
def test_only_prose_is_edited(document):
    assert_only_prose_is_edited(document, "rst")


def test_sentences_run_through_markup():
    text = "- She **go to** the\n  :class:`School` [1]_ by `the bus <u>`_ \\* 2::\n\n    code"
    assert read(text, "rst") == ["She go to the `code` by the bus * 2:"]


@pytest.mark.parametrize(
    "text", ["It go\n=====\n", "It go\n============\n\nSee `it go`_.\n", "`it go <u>`_ or `It  go`_"]
)
def test_a_title_keeps_within_its_underline_and_a_name_in_use_stays(text):
    assert corrected(text, "rst") == text


def test_new_text_is_escaped():
    assert corrected("It go on.", "rst", {"go": "$REPLACE_*a_"}) == "It \\*a\\_ on."


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match="line 1: too many blocks"):
        read("- " * 500 + "a", "rst")


def test_no_edits_change_the_structure():
    def skeleton(text):
        settings = {"report_level": 5, "file_insertion_enabled": False, "_disable_config": True}
        return [
            (
                node.tagname,
                node.get("refuri"),
                isinstance(node, nodes.literal | nodes.table) and node.astext(),
            )
            for node in publish_doctree(text, settings_overrides=settings).findall(nodes.Element)
        ]

    assert_structure_is_kept(DOCUMENTS, "rst", skeleton, rounds=6)


@pytest.mark.parametrize("opening", [".. warning::", ".. [1]"])
def test_a_sentence_that_starts_on_a_directives_line_is_read_whole(opening):
    predictor = Scripted({})
    Corrector(predictor).correct(f"{opening} It reads all of\n    the keys.\n", syntax="rst")
    assert [" ".join(each) for each in predictor.asked] == ["It reads all of the keys ."]
