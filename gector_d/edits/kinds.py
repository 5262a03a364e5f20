"""Kinds of edit, as a writer would name them. Each can be disabled, or have its own threshold."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from gector_d.errors import InputError

# Chinese has no spaces, so each of its characters is a word.
_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_LETTERS = rf"(?:[^\W_{_HAN}]|[\u0300-\u036f])+"
_UNIT = re.compile(rf"{_LETTERS}(?:'{_LETTERS})*|\.{{3}}|\S")


class Kind(StrEnum):
    """What an edit mends."""

    PUNCTUATION = "punctuation"
    MISSING_WORD = "missing-word"
    EXTRA_WORD = "extra-word"
    WRONG_WORD = "wrong-word"
    WORD_FORM = "word-form"
    WORD_ORDER = "word-order"
    SPELLING = "spelling"
    CASE = "case"


Relate = Callable[[str, str], Kind]
"""Tells whether one lower-case word is another's form, its right spelling, or a different word."""


class Wording(NamedTuple):
    """The words, in lower case, and the punctuation marks of some text."""

    words: list[str]
    marks: list[str]

    @classmethod
    def of(cls, text: str) -> Wording:
        units = _UNIT.findall(text.lower().replace("’", "'").replace("\u00ad", ""))
        return cls([each for each in units if each[0].isalnum()], [u for u in units if not u[0].isalnum()])

    @property
    def letters(self) -> str:
        return "".join(self.words).replace("'", "")

    def without(self, other: Wording) -> Wording:
        """What is left once each word and mark of `other` is struck out."""
        return Wording(_less(self.words, other.words), _less(self.marks, other.marks))


def _less(own: list[str], others: list[str]) -> list[str]:
    return own if set(own).isdisjoint(others) else list((Counter(own) - Counter(others)).elements())


@lru_cache(maxsize=1 << 12)
def kind_of(original: str, replacement: str, relate: Relate) -> Kind:
    """The kind of edit that turns one text into another. It goes by the effect, which many tags share."""
    old, new = Wording.of(original), Wording.of(replacement)
    gone, come = old.without(new), new.without(old)
    if old.words == new.words:
        if original != replacement and original.lower() == replacement.lower():
            return Kind.CASE
        hyphenates = len(old.words) > 1 and set(gone.marks + come.marks) == {"-"}
        return Kind.SPELLING if hyphenates else Kind.PUNCTUATION
    if old.letters == new.letters:
        return Kind.SPELLING
    if not (gone.words or come.words):
        return Kind.WORD_ORDER
    if not gone.words and not gone.marks:
        return Kind.MISSING_WORD
    if not come.words and not come.marks:
        return Kind.EXTRA_WORD
    related = (relate(word, other) for word in gone.words for other in come.words)
    return next((kind for kind in related if kind is not Kind.WRONG_WORD), Kind.WRONG_WORD)


def kinds_named(names: Iterable[str]) -> frozenset[Kind]:
    """The kinds that a user has asked to disable."""
    names = list(names)
    if unknown := [name for name in names if name not in list(Kind)]:
        raise InputError(f"disable: {unknown[0]!r} is not a kind of edit; choose from {', '.join(Kind)}")
    return frozenset(map(Kind, names))
