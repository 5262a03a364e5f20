"""Answering a keystroke in a long text from an excerpt round it, without parsing the rest.

An excerpt stands for its part of the text if, before the change, it gave the same sentences and edits alone
as it did in place. The change may still alter how the rest is read, so a whole check must follow.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from gector_d.edits.edit import Edit
from gector_d.formats.reader import ParseError, Range
from gector_d.lsp.rereading import Unfamiliar

SHORT_TEXT = 5000  # characters, which are as soon checked whole
_REACH = 15_000

_END = r"(?:\r\n|\r(?!\n)|\n)"
# Where a line begins, then a paragraph, and then one that is not indented, such as a function.
_BOUNDS = [re.compile(each) for each in (_END, rf"{_END}[ \t]*{_END}", rf"{_END}[ \t]*{_END}(?=\S)")]


def patched(
    old: str,
    edits: Sequence[Edit],
    new: str,
    recall: Callable[[str], list[Edit]],
    correct: Callable[[str], list[Edit]],
) -> list[Edit] | None:
    """The likely edits of `new`, given the `edits` of `old`, or None if no excerpt can tell.

    `recall` is like `correct`, but raises `Unfamiliar` unless it finds sentences, all of them in `old`.
    """
    growth = len(new) - len(old)
    for start, end in _excerpts(old, new):
        first = bisect_left(edits, start, key=lambda edit: edit.start)
        last = bisect_left(edits, end + (end == len(old)), key=lambda edit: edit.start)
        if first and edits[first - 1].end > start:
            continue
        with suppress(ParseError, Unfamiliar):
            if [edit.moved(start) for edit in recall(old[start:end])] == edits[first:last]:
                inside = (edit.moved(start) for edit in correct(new[start : end + growth]))
                return [*edits[:first], *inside, *(edit.moved(growth) for edit in edits[last:])]
    return None


def _excerpts(old: str, new: str) -> Iterator[Range]:
    """Ever larger parts of `old` that hold all of the change, and the text that it may be joined to."""
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    first, last = max(len(old[:head].rstrip()) - 1, 0), len(old) - tail
    low, high = max(first - _REACH, 0), min(last + _REACH, len(old))
    tried = {(0, len(old))}
    for bound in _BOUNDS if max(len(old), len(new)) - tail - head < SHORT_TEXT else ():
        start = max((each.end() for each in bound.finditer(old, low, first + 1)), default=None if low else 0)
        end = found.end() if (found := bound.search(old, last, high)) else high if high == len(old) else None
        if start is not None and end is not None and (start, end) not in tried:
            tried.add((start, end))
            yield start, end


def _shared(one: str, other: str) -> int:
    """The length of their common start. Comparing slices is much faster than a loop over characters."""
    sizes = range(1, min(len(one), len(other)) + 1)
    return bisect_left(sizes, True, key=lambda size: one[:size] != other[:size])
