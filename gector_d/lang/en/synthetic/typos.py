"""How one word comes out wrong on a keyboard: as no word, or as another."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from itertools import permutations
from random import Random

from gector_d.lang.en import lexicon
from gector_d.lang.en.keyboard import NEIGHBOURS
from gector_d.lang.en.synthetic.mistakes import Phrase
from gector_d.lang.en.synthetic.spelling import Misspeller, Misspelling
from gector_d.lang.en.words import is_known

_VOWELS = "aeiou"
_COMMON = 1_000_000  # in the dictionary's counts, where "the" has 23 billion
_ATTEMPTS = 6


class Typist:
    """Misspells words as people were seen to, or by a slip of the fingers."""

    def __init__(self, misspellings: Iterable[Misspelling]) -> None:
        self._speller = Misspeller(misspellings)

    def misspell(self, word: str, rng: Random) -> str | None:
        """A spelling of the lower-case `word` that is no word."""
        written = (rng.random() < 0.55 and self._speller.misspell(word, rng)) or mistype(word, rng)
        if len(word) > 7 and rng.random() < 0.05:
            written = mistype(written, rng)
        # A plural or a past tense that the dictionary lacks is still no misspelling.
        return None if is_known(written) or written in (word + "s", word + "d") else written


def mistype(word: str, rng: Random) -> str:
    """`word` with one letter left out, swapped, doubled, added or changed. The first seldom is."""
    at = rng.randrange(rng.random() > 0.05, len(word))
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    other = rng.choice(_VOWELS if letter in _VOWELS and rng.random() < 0.6 else NEIGHBOURS[letter])
    slips = (tail, tail[:1] + letter + tail[1:], 2 * letter + tail, letter + other + tail, other + tail)
    return head + rng.choices(slips, (42, 24, 8, 10, 16))[0]


def another_word(word: str, rng: Random) -> str | None:
    """A common word that a slip makes of `word`, other than one of its own forms."""
    tries = (mistype(word, rng) for _ in range(_ATTEMPTS))
    return next((each for each in tries if _is_common(each) and each not in lexicon.forms(word)), None)


def regularised(word: str) -> list[str]:
    """What `word` would be if its ending were simply stuck on its stem: "retrys", "stoped", "childs"."""
    endings = {"NNS": "s", "VBZ": "s", "VBD": "ed", "VBN": "ed", "VBG": "ing"}
    made = {
        (stem.removesuffix("e") if ending == "ed" else stem) + ending
        for paradigm in lexicon.paradigms(word)
        for form, ending in endings.items()
        for stem in paradigm.get("VB", paradigm.get("NN", ()))[:1]
        if word in paradigm.get(form, ()) and word != stem
    }
    return sorted(each for each in made if not is_known(each))


@cache
def confusions() -> Mapping[Phrase, list[Phrase]]:
    """What is written for each phrase of `confusions.txt`."""
    table = defaultdict(list)
    for line in (files(__package__) / "confusions.txt").read_text(encoding="utf-8").splitlines():
        phrases = [tuple(each.split("_")) for each in line.partition("#")[0].split() if each not in "=>"]
        pairs = permutations(phrases, 2) if "=" in line else ((phrases[0], each) for each in phrases[1:])
        for meant, written in pairs:
            table[meant].append(written)
    return dict(table)


@lru_cache(maxsize=1 << 16)
def _is_common(word: str) -> bool:
    return lexicon.frequencies().get(word, 0) >= _COMMON and bool(lexicon.paradigms(word))
