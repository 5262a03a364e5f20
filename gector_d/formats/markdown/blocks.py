"""Where the paragraphs, headings and table cells of a Markdown document lie."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from gector_d.files import BOM, LINE_END
from gector_d.formats.markdown.inline import Dialect
from gector_d.formats.reader import ParseError, Range

MOST_CHARACTERS = 20_000_000
MOST_LINES = 500_000
DEEPEST = 100
# The parser's tokens take some hundreds of bytes each; a paragraph or a cell is three.
_MOST_TOKENS = 1_500_000
# The parser looks at a line a few times. This stops it, should some nesting have it read on again and again.
_LOOKS_AT_A_LINE = 20

# The parser knows only YAML, and only on the very first line.
_OTHER_FRONT_MATTER = re.compile(r"\n*+(\+\+\+|(?<=\n)---(?= *\n[\w-]+:)) *\n(?:.*\n)*?\1 *$", re.MULTILINE)
_FOOTNOTE_LABEL = re.compile(r"[^\[|]*\[\^[^\] ]+\]:")


class Node(NamedTuple):
    """A block of any kind, containers too. They come in the order that they begin."""

    kind: str
    """The parser's name for it, such as `paragraph`, `heading`, `td` or `html_block`."""
    start: int
    end: int
    """The range of its whole lines."""
    lines: list[Range]
    """Its inline content, if it has any, without indentation, markers and trailing white space."""
    in_list: bool


def parse_blocks(source: str, env: EnvType, dialect: Dialect | None = None) -> Iterator[Node]:
    """The blocks of `source`. Its link definitions are put in `env` before the first."""
    if len(source) > MOST_CHARACTERS or max(map(source.count, "\r\n")) > MOST_LINES:
        raise ParseError(
            f"Markdown can have {MOST_CHARACTERS:,} characters and {MOST_LINES:,} lines; split it"
        )
    source = source.replace("\0", "\ufffd")
    starts = [int(source.startswith(BOM)), *(end.end() for end in LINE_END.finditer(source)), len(source)]
    text = LINE_END.sub("\n", source.removeprefix(BOM))
    if matter := _OTHER_FRONT_MATTER.match(text):
        text = "\n" * matter[0].count("\n") + text[matter.end() :]
    tokens: list[Token] = []
    env["looks"] = _LOOKS_AT_A_LINE * len(starts) + 100_000
    parser = _parser(dialect)
    parser.block.parse(text, parser, env, tokens)

    items = cursor = 0
    for token, following in pairwise([*tokens, Token("", "", 0)]):
        kind = token.type.removesuffix("_open")
        items += token.nesting if token.tag == "li" else 0
        content = following.content if following.type == "inline" else ""
        line_range = following.map if following.type == "inline" else token.map
        if token.type == "inline" or not line_range:
            continue
        first, last = line_range
        start, end = starts[first], starts[min(last, len(starts) - 1)]
        lines = []
        if kind == "tr":
            label = _FOOTNOTE_LABEL.match(source, start, end)
            cursor = label.end() if label else start
        elif content and kind in ("th", "td"):
            content = content.replace("|", r"\|")
            if (found := source.find(content, cursor, end)) >= 0:
                cursor = found + len(content)
                lines.append((found, cursor))
        elif content and kind in ("paragraph", "heading"):
            for number, line in enumerate(content.split("\n"), first):
                words = line.strip(" \t")
                found = source.rfind(words, starts[number], starts[number + 1])
                lines.append((found, found + len(words)))
        yield Node(kind, start, end, lines if all(found >= 0 for found, _ in lines) else [], items > 0)


@cache
def _parser(dialect: Dialect | None) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * DEEPEST, "inline_definitions": True}).enable("table")
    parser.use(front_matter_plugin).use(footnote_plugin).use(admon_plugin)
    chains = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("front_matter", "limits", _keep_to_limits, {"alt": chains})
    return parser.use(dialect) if dialect else parser


def _keep_to_limits(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A rule that matches nothing, and is asked first whenever the parser looks at a line."""
    state.env["looks"] -= 1
    if state.level > DEEPEST or state.env["looks"] < 0:
        raise ParseError(f"line {line + 1}: the Markdown has too many lists and quotations inside each other")
    if len(state.tokens) > _MOST_TOKENS:
        raise ParseError(f"line {line + 1}: the Markdown has too many blocks and cells; split it")
    return False
