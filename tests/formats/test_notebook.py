import json

import pytest
from documents import assert_structure_is_kept, corrected, read

from gector_d import InputError


def notebook(*sources, **options):
    code = {"cell_type": "code", "source": ["# it go"], "outputs": [{"text": ["It go."]}]}
    cells = [{"source": source, "cell_type": "markdown", "metadata": {"a": "It go."}} for source in sources]
    return json.dumps({"cells": [code, *cells, {"cell_type": "raw", "source": "It go."}]}, **options)


CELLS = [
    ["# It goes\n", "\n", 'The "café" 🙂 goes to the\n', "shop that goes `it go` $a go b$ \\* goes."],
    "It goes.\r\n\r\n```\r\nit go\r\n```\r\n\tgo",
    [],
    ["It ", "", "goes on."],
    ["<!-- gector-d: ignore-next -->\n", "It go.\n", "\n", "It goes."],
    "<!-- gector-d: off -->",
    "It go.",
]


@pytest.mark.parametrize("options", [{}, {"indent": 1, "ensure_ascii": False}])
def test_only_the_prose_of_markdown_cells_is_edited(options):
    expected = notebook(*CELLS, **options)
    for each in (expected, "\ufeff" + expected.replace("\n", "\r\n")):
        assert corrected(each.replace("goes", "go"), "notebook") == each


def test_a_sentence_runs_over_the_strings_of_a_cell():
    assert read(notebook(["She go to the\n", '"café".'], "Bye."), "notebook") == [
        'She go to the "café".',
        "Bye.",
    ]


def test_new_text_is_escaped():
    assert corrected(notebook("It ran on."), "notebook", {"ran": '$REPLACE_a"b'}) == notebook('It a"b on.')


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('{"cells": [\n{"a', "line 2: not JSON"),
        ('{"worksheets": []}', "no list of cells"),
        (notebook([1]), "cell 2: its source is not text"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(4),
)
def test_what_is_no_notebook_is_refused(source, cause):
    with pytest.raises(InputError, match=cause):
        read(source, "notebook")


def test_no_edits_change_the_structure():
    def skeleton(source):
        cells = json.loads(source)["cells"]
        for cell in cells:
            if cell["cell_type"] == "markdown":
                cell["source"] = [
                    [c for c in line if c in "\r\n#`$*\\"] for line in [*cell["source"]] if line
                ]
                cell["source"] = [marks for marks in cell["source"] if marks]
        return cells

    assert_structure_is_kept([notebook(*CELLS), notebook(*CELLS, indent=1)], "notebook", skeleton)
