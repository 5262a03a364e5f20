"""Spelling by context: SPELL says that a word is misspelt, and the REPLACE words say which near one fits."""

from collections.abc import Collection
from functools import cache, cached_property, lru_cache
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray

from gector_d.edits.apply import rewrite_token
from gector_d.edits.tags import SPELL, SPLIT_WORDS, Op, Tag
from gector_d.edits.transforms import case_of
from gector_d.lang.en import lexicon, spelling
from gector_d.lang.en.words import FUNCTION_WORDS, is_known
from gector_d.models.tagger.runtime import Floats
from gector_d.models.tagger.vocabulary import Vocabulary

_LONGEST = 30
# How much less likely each further slip of the keys makes a word, and a different first letter.
_FURTHER_SLIP = 0.01
_OTHER_INITIAL = 0.2
_OTHER_LETTER = 0.25  # letters are dropped, swapped or doubled more often than a foreign one is struck
# The dictionary's words outside the vocabulary share the unknown word's probability by their counts.
_UNKNOWN_COUNT = 2e8
# The weight left for "none of them", for a token that is a word and for one that is not.
_DOUBT = {True: 2e-2, False: 5e-5}
_LOST_SPACE = 0.3  # how likely a missing space is, beside another slip
_NEGLIGIBLE = 0.02
_FORMS = frozenset({Op.REPLACE, Op.NUMBER, Op.INFLECT})


class _Index:
    """Finds near words without measuring most: a slip adds at most one letter, and takes away at most one."""

    def __init__(self, words: Collection[str]) -> None:
        self._words = np.array(list(words), object)
        self._letters = _letter_sets(words)

    def near(self, written: str) -> dict[str, int]:
        [letters] = _letter_sets([written])
        added, lost = self._letters & ~letters, ~self._letters & letters
        for _ in range(spelling.reach(written)):  # each turn clears one bit
            added, lost = added & (added - 1), lost & (lost - 1)
        return spelling.near_words(written, self._words[added | lost == 0].tolist())


def _letter_sets(words: Collection[str]) -> NDArray[np.int32]:
    """A bit for each letter of each word. Letters that share a bit only let more words through."""
    points = np.frombuffer("".join(words).encode("utf-32-le"), np.int32)
    lengths = np.fromiter(map(len, words), np.intp)
    return np.bitwise_or.reduceat(1 << points % 31, lengths.cumsum() - lengths, dtype=np.int32)


@cache
def _dictionary(length: int) -> _Index:
    return _Index(lexicon.words_of_like_length(length))


class Speller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        first = len(vocabulary.wordless)
        self._replacements = slice(first, first + len(vocabulary.words))
        self._candidates = lru_cache(maxsize=1 << 12)(self._near)

    def revise(
        self, token: str, likely: dict[Tag, float], edited: float, probabilities: Floats
    ) -> dict[Tag, float]:
        """The `likely` tags of `token`, with fixes in the place of SPELL.

        `edited` is the probability that the token is neither kept nor deleted.
        """
        written = token.lower()
        is_plain = written.isascii() and written.replace("'", "").isalpha() and len(written) <= _LONGEST
        revised = {tag: each for tag, each in likely.items() if tag != SPELL}
        if not (is_plain and written[0] != "'" and case_of(token)):
            return revised
        misspelt = likely.get(SPELL, 0.0)
        if not self._is_word(written):  # so a tag that would leave it as it is says only that it is wrong
            for tag in [each for each in revised if each.op in _FORMS]:
                if rewrite_token(token, tag) == [token]:
                    del revised[tag]
            misspelt = edited - sum(revised.values())
        for fix, share in self.choices(token, probabilities) if misspelt > _NEGLIGIBLE else ():
            revised[fix] = revised.get(fix, 0) + misspelt * share
        return revised

    def choices(self, token: str, probabilities: Floats) -> list[tuple[Tag, float]]:
        """The likeliest fixes for a plain `token`, each with its share of SPELL."""
        written, recase = token.lower(), case_of(token) or str
        parts = () if self._is_word(written) else spelling.split_words(written)
        if not written.isalpha():
            return [(SPLIT_WORDS, 1.0)] if len(parts) == 2 else []
        words, rows, priors = self._candidates(written)
        fits = probabilities[self._replacements].astype(np.float64)
        fits /= max(fits.sum(), np.finfo(float).tiny)
        op = Op.REPLACE if self._is_word(written) else Op.SPELL
        weights = dict(zip((Tag(op, recase(word)) for word in words), fits[rows] * priors, strict=True))
        if len(parts) == 2 and FUNCTION_WORDS.intersection(parts):  # two other words may be a term
            weights[SPLIT_WORDS] = _LOST_SPACE * sum(
                fits[self._rows[each]] for each in parts if each in self._rows
            )
        total = sum(weights.values()) + _DOUBT[op is Op.REPLACE]
        return [(tag, float(weights[tag] / total)) for tag in nlargest(3, weights, key=weights.__getitem__)]

    def _is_word(self, written: str) -> bool:
        return is_known(written) or written in self._rows

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {
            word: row for row, word in enumerate(self._vocabulary.words) if word.isalpha() and word.islower()
        }

    @cached_property
    def _own(self) -> _Index:
        return _Index(self._rows)

    def _near(self, written: str) -> tuple[list[str], list[int], list[float]]:
        """The near words, the row of the head that speaks for each, and its weight before any context."""
        near = self._own.near(written)
        if not is_known(written):
            near |= _dictionary(len(written)).near(written)
        priors = [
            _FURTHER_SLIP ** (distance - 1)
            * (1 if word[0] == written[0] else _OTHER_INITIAL)
            * (1 if set(written) <= set(word) else _OTHER_LETTER)
            * (1 if word in self._rows else lexicon.frequencies()[word] / _UNKNOWN_COUNT)
            for word, distance in near.items()
        ]
        return list(near), [self._rows.get(word, 0) for word in near], priors
