"""Text with its edits, and the lines that they are on."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from gector_d.edits.edit import Edit, apply_edits, split_lines
from gector_d.files import BOM, LINE_END


class Place(NamedTuple):
    """Where an edit is. Lines and columns count from 1, and `end_column` is the first that is past it."""

    edit: Edit
    line: int
    column: int
    end_line: int
    end_column: int
    around: slice
    """Where the whole of its lines lie in the text, without a BOM."""

    def lines(self) -> range:
        return range(self.line, self.end_line + 1)


class Marked(NamedTuple):
    """Some lines of a file, and their edits. Offsets count from the start of `text`."""

    number: int
    """The first line's, from 1."""
    text: str
    edits: list[Edit]
    failure: str = ""
    """If it could not be parsed, a message that says why."""
    complete: Callable[[str, list[Edit]], list[Edit]] | None = None
    """Gives what must be written to make the chosen edits, where that is more: a cell may need quoting."""

    @classmethod
    def joining(cls, passages: Iterable[Marked]) -> Marked:
        """The whole file that `passages` make."""
        texts, edits, size, last = [], [], 0, cls(1, "", [])
        for last in passages:
            texts.append(last.text)
            edits += _moved(last.edits, size)
            size += len(last.text)
        return last._replace(number=1, text="".join(texts), edits=edits)

    def completed(self) -> Marked:
        if not (self.complete and self.edits):
            return self
        return self._replace(edits=self.complete(self.text, self.edits), complete=None)

    def corrected(self) -> str:
        return apply_edits(self.text, self.completed().edits)

    def places(self) -> Iterator[Place]:
        starts = self._starts() if self.edits else []
        for edit in self.edits:
            first, last = (max(bisect_right(starts, at) - 1, 0) for at in (edit.start, edit.end))
            around = slice(starts[first], starts[last + 1] if last + 1 < len(starts) else len(self.text))
            start, end = edit.start - starts[first] + 1, edit.end - starts[last] + 1
            yield Place(edit, self.number + first, start, self.number + last, end, around)

    def within(self, lines: frozenset[int]) -> Marked:
        """This text with only the edits that touch one of the `lines`."""
        return self._replace(
            edits=[each.edit for each in self.places() if not lines.isdisjoint(each.lines())]
        )

    def lines(self, ends: re.Pattern[str] = LINE_END) -> Iterator[Marked]:
        """Each line with its line end, and with its part of what is written."""
        stops = sorted({*(match.end() for match in ends.finditer(self.text)), len(self.text)} - {0})
        lines = [self.text[start:stop] for start, stop in pairwise([0, *stops])]
        for index, edits in enumerate(split_lines(lines, self.completed().edits, ends)):
            yield Marked(self.number + index, lines[index], edits)

    def bare(self) -> Marked:
        """One line as an editor shows it, without its line end or a BOM."""
        text = self.text.removeprefix(BOM)
        return Marked(self.number, text.rstrip("\r\n"), _moved(self.edits, len(text) - len(self.text)))

    def _starts(self) -> list[int]:
        return [int(self.text.startswith(BOM)), *(match.end() for match in LINE_END.finditer(self.text))]


def _moved(edits: list[Edit], by: int) -> list[Edit]:
    return [edit.moved(by) for edit in edits]
