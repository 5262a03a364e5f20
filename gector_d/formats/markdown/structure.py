"""Where an edit of prose could change how Markdown is parsed."""

import re
import unicodedata
from collections.abc import Iterator

from gector_d.formats.markdown.inline import Markup, masked
from gector_d.formats.reader import Range

_SPECIAL = r"\\`*_~\[\]<>&|#$={}+^@\0"
MARK = re.compile(rf"[{_SPECIAL}]")
_STRAY = re.compile(rf"[{_SPECIAL}]+[A-Za-z0-9]*")
_HARD_BREAK = re.compile(r"(?<=\\)\n")
# One edit could make markup of `[a b]`, `<a b, c>`, `[a](b c)` or `[a]: b c`.
_NEARLY_LABEL = re.compile(r"\[[^\[\]]*\]")
_NEARLY_TAG = re.compile(r"<\S")
_NEARLY_LINK = re.compile(r"\]\(")
_NEARLY_DEFINITION = re.compile(r"\[(?:[^\]\\]|\\.)*+\]:", re.DOTALL)


def nearly_markup(text: str, markup: Markup) -> Iterator[Range]:
    """The ranges of a block where an edit could turn text into markup."""
    literal = masked(text, markup.spans, ".")
    yield from (stray.span() for stray in _STRAY.finditer(literal))
    yield from (label.span() for label in _NEARLY_LABEL.finditer(literal))
    yield from (line_end.span() for line_end in _HARD_BREAK.finditer(text))
    if tag := _NEARLY_TAG.search(literal):
        yield tag.start(), max(tag.start(), text.rfind(">"))
    for target in _NEARLY_LINK.finditer(text):
        if literal[target.end() - 1] == "(":
            yield target.start(), len(text)
            break
    if _NEARLY_DEFINITION.match(text):
        yield 0, len(text)


def flank(character: str) -> str:
    """The three kinds of character that CommonMark's rules for emphasis tell apart."""
    category = unicodedata.category(character)
    if category == "Zs" or character in "\t\n\v\f\r":
        return "space"
    return "mark" if category[0] in "PS" else "word"
