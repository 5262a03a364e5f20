"""Misspellings: those that people were seen to write, and new ones made of the same slips."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from random import Random

import Levenshtein

from gector_d.lang.en import lexicon

Misspelling = tuple[str, str]
"""A word, and how it was written."""

_FURTHEST = 3  # edits from a word to its misspelling
_SHORTEST_SLIPPED = 4  # a slip in a shorter word leaves too little to tell which word was meant
_NOVELTY = 2  # a word with this many misspellings on record gets a new one half the time
_SMOOTHING = 20


def is_misspelling(word: str, written: str) -> bool:
    """Whether `written` is no word, and is close to the word `word`. Both are in lower case."""
    return (
        (word + written).isalpha()
        and Levenshtein.distance(word, written) <= min(_FURTHEST, (len(word) + 1) // 2)
        and lexicon.is_word(word)
        and not lexicon.is_word(written)
    )


class Misspeller:
    """Misspells words. A slip rewrites a few letters with the one on either side: `rie` as `rei`."""

    def __init__(self, misspellings: Iterable[Misspelling]) -> None:
        self._seen: defaultdict[str, list[str]] = defaultdict(list)
        self._slips: defaultdict[str, list[str]] = defaultdict(list)
        chances: Counter[str] = Counter()
        for word, written in misspellings:
            if not is_misspelling(word, written):
                continue
            if written not in self._seen[word]:
                chances.update(letters for _, letters in _stretches(word))
                letters, slip = _slip(word, written)
                if abs(len(letters) - len(slip)) <= 1:
                    self._slips[letters].append(slip)
            self._seen[word].append(written)
        self._rates = {
            letters: len(slips) / (chances[letters] + _SMOOTHING) for letters, slips in self._slips.items()
        }

    def misspell(self, word: str, rng: Random) -> str | None:
        """A misspelling of the lower-case `word`. Words outside the dictionary are left alone."""
        seen = self._seen.get(word, ())
        if rng.random() * (len(seen) + _NOVELTY) < len(seen):
            return rng.choice(seen)
        places = [(start, letters) for start, letters in _stretches(word) if letters in self._rates]
        if len(word) < _SHORTEST_SLIPPED or not places:
            return rng.choice(seen) if seen else None
        [(start, letters)] = rng.choices(places, [self._rates[letters] for _, letters in places])
        padded = f"^{word}$"
        written = (padded[:start] + rng.choice(self._slips[letters]) + padded[start + len(letters) :])[1:-1]
        return written if is_misspelling(word, written) else None


def _stretches(word: str) -> Iterator[tuple[int, str]]:
    """Each run of letters that a slip can rewrite, and where it starts. `^` and `$` mark the word's ends."""
    padded = f"^{word}$"
    return ((i, padded[i : i + size]) for size in (2, 3, 4) for i in range(len(padded) - size + 1))


def _slip(word: str, written: str) -> tuple[str, str]:
    right, wrong = f"^{word}$", f"^{written}$"
    while right[:2] == wrong[:2]:
        right, wrong = right[1:], wrong[1:]
    while right[-2:] == wrong[-2:] and min(len(right), len(wrong)) > 2:
        right, wrong = right[:-1], wrong[:-1]
    return right, wrong
