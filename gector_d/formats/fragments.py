"""Headings, list items, cells and labels are not made into sentences."""

import re
from bisect import bisect_right
from dataclasses import replace

from gector_d.edits.edit import Edit
from gector_d.formats.reader import Block, Range, Role
from gector_d.lang.en.words import ARTICLES, SUBJECTS

_STOPS = ".!?。！？"
_BE = frozenset("is are was were".split())
_LABEL = re.compile(r"[^\w\n*]{0,4}(\*\*|__)[^*\n]{1,100}?\1(?::|(?<=[:!]..)|[ \t]*$)", re.MULTILINE)


class Fragments:
    """The parts of `source` that are not whole sentences."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._ranges: list[Range] = []
        self._terse: list[bool] = []
        self._previous: Block | None = None

    def add(self, block: Block) -> None:
        """Take in the next block, of any kind."""
        previous, self._previous = self._previous, block
        if previous and previous.lines and block.role is Role.DISPLAY:
            self._mark(previous.lines[-1][-1].end, previous.lines[-1][-1].end)
        if not block.lines:
            return
        start, end = block.lines[0][0].start, block.lines[-1][-1].end
        if block.role is not Role.PARAGRAPH:
            self._mark(start, end, terse=block.role is Role.TITLE)
        elif label := _LABEL.match(self._source, start, block.lines[0][-1].end):
            self._mark(*label.span(), terse=True)
        elif previous and previous.role is Role.DISPLAY and self._source[start].islower():
            self._mark(start, start)

    def restrained(self, edit: Edit) -> Edit | None:
        """What is left of an edit of the source once it supplies nothing that a fragment leaves out."""
        index = bisect_right(self._ranges, edit.start, key=lambda fragment: fragment[0]) - 1
        if index < 0 or edit.start > self._ranges[index][1]:
            return edit
        if edit.original[-1:].isalnum() and (unstopped := edit.replacement.rstrip(_STOPS)):
            edit = replace(edit, replacement=unstopped)
        old, new = edit.original.strip(), edit.replacement.strip()
        if edit.original == edit.replacement or any(stop in new and stop not in old for stop in _STOPS):
            return None
        if new == "I" or new.startswith(("I'", "I’")):
            return edit
        if old != new and old.lower() == new.lower():
            return None
        if new[:1].isupper():
            if not old or new.lower().endswith(f" {old.lower()}"):  # "Can" does not become "It can"
                return None
            if old[0].islower():
                return replace(edit, replacement=edit.replacement.replace(new[0], new[0].lower(), 1))
        if self._terse[index] and ((old, new) == (":", "") or (not old and new in ARTICLES)):
            return None
        return None if not old and new in _BE and not self._follows_pronoun(edit.start) else edit

    def _mark(self, start: int, end: int, *, terse: bool = False) -> None:
        """A `terse` fragment may leave out its articles too."""
        if not self._ranges or start > self._ranges[-1][1]:
            self._ranges.append((start, end))
            self._terse.append(terse)

    def _follows_pronoun(self, index: int) -> bool:
        words = self._source[max(index - 10, 0) : index].lower().split()
        return bool(words) and words[-1] in SUBJECTS
