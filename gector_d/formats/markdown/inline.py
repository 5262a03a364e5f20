"""The markup inside a paragraph, heading or cell, and what the model reads in its place.

markdown-it-py gives no offsets for inline tokens, so its rules are wrapped to note what each one takes.
"""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from gector_d.formats.html import FORMATTING
from gector_d.formats.prose import Span
from gector_d.lang.generic.literals import CODE

_MAY_BE_MARKUP = re.compile(r"[\\`*_~\[<&]")
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]+\]")
_TAG_NAME = re.compile(r"</?([A-Za-z][\w-]*)")

Rule = Callable[[StateInline, bool], bool]
Dialect = Callable[[MarkdownIt], None]
"""Adds a dialect's rules to a parser."""


@dataclass
class Markup:
    """What CommonMark finds in a text."""

    spans: list[Span] = field(default_factory=list)
    locked: list[tuple[int, int]] = field(default_factory=list)
    """Prose that must stay, such as a link whose text is also the name of its definition."""
    delimiters: list[tuple[int, int, Token]] = field(default_factory=list)
    """The marks that may open or close emphasis. Their tokens stay text unless they pair up."""


def masked(text: str, spans: Iterable[Span], mask: str) -> str:
    """`text` with the character `mask` all over each of `spans`, which are in order."""
    parts: list[str] = []
    done = 0
    for start, end, _ in spans:
        parts += text[done:start], mask * (end - start)
        done = end
    return "".join([*parts, text[done:]])


def parse_inline(text: str, env: EnvType, dialect: Dialect | None = None) -> Markup:
    """`env` holds the document's link definitions. The spans are in order."""
    markup = env["markup"] = Markup()
    if dialect or _MAY_BE_MARKUP.search(text):
        parser = _parser(dialect)
        parser.inline.parse(text, parser, env, [])
        paired = (each for each in markup.delimiters if each[2].type != "text" or not each[2].content)
        markup.spans += (Span(start, end, "") for start, end, _ in paired)
        markup.spans.sort()
    return markup


@cache
def _parser(dialect: Dialect | None) -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough").disable(["fragments_join", "newline"])
    for name, rule in _rules():
        parser.inline.ruler.at(name, rule)
    parser.inline.ruler.after("link", "footnote_mark", _footnote_mark)
    return parser.use(dialect) if dialect else parser


def _rules() -> Iterator[tuple[str, Rule]]:
    yield "escape", partial(_whole, rules_inline.escape, _read_escape)
    yield "backticks", partial(_whole, rules_inline.backtick, lambda code: CODE if code.strip("`") else None)
    yield "image", partial(_whole, rules_inline.image, lambda image: CODE)
    yield "autolink", partial(_whole, rules_inline.autolink, lambda address: CODE)
    yield "html_inline", partial(_whole, rules_inline.html_inline, read_tag)
    yield "entity", partial(_whole, rules_inline.entity, html.unescape)
    yield "emphasis", partial(_delimiters, rules_inline.emphasis.tokenize)
    yield "strikethrough", partial(_delimiters, rules_inline.strikethrough.tokenize)
    yield "link", _link


def _whole(rule: Rule, read: Callable[[str], str | None], state: StateInline, silent: bool) -> bool:
    """Markup with no prose inside. `read` gives its stand-in, or None if it is only text after all."""
    start = state.pos
    if not rule(state, True):
        return False
    if not silent and (stand_in := read(state.src[start : state.pos])) is not None:
        end = start + len(state.src[start : state.pos].rstrip("\n "))  # a backslash takes the break with it
        state.env["markup"].spans.append(Span(start, end, stand_in))
    return True


def _delimiters(rule: Rule, state: StateInline, silent: bool) -> bool:
    start = state.pos
    if not rule(state, silent):
        return False
    end, tokens = state.pos, reversed(state.tokens)
    while end > start:
        token = next(tokens)
        state.env["markup"].delimiters.append((end - len(token.content), end, token))
        end -= len(token.content)
    return True


def _link(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if silent or state.src[start] != "[":
        return rules_inline.link(state, silent)
    text_end = state.md.helpers.parseLinkLabel(state, start, True)
    if not rules_inline.link(state, False):
        return False
    markup = state.env["markup"]
    markup.spans += Span(start, start + 1, ""), Span(text_end, state.pos, "")
    if state.src[text_end : state.pos].endswith("[]") or state.pos == text_end + 1:
        markup.locked.append((start + 1, text_end))
    return True


def _footnote_mark(state: StateInline, silent: bool) -> bool:
    mark = None if silent else _FOOTNOTE_MARK.match(state.src, state.pos, state.posMax)
    if mark:
        state.env["markup"].spans.append(Span(*mark.span(), ""))
        state.pos = mark.end()
    return bool(mark)


def _read_escape(escape: str) -> str | None:
    if escape[1:2] == "\n":
        return ""
    return escape[1] if escape[1:].isascii() and escape[1:].strip() and not escape[1].isalnum() else None


def read_tag(tag: str) -> str:
    """A tag that is not HTML's own is a component, or a placeholder such as `<name>`."""
    name = name_match[1].lower() if (name_match := _TAG_NAME.match(tag)) else ""
    if name == "br" or name in block_names:
        return "\n"
    return "" if not name or name in FORMATTING or tag[1] == "/" else CODE
