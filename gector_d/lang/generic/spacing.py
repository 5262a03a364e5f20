"""Where white space goes between tokens that an edit has brought together."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Flag, auto
from itertools import pairwise

from gector_d.lang.sentence import Sentence

QUOTES = frozenset("\"'")
_CLOSERS = frozenset([*",.;:!?)]}%…»", "..", "..."])
_OPENERS = frozenset("([{¿¡«")
_CURRENCIES = frozenset("$£€")


class Cling(Flag):
    """The sides on which a token takes no space."""

    NONE = 0
    LEFT = auto()
    RIGHT = auto()
    LOOSELY = auto()
    """Only where closing up would remove no white space: a hyphen does not reach across a deleted word."""


@dataclass(slots=True)
class Word:
    """A token of the corrected sentence."""

    text: str
    place: int
    """It may use the source's white space up to the gap before this source token."""
    cling: Cling = Cling.NONE
    origin: int | None = None
    """The source token that it is, wherever it now stands. None if it is new."""
    slot: int | None = None
    """The source token whose spacing it keeps: itself, or the word that it replaces."""


def is_word(token: str) -> bool:
    return any(map(str.isalnum, token))


def cling_as_typed(sentence: Sentence, index: int) -> Cling:
    """How a source token clings to its neighbours."""
    token = sentence.tokens[index]
    if is_word(token):
        return Cling.RIGHT if _is_elided(token) and sentence.touches(index + 1) else Cling.NONE
    left = Cling.LEFT if sentence.touches(index) else Cling.NONE
    right = Cling.RIGHT if sentence.touches(index + 1) else Cling.NONE
    if token in QUOTES and left and right:
        return right if sentence.tokens[index + 1][0].isalnum() else left
    if token in _CLOSERS:
        return left
    if token in _OPENERS:
        return right
    return left | right if token in QUOTES else left | right | Cling.LOOSELY


def cling_of_new(token: str, *, replaces_mark: bool) -> Cling:
    """How an inserted token other than a quotation mark clings. A `-` in place of a mark is a dash."""
    if token in _CLOSERS:
        return Cling.LEFT
    if token in _OPENERS or token in _CURRENCIES or _is_elided(token):
        return Cling.RIGHT
    if token == "/" or (token == "-" and not replaces_mark):
        return Cling.LEFT | Cling.RIGHT
    return Cling.NONE


def _is_elided(token: str) -> bool:
    """Whether a word leans on the next, like the French "l'"."""
    return token.endswith("'") and token[:-1].isalpha()


def gaps_between(sentence: Sentence, words: Sequence[Word], start: int) -> list[str]:
    """The white space after each of `words` but the last. The source's gaps from `start` are used in turn."""
    gaps = []
    unused = start
    for left, right in pairwise(words):
        if left.slot is not None:
            unused = left.slot + 1
        spare = [gap for gap in map(sentence.gap, range(unused, right.place + 1)) if gap]
        if _touch(sentence, left, right, spaced=bool(spare)):
            gaps.append("")
        else:
            gaps.append(next((gap for gap in spare if gap != " "), " "))
            unused = max(unused, right.place + 1)
    return gaps


def _touch(sentence: Sentence, left: Word, right: Word, *, spaced: bool) -> bool:
    if left.slot is not None and right.slot == left.slot + 1:
        both_kept = left.origin == left.slot and right.origin == right.slot
        if both_kept or not (is_word(left.text) and is_word(right.text)):
            return sentence.touches(right.slot)
    return any(
        side in word.cling and not (spaced and Cling.LOOSELY in word.cling)
        for word, side in ((left, Cling.RIGHT), (right, Cling.LEFT))
    )
