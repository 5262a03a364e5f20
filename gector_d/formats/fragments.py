"""Headings, list items, cells and labels are not made into sentences."""

import re
from bisect import bisect_right

from gector_d.formats.reader import Block, Role
from gector_d.lang.fix import Fragment

_LABEL = re.compile(r"[^\w\n*]{0,4}(\*\*|__)[^*\n]{1,100}?\1(?::|(?<=[:!]..)|[ \t]*$)", re.MULTILINE)


class Fragments:
    """The parts of `source` that are not whole sentences."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._marks: list[tuple[int, int, Fragment]] = []
        self._previous: Block | None = None

    def add(self, block: Block) -> None:
        """Take in the next block, of any kind."""
        if block.role is Role.OTHER:  # it may only be the wrapping of the next
            return
        previous, self._previous = self._previous, block
        if previous and previous.lines and block.role is Role.DISPLAY:
            self._mark(previous.lines[-1][-1].end, previous.lines[-1][-1].end)
        if not block.lines:
            return
        start, end = block.lines[0][0].start, block.lines[-1][-1].end
        if block.role is not Role.PARAGRAPH:
            self._mark(start, end, Fragment.TITLE if block.role is Role.TITLE else Fragment.ITEM)
        elif label := _LABEL.match(self._source, start, block.lines[0][-1].end):
            self._mark(*label.span(), Fragment.TITLE)
        elif previous and previous.role is Role.DISPLAY and self._source[start].islower():
            self._mark(start, start)

    def at(self, offset: int) -> Fragment:
        index = bisect_right(self._marks, offset, key=lambda mark: mark[0]) - 1
        return self._marks[index][2] if index >= 0 and offset <= self._marks[index][1] else Fragment.NONE

    def _mark(self, start: int, end: int, fragment: Fragment = Fragment.ITEM) -> None:
        if not self._marks or start > self._marks[-1][1]:
            self._marks.append((start, end, fragment))
