"""Whatever the model predicts, and whichever edits are accepted, a document parses as it did."""

import random
import re
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin
from scripted import Wild

from gector_d import Corrector
from gector_d.edits.edit import apply_edits

NEW_WORDS = [
    *"the The a x div amp n't 's , , . . : ; ! ? \" ' ( ) - -- --- 1 1. 2) é 的 “".split(),
    *"* ** _ ` ``` ~~ # > < [ ] | \\ & + = $ { <b> [a] &amp;".split(),
]
WORDS = "a a b go the cat it's don't I x div amp 1 2. 中 文 , . ! : ; - \" ( )".split()
INLINE = [
    *"* * ** _ _ __ ~~ ` [ ] ]( ![ < > & \\ | # $ --- === <div <a <b> </b> <br> &amp; &amp \\* [^1]".split(),
    *"*go* **go** _go_ ~~go~~ `go` [a] [a][] [go][a] [go](u) ![go](u) <http://a.b> http://a.b/c".split(),
    *["*the cat*", "**go, cat.**", "[a b]", "[the *cat* go](u 'a go')", "`a go`", "[go](a b)", "<a b, x>"],
    *['<a title="a go">', "<!-- a go -->", "`a\ngo`", "[a\ngo](u\n'go')", "\t", "\xa0", "\0", "\u2028"],
]
MARGINS = [""] * 14 + ["> ", ">", ">\t", "- ", "-\t", "- [ ] ", "1. ", "  ", "    ", "\t", "# ", "> - ", "| "]
MARGINS += ["[^1]: ", "[b]: ", "[b]: u ", '"', "- # "]
WHOLE_LINES = [""] * 6 + ["---", "===", "```", "-|-", "| - |", "<div>", "[c]: u", "a | b\n-|-"]
ENDS = [""] * 8 + [" ", "  ", "\\", " #", " |", '"']

PARSER = MarkdownIt("commonmark", {"inline_definitions": True}).enable(["table", "strikethrough"])
PARSER.use(front_matter_plugin).use(footnote_plugin, inline=False, move_to_end=False).use(tasklists_plugin)


def document(chance):
    def line():
        if chance.random() < 0.3:
            return chance.choice(WHOLE_LINES)
        pieces = [
            chance.choice(WORDS if chance.random() < 0.7 else INLINE) for _ in range(chance.randint(1, 7))
        ]
        words = "".join(piece + " " * (chance.random() < 0.7) for piece in pieces).strip(" ")
        return chance.choice(MARGINS) + words + chance.choice(ENDS)

    text = "\n".join([*(line() for _ in range(chance.randint(1, 8))), "", "[a]: u"])
    return chance.choice(["", "", "\ufeff"]) + text.replace("\n", chance.choice(["\n", "\n", "\r\n", "\r"]))


def skeleton(text):
    """Everything but the prose: the parser's tokens, and the marks and line ends of the source."""
    tokens = []
    for block in PARSER.parse(text.removeprefix("\ufeff")):
        for token in [block, *(block.children or ())]:
            if token.type != "text":
                content = "" if token.type == "inline" else token.content
                tokens.append(
                    (token.type, token.map, token.markup, token.info, token.attrs, token.meta, content)
                )
    return tokens, re.findall(r"[][\\`*_~<>&|#$\ufeff]|(?<![ \t])[ \t]*[\r\n][ \t>]*", text)


def check(seed):
    """The number of edits."""
    chance = random.Random(seed)
    text = document(chance)
    result = Corrector(Wild(seed, NEW_WORDS), guards=False, thresholds={"rounds": 2}).correct(
        text, markdown=True
    )
    assert result.text == apply_edits(text, result.edits)
    assert all(text[edit.start : edit.end] == edit.original for edit in result.edits)
    assert all(a.end <= b.start and a.start < b.start for a, b in pairwise(result.edits))
    expected = skeleton(text)
    for share in (1, 0.5, 0.5) if result.edits else ():
        edited = apply_edits(text, [edit for edit in result.edits if chance.random() < share])
        assert skeleton(edited) == expected, (seed, text, edited)
    return len(result.edits)


@pytest.mark.parametrize("first", [0, 600])
def test_no_edits_change_the_structure(first):
    assert sum(map(check, range(first, first + 600))) > 200
