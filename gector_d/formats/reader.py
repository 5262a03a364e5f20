"""What each syntax implements: a reader says where the prose of a source is, and how to write to it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from gector_d.edits.edit import Edit
from gector_d.errors import InputError
from gector_d.formats.prose import Span

LETTER = re.compile(r"[^\W\d_]")

Range = tuple[int, int]


class ParseError(InputError):
    """A source is not valid in its syntax, or is past a limit."""


class Role(Enum):
    PARAGRAPH = auto()
    ITEM = auto()
    """Text that need not be a sentence, as in a list."""
    TITLE = auto()
    """A heading, cell or label, which may also leave out its articles."""
    DISPLAY = auto()
    """Code, maths, or a whole list or table. A sentence may run into it and out of it again."""
    OTHER = auto()


class Block(NamedTuple):
    """A part of a document that no sentence leaves, or a container of such parts."""

    role: Role
    start: int
    end: int
    lines: Sequence[Sequence[Span]] = ()
    """The spans of each of its lines of prose, without their margins and line ends."""


class Comment(NamedTuple):
    start: int
    end: int
    text: str
    """Without the marks that make it a comment."""


class Reader(ABC):
    """Parses one source. All offsets are into that source."""

    joins_lines = False
    """Whether a line break inside a block is always a space. If not, it may stand for a missing full stop."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.locked: list[Range] = []
        """Prose that is read, but that no edit may touch or adjoin. `blocks` adds to it."""
        self.comments: list[Comment] = []
        """Any of these may be an ignore comment. `blocks` adds to them."""

    @abstractmethod
    def blocks(self) -> Iterable[Block]:
        """The blocks in the order that they begin. Raises `ParseError` if the source cannot be parsed."""

    def error(self, offset: int, cause: str) -> ParseError:
        """An error that names the line of `offset`."""
        line = max(self.source.count(end, 0, offset) for end in "\r\n") + 1
        return ParseError(f"line {line}: {cause}")

    def escape(self, text: str) -> str | None:
        """New `text` as it must be written to stay text, or None if it cannot be."""
        return text

    def keeps_structure(self, edits: Sequence[Edit]) -> bool:
        """Whether the source parses as before, whichever of these neighbouring edits of prose are made."""
        return True

    def written(self, edits: Sequence[Edit]) -> list[Edit] | None:
        """`edits` with their new text escaped, or None if any of them cannot be made."""
        written = []
        for edit in edits:
            if (text := self.escape(edit.replacement)) is None:
                return None
            written.append(edit if text == edit.replacement else replace(edit, replacement=text))
        return written if self.keeps_structure(written) else None
