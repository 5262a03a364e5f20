"""A correction in token offsets, which is what a model hands to the filters."""

from collections.abc import Iterable
from typing import NamedTuple

from gector_d.edits.tags import Tag, Tokens


class Change(NamedTuple):
    """`sentence[start:end]` becomes `tokens`. A sentence's changes are in order and do not overlap."""

    start: int
    end: int
    tokens: tuple[str, ...]
    tags: tuple[Tag, ...]
    """The tags that made the change, over all rounds, in order."""
    confidence: float
    """The probability of the least likely of those tags."""
    causes: tuple[int, ...] = ()
    """The indices of the changes without which the model would not have made this one."""
    blind: bool = False
    """Whether the model could not read what it changed, or saw a sentence end where there is none."""
    listed: bool = False
    """Whether it comes from the user's word list, and not from the model."""


def apply_changes(
    tokens: Tokens, changes: Iterable[Change], start: int = 0, end: int | None = None
) -> tuple[str, ...]:
    """`tokens[start:end]` with `changes` made."""
    made: list[str] = []
    for change in changes:
        made += *tokens[start : change.start], *change.tokens
        start = change.end
    return (*made, *tokens[start:end])
