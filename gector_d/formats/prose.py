"""The prose of a marked-up source as one plain text, and the way back from its edits to the source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from gector_d.edits.edit import Edit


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

    def source_edits(self, edits: Iterable[Edit]) -> list[Edit]:
        """`edits` of `text` as edits of the source, without those that would touch anything but prose.

        Edits of neighbouring words may be halves of one fix, so they stay or go together.
        """
        kept: list[Edit] = []
        for group in self._neighbours(edits):
            placed = [each for edit in group if (each := self._placed(edit) or self._slid(edit))]
            apart = all(a.end <= b.start and a.start < b.start for a, b in pairwise(kept[-1:] + placed))
            if len(placed) == len(group) and apart:
                kept += self._permitted(group, placed)
        return kept

    def _permitted(self, edits: list[Edit], placed: list[Edit]) -> list[Edit]:
        """What the markup lets stand of neighbouring `edits`, which are `placed` in the source."""
        return placed

    def _neighbours(self, edits: Iterable[Edit]) -> Iterator[list[Edit]]:
        group: list[Edit] = []
        for edit in edits:
            if group and self.text[group[-1].end : edit.start].strip(" \t"):
                yield group
                group = []
            group.append(edit)
        if group:
            yield group

    def _placed(self, edit: Edit) -> Edit | None:
        first, last = bisect_left(self._ends, edit.end), bisect_right(self._starts, edit.start) - 1
        if first > last:
            return None
        # Only an insertion has a choice. It stays outside the markup round a word: "a *dog*", "*dog*,".
        shift = self._shifts[last if self.text[edit.start - 1 : edit.start].strip() else first]
        return replace(edit, start=edit.start + shift, end=edit.end + shift) if shift else edit

    def _slid(self, edit: Edit) -> Edit | None:
        """A deletion with the space before its word, where the one after is past markup or a line break."""
        spaced = edit.original.endswith(" ") and self.text[edit.start - 1 : edit.start] == " "
        if edit.replacement or not spaced:
            return None
        original = " " + edit.original[:-1]
        return self._placed(replace(edit, start=edit.start - 1, end=edit.end - 1, original=original))
