"""One file or pipe to correct."""

import sys
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM, read_raw_lines
from gector_d.formats.syntaxes import TEXT, WORD, Syntax
from gector_d.workflow.settings import Settings

if TYPE_CHECKING:
    from gector_d.formats.rows.table import Table
    from gector_d.formats.word.reader import Word


@dataclass(frozen=True)
class Source:
    path: Path
    """As the user would name it."""
    syntax: Syntax
    settings: Settings
    fields: tuple[str, ...] = ()
    """If it is a table, the columns or keys that hold its prose."""
    lines: int | None = None
    """None for a pipe, which can be read only once."""
    digest: str = ""
    changed: frozenset[int] | None = None
    """If only some of its lines are of interest, their numbers."""

    @property
    def name(self) -> str:
        return "stdin" if self.path == STANDARD_STREAM else str(self.path)

    @property
    def is_whole(self) -> bool:
        """Whether it is parsed in one piece. Plain text and tables are read line by line."""
        return self.syntax is not TEXT and not self.syntax.table

    def text(self) -> str:
        return "".join(read_raw_lines(self.path))

    def surveyed(self) -> Self:
        """This file with its size and digest. Reading it through finds a bad one before any output."""
        if self.syntax is WORD:
            return replace(self, lines=1, digest=sha256(self.data()).hexdigest())
        checksum = Checksum()
        lines = map(checksum.add, read_raw_lines(self.path))
        deque(self.table().records(lines) if self.syntax.table else lines, 0)
        return replace(self, lines=checksum.count, digest=checksum.digest())

    def data(self) -> bytes:
        try:
            return sys.stdin.buffer.read() if self.path == STANDARD_STREAM else self.path.read_bytes()
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror}") from error

    def table(self) -> Table:
        return self.syntax.open_table(self.name, self.fields)

    def word(self) -> Word:
        from gector_d.formats.word.reader import Word

        return Word(self.data())


class Task(NamedTuple):
    source: Source
    wanted: Callable[[int], bool] = lambda index: True
    """Which of its lines need their edits, from 0. The others may come back with none."""


class Checksum:
    """The number and the digest of the parts of a text."""

    def __init__(self, parts: Iterable[str] = ()) -> None:
        self.count, self._hash = 0, sha256()
        deque(map(self.add, parts), 0)

    def add(self, part: str) -> str:
        self.count += 1
        self._hash.update(part.encode())
        return part

    def digest(self) -> str:
        return self._hash.hexdigest()
