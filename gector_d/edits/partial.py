"""Making some of a pair's edits and leaving the rest: the input of teachers and of later rounds."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from gector_d.edits.apply import rewrite
from gector_d.edits.tags import KEEP, UNCHANGED, Chain, Op, Tag, Tokens


class EditType(StrEnum):
    """The three types of edit that a teacher can have made for it."""

    APPEND = "append"
    DELETE = "delete"
    REPLACE = "replace"

    @classmethod
    def of(cls, tag: Tag) -> EditType:
        """The type of any tag but KEEP. Every g-transform counts as REPLACE."""
        return {Op.APPEND: cls.APPEND, Op.DELETE: cls.DELETE}.get(tag.op, cls.REPLACE)


class Partial(NamedTuple):
    """A partly corrected sentence."""

    tokens: list[str]
    chains: list[Chain]
    """The tags that finish the correction."""
    positions: list[int | None]
    """Where each position of the source now is, or None if an edit that was made touched it."""


def correct_type(tokens: Tokens, chains: Sequence[Chain], edit_type: EditType) -> Partial:
    """Make every edit of one type, as that type's teacher reads the sentence."""
    return correct_partly(tokens, chains, lambda position, tag: EditType.of(tag) is edit_type)


def correct_partly(tokens: Tokens, chains: Sequence[Chain], chosen: Callable[[int, Tag], bool]) -> Partial:
    """Make the edits of `extract_tags` that `chosen(position, tag)` picks.

    The words appended at one position are one edit, and the first of them is asked about.
    """
    made: list[Chain] = []
    deferred: list[tuple[Chain, Chain]] = []
    for position, chain in enumerate(chains):
        own = tuple(tag for tag in chain if tag.op is not Op.APPEND and tag != KEEP)
        appends = tuple(tag for tag in chain if tag.op is Op.APPEND)
        make_own, make_appends = (bool(edit) and chosen(position, edit[0]) for edit in (own, appends))
        made.append((own * make_own + appends * make_appends) or UNCHANGED)
        deferred.append((own * (not make_own), appends * (not make_appends)))

    new_tokens: list[str] = []
    remaining: list[Chain] = [()]
    positions: list[int | None] = []
    for position, (run, (own, appends)) in enumerate(zip(rewrite(tokens, made), deferred, strict=True)):
        first = len(remaining) if position else 0
        new_tokens += run
        remaining += [()] * len(run)
        if own:
            remaining[first] = own
        remaining[-1] += appends  # on the run's last token, or on the one before a run that is gone
        merged = position > 0 and made[position - 1][0].op is Op.MERGE
        positions.append(first if made[position] == UNCHANGED and not merged else None)
    return Partial(new_tokens, [chain or UNCHANGED for chain in remaining], positions)
