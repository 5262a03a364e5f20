"""An editor cannot underline an empty range, so an insertion is shown with a word beside it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gector_d.edits.edit import Edit

MARKUP = "\0"
"""Stands in a text for each character that is not to be taken in."""

_REACH = 40
# The nearest word or Chinese character, with the spaces up to it; failing that, one character of the text.
_NEIGHBOUR = re.compile(r" *[^\s\0\u2e80-\U0010ffff]+| *[^\s\0]|[^\0]")


class Underline(NamedTuple):
    start: int
    end: int
    replacement: str


def widened(text: str, edits: Sequence[Edit]) -> list[Underline]:
    """One for each edit, none overlapping another. An insertion stays empty if no text beside it is free."""
    found: list[Underline] = []
    for number, edit in enumerate(edits, 1):
        underline = Underline(edit.start, edit.end, edit.replacement)
        if not edit.original:
            low = max(found[-1].end if found else 0, edit.start - _REACH)
            high = min(edits[number].start if number < len(edits) else len(text), edit.end + _REACH)
            underline = _with_neighbour(underline, text[low : edit.start], text[edit.end : high])
        found.append(underline)
    return found


def _with_neighbour(insertion: Underline, before: str, after: str) -> Underline:
    """An insertion widened into the free text on one side: "dog" to "a dog", but "cat" to "cat,"."""
    left, right = (found[0] if (found := _NEIGHBOUR.match(side)) else "" for side in (before[::-1], after))
    start, end, new = insertion
    leans_right = right.strip() and (new.endswith(" ") or not left.strip())
    if leans_right or not left:
        return Underline(start, end + len(right), new + right)
    return Underline(start - len(left), end, left[::-1] + new)
