"""Applying tags to a sentence. Nothing else in the package does."""

from collections.abc import Sequence

from gector_d.edits.morphology import english
from gector_d.edits.tags import (
    MERGE_APOSTROPHE,
    MERGE_HYPHEN,
    SPLIT_WORDS,
    SWAP,
    UNCHANGED,
    Chain,
    Op,
    Tag,
    Tokens,
)
from gector_d.edits.transforms import transform


def apply_tags(tokens: Tokens, chains: Sequence[Chain]) -> list[str]:
    """The sentence that `chains` make of `tokens`. There is a chain for the start and one for each token."""
    return [token for run in rewrite(tokens, chains) for token in run]


def rewrite(tokens: Tokens, chains: Sequence[Chain]) -> list[list[str]]:
    """The run of tokens that each position becomes. A merged token belongs to the right-hand position.

    A tag that does not fit its position, such as a merge on the last token, changes nothing.
    """
    runs: list[list[str]] = [[], *([token] for token in tokens)]
    merges: list[tuple[int, Tag]] = []
    for position, (run, chain) in enumerate(zip(runs, chains, strict=True)):
        if chain == UNCHANGED:
            continue
        for tag in chain:
            if tag.op is Op.APPEND:
                run += [tag.arg] if tag.arg else []
            elif tag.op is Op.MERGE:
                merges.append((position, tag))
            elif position and run:
                run[:1] = rewrite_token(run[0], tag)
    for position, tag in merges:
        if 0 < position < len(tokens):
            _merge(runs[position], runs[position + 1], tag)
    return runs


def rewrite_token(token: str, tag: Tag) -> list[str]:
    """What `tag` leaves in the place of `token`, not counting appended words and merges."""
    if tag.op is Op.DELETE:
        return []
    if tag.op is Op.REPLACE or (tag.op is Op.SPELL and tag.arg):
        return [tag.arg or token]
    if tag == SPLIT_WORDS:
        return list(english().split_words(token))
    if tag.op is Op.SPLIT:
        parts = token.split("-")
        return parts if all(parts) else [token]
    return [transform(token, tag)]


def _merge(left: list[str], right: list[str], tag: Tag) -> None:
    if not (left and right):
        return
    if tag == SWAP:
        left[-1], right[0] = right[0], left[-1]
    elif tag == MERGE_APOSTROPHE:
        if word := english().merge_apostrophe(left[-1], right[0]):
            left.pop()
            right[0] = word
    else:
        right[0] = left.pop() + ("-" if tag == MERGE_HYPHEN else "") + right[0]
