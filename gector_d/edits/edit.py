"""What a correction returns."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import InitVar, dataclass, replace
from itertools import accumulate, pairwise
from pkgutil import resolve_name
from typing import NamedTuple, Self, cast

from gector_d.edits.kinds import Kind
from gector_d.files import LINE_END


class Reason(NamedTuple):
    """Why an edit is made."""

    kind: Kind
    explanation: str


@dataclass(frozen=True)
class Edit:
    """One whole fix: `text[start:end]`, which is `original`, becomes `replacement`.

    Any words, markup or line ends that lie between the parts of a fix are the same on both sides.
    """

    start: int
    """Where the edit begins, in code points."""
    end: int
    """Where it ends. An insertion ends where it begins."""
    original: str
    """The text that it replaces."""
    replacement: str
    """The new text."""
    tag: str
    """The name of the tag that made the edit. Several have spaces between."""
    confidence: float
    """The probability of the least likely of those tags."""
    reason: InitVar[Reason | None] = None
    """The kind and the explanation. Without it, they are worked out from the two texts, read as English."""

    def __post_init__(self, reason: Reason | None) -> None:
        vars(self)["reason"] = reason  # no field, so that `asdict` and `==` go by the six above

    @property
    def kind(self) -> Kind:
        """What the edit mends, such as `spelling`."""
        return self._explained().kind

    @property
    def explanation(self) -> str:
        """A line for the writer, such as `"She" is singular, so the verb takes -s`."""
        return self._explained().explanation

    def moved(self, by: int) -> Self:
        """This edit of a text that has `by` more characters in front."""
        return replace(self, start=self.start + by, end=self.end + by) if by else self

    def _explained(self) -> Reason:
        reason: Reason | None = vars(self)["reason"]
        return reason or cast("Reason", resolve_name("gector_d.lang.en.language:ENGLISH").reason(self))


@dataclass(frozen=True, slots=True)
class Correction:
    """The result of correcting one text."""

    text: str
    """The corrected text."""
    edits: list[Edit]
    """The edits that make it of the original. They are in order and do not overlap."""


def apply_edits(text: str, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
    """Make some of a correction's edits. Any of them may be left out.

    Args:
        text: The text that was corrected.
        edits: The edits to make, in order.
        start: Where in `text` the result begins.
        end: Where in `text` the result ends.
    """
    parts: list[str] = []
    for edit in edits:
        parts += text[start : edit.start], edit.replacement
        start = edit.end
    return "".join([*parts, text[start:end]])


def are_apart(edits: Iterable[Edit]) -> bool:
    """Whether each edit begins after the one before, and does not overlap it."""
    return all(left.end <= right.start and left.start < right.start for left, right in pairwise(edits))


def add_up(text: str, apart: Sequence[Edit], together: Sequence[Edit]) -> bool:
    """Whether edits of `text` that were worked out one by one make what they make if worked out together."""
    if not (apart and together and are_apart(apart)):
        return False
    span = min(apart[0].start, together[0].start), max(apart[-1].end, together[-1].end)
    return apply_edits(text, apart, *span) == apply_edits(text, together, *span)


def join_edits(text: str, edits: Sequence[Edit]) -> Edit:
    """One edit of `text` that makes all of `edits`, and keeps what lies between them."""
    start, end = edits[0].start, edits[-1].end
    old, new = text[start:end], apply_edits(text, edits, start, end)
    if len(edits) > 1 and old.endswith(" ") and new.endswith(" "):
        old, new = old[:-1], new[:-1]
    return replace(edits[0], end=start + len(old), original=old, replacement=new)


def split_lines(
    lines: Sequence[str], edits: Iterable[Edit], ends: re.Pattern[str] = LINE_END
) -> list[list[Edit]]:
    """`edits` of `"".join(lines)` as edits of each line. One that spans lines leaves a part on each."""
    starts = list(accumulate(map(len, lines[:-1]), initial=0))
    by_line: list[list[Edit]] = [[] for _ in lines]
    for edit in edits:
        first = bisect_right(starts, edit.start) - 1
        sides = zip(ends.split(edit.original), ends.split(edit.replacement), strict=True)
        for index, (old, new) in enumerate(sides, first):
            start = max(edit.start - starts[index], 0)
            if old != new:
                part = replace(edit, start=start, end=start + len(old), original=old, replacement=new)
                by_line[index].append(part)
    return by_line
