"""The inline markup of reStructuredText. docutils gives no offsets for it, so its patterns are used here."""

import re
from collections.abc import Container, Iterator
from functools import cache
from types import SimpleNamespace
from typing import Any, NamedTuple

from docutils.parsers.rst.states import Inliner

from gector_d.formats.prose import Span
from gector_d.formats.reader import Range
from gector_d.lang.generic.literals import CODE

_ENDS = {"*": "emphasis", "**": "strong", "``": "literal", "_`": "target", "|": "substitution_ref"}
_MAY_BE_MARKUP = re.compile(r"[*`_|]")
_ESCAPE = re.compile(r"\\(.?)", re.DOTALL)
_TARGET = re.compile(r"\s<([^<>]*)>$")
_IN_WORDS = re.compile(r"\0(?P<escaped>.?)|(?<![\w.+-])[\w.+-]++(?::/|@\w)(?:[^\s\0]*[\w/])?", re.DOTALL)
_STRAY = re.compile(r"(?<![^\s\0])[^\s\0*`_|]*+[*`_|][^\s\0]*")


class Markup(NamedTuple):
    spans: list[Span]
    """In order."""
    locked: list[Range]
    names: list[str]
    """What it refers to, which may be the titles of sections."""
    links: list[Range]
    """The text of each link that gives its own target. That is also a name, which others may refer to."""
    openers: list[int]
    """The last characters of the marks that prose follows inside markup."""


def parse_inline(text: str, parameters: Container[str]) -> Markup:
    """In italics, one of `parameters` is a name and not a word."""
    markup = Markup([], [], [], [], [])
    text = _ESCAPE.sub("\0\\1", text)  # as docutils marks them
    done = 0
    for start, opened, closing, end in _constructs(text):
        _words(markup, text, done, start)
        opener, closer, done = text[start:opened], text[closing:end], end
        is_link = opener == "`" and closer in ("`_", "`__")
        is_emphasis = opener in ("*", "**") and text[opened:closing] not in parameters
        shown = closing if is_link or is_emphasis else opened
        if is_link and (target := _TARGET.search(text, opened, closing)):
            shown = opened + len(text[opened : target.start()].rstrip())
            markup.links.append((opened, shown))
            markup.names.append(target[1].rstrip("_"))
        elif is_link or not opener:
            markup.locked.append((start, end))
            markup.names.append(text[opened:closing] if is_link else text[start:end].rstrip("_"))
        if shown == opened:
            markup.spans.append(Span(start, end, "" if closer.endswith("]_") else CODE))
        else:
            markup.spans.append(Span(start, opened, ""))
            markup.openers.append(opened - 1)
            _words(markup, text, opened, shown)
            markup.spans.append(Span(shown, end, ""))
    _words(markup, text, done, len(text))
    return markup


def _constructs(text: str) -> Iterator[tuple[int, int, int, int]]:
    """The start and end of each construct's opening mark, and of its closing mark."""
    inliner, position = _inliner(), 0
    ends = {**_ENDS, "`": "interpreted_or_phrase_ref"} if _MAY_BE_MARKUP.search(text) else {}
    while ends and (found := inliner.patterns.initial.search(text, position)):
        opener, position = found["start"] or found["backquote"], found.end()
        if not opener:
            yield found.start(), found.start(), found.start(), position
        elif opener in ends and (found["role"] or not inliner.quoted_start(found)):
            closer = getattr(inliner.patterns, ends[opener]).search(text, position)
            if not closer:
                del ends[opener]  # no later one can be closed either
            elif closer.start() > position:
                yield found.start(), position, *closer.span()
                position = closer.end()


def _words(markup: Markup, text: str, start: int, end: int) -> None:
    """Add the escapes and addresses of plain text. A word with a mark in it is one edit from being markup."""
    for found in _IN_WORDS.finditer(text, start, end):
        escaped = found["escaped"]
        markup.spans.append(Span(*found.span(), CODE if escaped is None else escaped.strip()))
    markup.locked.extend(
        (start + stray.start(), start + stray.end()) for stray in _STRAY.finditer(text[start:end])
    )


@cache
def _inliner() -> Any:
    inliner = Inliner()
    inliner.init_customizations(SimpleNamespace(pep_references=False, rfc_references=False))
    return inliner
