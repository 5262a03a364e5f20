"""The prose of a marked-up source as one plain text, and where each stretch of it lies in the source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gector_d.edits.edit import Edit
from gector_d.files import LINE_END
from gector_d.lang.fix import Fragment


class Span(NamedTuple):
    """`source[start:end]` is prose, or else it is read as `stand_in` and never edited."""

    start: int
    end: int
    stand_in: str | None = None


class Prose:
    """A source as the model reads it. `spans` are in order, and whatever lies between them is not read.

    >>> Prose("He <b>go</b>.", [Span(0, 3), Span(6, 8), Span(12, 13)]).text
    'He go.'
    """

    is_parsed = False
    """Whether the source is a whole document in a syntax with markup."""

    def __init__(self, source: str, spans: Iterable[Span]) -> None:
        self.source = source
        # Where each stretch of prose lies in `text`, and how much further on it is in the source.
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._shifts: list[int] = []
        parts = []
        length = 0
        for span in spans:
            start, end, stand_in = span
            parts.append(self.read(span))
            if stand_in is None:
                if self._ends and (self._ends[-1], self._shifts[-1]) == (length, start - length):
                    self._ends[-1] += end - start
                else:
                    self._starts.append(length)
                    self._ends.append(length + end - start)
                    self._shifts.append(start - length)
            length += len(parts[-1])
        self.text = "".join(parts)

    def read(self, span: Span) -> str:
        return self.source[span.start : span.end] if span.stand_in is None else span.stand_in

    def written(self, edits: Sequence[Edit]) -> list[Edit] | None:
        """`edits` of the source's prose with their new text escaped, or None if the markup forbids any."""
        return list(edits)

    def fragment(self, edit: Edit) -> Fragment:
        """What the markup says of the prose that an edit of the source lies in."""
        return Fragment.NONE

    def to_source(self, edit: Edit) -> Edit | None:
        """An edit of `text` as one of the source, if it lies within one stretch of prose."""
        first, last = bisect_left(self._ends, edit.end), bisect_right(self._starts, edit.start) - 1
        if first > last:
            return None
        # Only an insertion has a choice. It stays outside the markup round a word: "a *dog*", "*dog*,".
        return edit.moved(self._shifts[last if self.text[edit.start - 1 : edit.start].strip() else first])

    def wrap_between(self, start: int, end: int) -> int | None:
        """The index of the space in `text[start:end]` that stands for a line end of the source, if any."""
        index = bisect_left(self._ends, start)
        if index + 1 >= len(self._ends) or (space := self._ends[index]) >= end:
            return None
        hidden = space + self._shifts[index], self._starts[index + 1] + self._shifts[index + 1]
        is_wrap = self.text[space : self._starts[index + 1]] == " " and LINE_END.search(self.source, *hidden)
        return space if is_wrap else None
