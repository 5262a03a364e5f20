"""A correction in token offsets, which is what the decoder hands to the code that splices text."""

from typing import NamedTuple

from gector_d.edits.tags import Tag


class Change(NamedTuple):
    """`sentence[start:end]` becomes `tokens`. A sentence's changes are in order and do not overlap."""

    start: int
    end: int
    tokens: tuple[str, ...]
    tags: tuple[Tag, ...]
    """The tags that made the change, over all rounds, in order."""
    confidence: float
    """The probability of the least likely of those tags."""
