"""The paragraphs of notes, which mix prose with code by conventions and have no grammar of their own.

The conventions are those of reStructuredText, Markdown, and Google's and NumPy's styles of docstring.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from gector_d.formats.notes.code import is_code
from gector_d.formats.reader import Range, Role

_FENCE = re.compile(r"```+(?=[^`]*$)|~~~+(?=\w*$)")
_RULE = re.compile(r"([-=~^*+#_])\1\1+$")
_TABLE = re.compile(r"==+(?: +=+)+$|\+[-=]{2}")
_BULLET = re.compile(r"(?:[-*+•]|\(?\d{1,3}[.)]|#\.) +")
_FIELD = re.compile(r"[:@](?:param\w*|arg\w*|key\w*|returns?|yields?|raises?|[ic]?var)\b[^:]*:(?: +|$)")
_ADMONITION = re.compile(
    r"(?:\.\. (?:note|warning|tip|important|caution|attention|hint)::|[A-Z]{3,7}(?:\([^()]*\))?:)(?: +|$)"
)
_ENTRY = re.compile(r"[\w*`'\".~\[\]|]+(?:, [\w*]+)* ?(?:\(.*\))?(?::| --?)(?: +|$)")
_NAMING_SECTIONS = frozenset(
    "args arguments parameters params kwargs attributes methods return returns yield yields receives raises "
    "warns".split()
) | {"other parameters", "keyword args", "keyword arguments"}
_PROSE_SECTIONS = frozenset(["note", "notes", "warning", "warnings", "tip", "todo"])
_UNREAD_SECTIONS = frozenset(["see also", "references", "usage", "options"])


class _Holds(Enum):
    """What the lines are that are indented below a line."""

    PROSE = auto()
    ENTRIES = auto()
    """Names, each with its description."""
    DESCRIPTION = auto()
    ITEMS = auto()
    """Code, but for any list."""
    CODE = auto()


class Paragraph(NamedTuple):
    role: Role
    lines: list[Range]


class Line(NamedTuple):
    start: int
    text: str
    """Without the white space at its ends."""
    indent: int


def paragraphs(lines: Sequence[Line]) -> Iterator[Paragraph]:
    """The paragraphs of prose, and a display for each line that is not."""
    layout = _Layout()
    for index, line in enumerate(lines):
        layout.add(line, lines[index + 1] if index + 1 < len(lines) else Line(0, "", 0))
    return iter(layout.paragraphs)


class _Layout:
    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self._above: list[tuple[int, _Holds]] = []  # the indents of the lines that this one is below
        self._continues: range = range(0)  # the indents at which the last paragraph goes on
        self._fence = self._section = ""
        self._in_block = False  # of a doctest or a table, which a blank line ends

    def add(self, line: Line, below: Line) -> None:
        continues, self._continues = self._continues, range(0)
        if not line.text:
            self._in_block = False
            return
        if self._is_enclosed(line.text):
            self._skip(line)
            return
        while self._above and line.indent <= self._above[-1][0]:
            self._above.pop()
        holds = self._above[-1][1] if self._above else _Holds.PROSE
        self._above.append((line.indent, self._read(line, below, holds, continues)))

    def _is_enclosed(self, text: str) -> bool:
        if self._fence:
            self._fence = "" if text.startswith(self._fence) else self._fence
        elif fence := _FENCE.match(text):
            self._fence = fence[0]
        elif text.startswith((">>>", "$ ", "Traceback (")) or _TABLE.match(text):
            self._in_block = True
        else:
            return self._in_block
        return True

    def _read(self, line: Line, below: Line, holds: _Holds, continues: range) -> _Holds:
        """Take in a line, and say what any lines are that are indented below it."""
        text, name = line.text, line.text.rstrip(":").lower()
        is_heading = (
            bool(_RULE.match(below.text))
            and line.indent not in continues
            and len(text) <= len(below.text) + 3
        )
        if is_heading:
            self._section = name
        if holds is _Holds.CODE or is_heading or self._section in _UNREAD_SECTIONS:
            return self._skip(line)
        if text.endswith(":") and name in _NAMING_SECTIONS | _PROSE_SECTIONS:
            self._skip(line, Role.OTHER)
            return _Holds.PROSE if name in _PROSE_SECTIONS else _Holds.ENTRIES
        if self._section in _NAMING_SECTIONS and not self._above:
            self._skip(line, Role.OTHER)
            return _Holds.DESCRIPTION
        head = _BULLET.match(text) or _FIELD.match(text) or _ADMONITION.match(text)
        head = head or (_ENTRY.match(text) if holds is _Holds.ENTRIES else None)
        goes_on = not head and line.indent in continues
        if not (head or goes_on) and holds is _Holds.ITEMS:
            return self._skip(line)
        words = text[head.end() :] if head else text
        if words and is_code(words, goes_on=goes_on):
            return self._skip(line)
        if goes_on:
            self.paragraphs[-1].lines.append((line.start, line.start + len(text)))
            self._continues = continues
        elif words:
            role = Role.ITEM if head or holds is not _Holds.PROSE else Role.PARAGRAPH
            self.paragraphs.append(
                Paragraph(role, [(line.start + len(text) - len(words), line.start + len(text))])
            )
            hangs = head and head.re is not _ADMONITION
            self._continues = range(
                line.indent + bool(hangs), line.indent + (len(head[0]) + 9 if head else 1)
            )
        if words.endswith("::"):
            self._continues = range(0)
            return _Holds.CODE
        if words.endswith(":"):
            self._continues = range(0) if head else range(line.indent, line.indent + 1)
            return _Holds.DESCRIPTION if head and head.re is _ENTRY else _Holds.ITEMS
        return _Holds.DESCRIPTION if head else _Holds.ITEMS

    def _skip(self, line: Line, role: Role = Role.DISPLAY) -> _Holds:
        self.paragraphs.append(Paragraph(role, [(line.start, line.start + len(line.text))]))
        return _Holds.CODE
