"""The quick answer to a keystroke in a long text."""

import random

import pytest
from scripted import Scripted

from gector_d.lsp.checker import Checked, Checker, Origin

BLOCKS = {
    "a.txt": "She go to room {0}, where it\r\nrains all day. It is very wet.\r\n\r\n",
    "a.md": "- She go to *room* {0}.\n\n    It is very wet.\n\n```\nHe go to it.\n\nIt go to it.\n```\n\n",
    "a.py": 'def f{0}():\n    """She go to room {0}.\n\n    It is very wet.\n    """\n    "It go to"\n\n',
}


@pytest.mark.parametrize("name", BLOCKS)
def test_a_quick_answer_is_the_whole_checks_while_the_structure_stays(tmp_path, name):
    checker = Checker(Scripted({"go": "$REPLACE_goes", "very": "$DELETE"}), thresholds={"rounds": 1})
    origin, memory, choose, quick = Origin(tmp_path / name, True, ""), {}, random.Random(0), 0
    checked = checker.check("".join(map(BLOCKS[name].format, range(90))), origin, memory, Checked(""))
    for _ in range(8):
        text = checked.text
        at = choose.choice([at for at in range(len(text)) if text.startswith((" to ", " wet"), at)])
        text = text[:at] + choose.choice(["s", " go", " very", " 🙂"]) + text[at:]
        checked = checker.check(text, origin, memory, checked)
        quick += not checked.is_sure
        assert checked.edits == checker.check(text, origin, dict(memory), Checked("")).edits
    assert quick >= 4


def test_the_whole_check_follows_a_change_that_reaches_further(editor):
    text = "".join(f"It is the day of the number {number}.\n\n" for number in range(200)) + "She go home.\n"
    editor.open("a.md", text)
    assert editor.marked("a.md") == ["go"]
    editor.change("a.md", text.replace("number 9.", "number 9. He go.\n```"))
    assert [each.range.start.line for each in editor.diagnostics("a.md")] == [18]
    assert [len(each.diagnostics) for each in editor.published[editor.uri("a.md")]] == [1, 2, 1]
