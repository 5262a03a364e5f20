"""MDX: Markdown with imports, JSX tags and `{expressions}`, and without HTML blocks or indented code."""

import re
from typing import ClassVar

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from gector_d.formats.markdown.blocks import DEEPEST
from gector_d.formats.markdown.inline import Dialect, read_tag
from gector_d.formats.markdown.reader import Markdown
from gector_d.formats.prose import Span
from gector_d.formats.reader import ParseError
from gector_d.lang.generic.literals import CODE

_ESM = re.compile(r"(?:import|export)[ {*]")
_SCRIPT = re.compile(
    r"""[{}] | (?<!\w)(?:"(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+') | `(?:[^`\\]|\\[\s\S])*+`
      | /\*(?:(?!/\*|\*/)[\s\S])*+\*/ | (?<!\S)//.* | \\. | \n(?=[ \t]*\n)""",
    re.VERBOSE,
)
_TAG_NAME = re.compile(r"</?(?:[A-Za-z_$][\w$.:-]*+(?![@+])|(?=>))")
_ATTRIBUTES = re.compile(r"""(?:\s++|[\w$:-]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+""")
_HOLDS_CODE = re.compile(r"<((?i:pre|script|style|svg|math|textarea|code\w*|terminal|mermaid))[\s>]")
_SPACES = re.compile(r"[ \t]*")


def _add_rules(parser: MarkdownIt) -> None:
    parser.disable(["code", "html_block"])
    parser.block.ruler.before("table", "esm", _esm)
    parser.block.ruler.before("table", "jsx", _flow, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.inline.ruler.before("html_inline", "jsx", _text)


class Mdx(Markdown):
    dialect: ClassVar[Dialect] = _add_rules
    comment = re.compile(r"(?:<!--|\{\s*/\*)([^<>{}*]*)(?:-->|\*/\s*\})")


def _esm(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Imports and exports run to the first blank line outside their braces."""
    if state.level or not _ESM.match(state.src, state.bMarks[line]):
        return False
    position = state.bMarks[line]
    while (found := _SCRIPT.search(state.src, position)) and found[0] != "\n":
        position = _closed(state, line, found.start()) if found[0] == "{" else found.end()
    return _take(state, line, found.start() if found else len(state.src), "code_block")


def _flow(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Lines that hold only tags and expressions."""
    source, position = state.src, state.bMarks[line] + state.tShift[line]
    while position < len(source) and source[position] != "\n":
        if source.startswith("<!--", position):
            after = source.find("-->", position) + 3
            if after < position:
                raise ParseError(f"line {line + 1}: a comment is never closed")
        elif source[position] == "{":
            after = _closed(state, line, position)
        elif not (after := _tag_end(source, position, len(source))):
            return False
        elif (element := _HOLDS_CODE.match(source, position)) and source[after - 2] != "/":
            after = source.find(f"</{element[1]}", after)
            if after < 0:
                raise ParseError(f"line {line + 1}: <{element[1]}> is never closed")
        position = after + len(_SPACES.findall(source, after, after + 200)[0])
    return silent or _take(state, line, position, "html_block")


def _take(state: StateBlock, line: int, position: int, kind: str) -> bool:
    """Make one block of the lines from `line` to the one that holds `position`."""
    state.line = min(line + state.src.count("\n", state.bMarks[line], position) + 1, len(state.bMarks) - 1)
    state.push(kind, "", 0).map = [line, state.line]
    return True


def _closed(state: StateBlock, line: int, start: int) -> int:
    if end := _expression_end(state.src, start, len(state.src)):
        return end
    raise ParseError(f"line {line + 1}: a {{ is never closed, or holds more than {DEEPEST} inside each other")


def _text(state: StateInline, silent: bool) -> bool:
    """A tag or an expression among words. After one that is never closed, the rest of the block is unread."""
    start, stand_in = state.pos, CODE
    if state.src[start] == "{":
        end = _expression_end(state.src, start, state.posMax) or state.posMax
        if state.src.startswith(("{/*", "{#"), start):
            stand_in = ""
    elif end := _tag_end(state.src, start, state.posMax):
        stand_in = read_tag(state.src[start:end])
        if stand_in == CODE and state.src[end - 2] != "/":
            stand_in = ""
    else:
        return False
    if not silent:
        state.env["markup"].spans.append(Span(start, end, stand_in))
    state.pos = end
    return True


def _expression_end(source: str, start: int, limit: int) -> int:
    """Where the brace at `start` is closed, or 0."""
    depth = 0
    for found in _SCRIPT.finditer(source, start, limit):
        depth += (found[0] == "{") - (found[0] == "}")
        if not 0 < depth <= DEEPEST:
            return 0 if depth else found.end()
    return 0


def _tag_end(source: str, start: int, limit: int) -> int:
    """Where the tag at `start` ends, or 0 if there is none."""
    position = name.end() if (name := _TAG_NAME.match(source, start, limit)) else 0
    while position and (attributes := _ATTRIBUTES.match(source, position, limit)):
        position = attributes.end()
        if source.startswith((">", "/>"), position, limit):
            return source.index(">", position) + 1
        position = _expression_end(source, position, limit) if source.startswith("{", position) else 0
    return 0
