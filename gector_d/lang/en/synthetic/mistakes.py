"""The kinds of mistake, and how each is made in a correct sentence."""

from enum import Enum, auto
from random import Random
from typing import NamedTuple

from gector_d.edits.tags import Tokens
from gector_d.lang.en import lexicon
from gector_d.lang.en.synthetic.spelling import Misspeller
from gector_d.lang.en.synthetic.words import NAME, forms, word_class

Phrase = tuple[str, ...]

_SHORTEST_PART = 4


class Kind(Enum):
    """What happens to the word that follows a mistake's literal phrase."""

    PHRASE = auto()  # nothing: the phrase is the whole mistake
    INFLECT = auto()
    MISSPELL = auto()
    LOWER = auto()
    CAPITAL = auto()
    SPLIT = auto()
    SWAP = auto()  # with the next word
    JOIN = auto()  # to the next word


DOUBTFUL = (Kind.PHRASE, Kind.INFLECT, Kind.SWAP)
"""The kinds that can leave a correct sentence."""

Category = tuple[Kind, bool, bool, bool]


class Mistake(NamedTuple):
    """The phrase `correct` is written as `wrong`, then the next word is changed as `kind` says.

    Either phrase may be empty. `to go` as `going` is `Mistake(INFLECT, ("to",), (), ("VB", "VBG"))`.
    """

    kind: Kind
    correct: Phrase = ()
    wrong: Phrase = ()
    detail: Phrase = ()
    """The right and the wrong form for INFLECT; the classes of the two words for SWAP and JOIN."""

    @property
    def category(self) -> Category:
        """What it shares with mistakes that are undone by the same kind of tag."""
        has_words = any(map(str.isalpha, self.correct + self.wrong))
        return self.kind, bool(self.correct), bool(self.wrong), has_words


def make(
    mistake: Mistake, tokens: Tokens, start: int, speller: Misspeller, rng: Random
) -> tuple[int, Phrase] | None:
    """Where `mistake` ends if made at `start`, and the tokens that it leaves; None if it does not fit."""
    end = start + len(mistake.correct)
    if tuple(tokens[start:end]) != mistake.correct:
        return None
    if mistake.kind is Kind.PHRASE:
        return end, mistake.wrong
    if mistake.kind in (Kind.SWAP, Kind.JOIN):
        pair = tuple(tokens[end : end + 2])
        if tuple(map(word_class, pair)) != mistake.detail or not "".join(pair).islower():
            return None
        return end + 2, pair[::-1] if mistake.kind is Kind.SWAP else ("".join(pair),)
    if end == len(tokens) or (mistake.kind is Kind.LOWER and end and _is_common(tokens[end])):
        return None
    changed = _change(mistake, tokens[end], speller, rng)
    return (end + 1, (*mistake.wrong, *changed.split())) if changed and changed != tokens[end] else None


def _change(mistake: Mistake, token: str, speller: Misspeller, rng: Random) -> str | None:
    word = token.lower()
    if mistake.kind is Kind.LOWER:
        return word if token.istitle() and word in lexicon.frequencies() else None
    if token != word or not token.isalpha():
        return None
    if mistake.kind is Kind.MISSPELL:
        return speller.misspell(word, rng)
    if mistake.kind is Kind.INFLECT:
        right, wrong = mistake.detail
        return lexicon.inflect(word, wrong, current=right) if right in forms(word) else None
    return word.capitalize() if mistake.kind is Kind.CAPITAL else _split(word)


def _is_common(token: str) -> bool:
    """Whether a name is as good in lower case, as the `Park` of `Hyde Park` would be elsewhere."""
    return word_class(token) == NAME and bool(lexicon.paradigms(token.lower()))


def _split(word: str) -> str | None:
    """A compound as its two words: `foot ball`."""
    cuts = ((word[:i], word[i:]) for i in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1))
    return next((" ".join(parts) for parts in cuts if all(map(lexicon.paradigms, parts))), None)
