"""Outputs that are no correction of their sentence, which then stays as it is."""

import re
from enum import StrEnum

from rapidfuzz.distance import LCSseq

from gector_d.edits.tags import Tokens

# A token or phrase three times running, or a phrase of four or more tokens twice.
_LOOP = re.compile(r"(.+?)\1{2,}|(.{4,}?)\2", re.DOTALL)
_FREE_TOKENS = 2  # so few may go from a sentence, however short it is


class Failure(StrEnum):
    EMPTY = "empty"
    UNFINISHED = "unfinished"
    """It does not end, or ends when over a third of the sentence is still to come."""
    LOOPING = "looping"
    UNRELATED = "unrelated"
    """It keeps less than half of the sentence."""


def failure_of(source: Tokens, output: Tokens) -> Failure | None:
    letters = {token: chr(number) for number, token in enumerate(dict.fromkeys([*source, *output]))}
    old, new = ("".join(letters[token] for token in tokens) for tokens in (source, output))
    if old == new:
        return None
    if not new:
        return Failure.EMPTY
    if _looped(new) > _looped(old):
        return Failure.LOOPING
    if len(old) - len(new) > max(len(old) / 3, _FREE_TOKENS):
        return Failure.UNFINISHED
    if len(old) - LCSseq.similarity(old, new) > max(len(old) / 2, _FREE_TOKENS + 1):
        return Failure.UNRELATED
    return None


def _looped(letters: str) -> int:
    return sum(len(match[0]) for match in _LOOP.finditer(letters))
