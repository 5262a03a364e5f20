"""Which words a writer may have meant: those a slip of the keys away, and those that were run together."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gector_d.lang.en import lexicon
from gector_d.lang.en.words import FUNCTION_WORDS, is_known, regular_forms

_CLITIC = re.compile(r"(.+?)(nt|re|ve|ll|s|m|d)", re.IGNORECASE)
_NEGATED = "do does did is are was were has have had ca wo could should would must need".split()
_SOUND_ALIKES = {"your": ("you", "'re"), "their": ("they", "'re"), "whose": ("who", "'s")}
# In the dictionary's counts, where "the" has 23 billion. Rarer parts can be found in any word.
_RAREST_PART = 300_000


def reach(written: str) -> int:
    """How many slips of the keys may lie between the lower-case `written` and the word that was meant."""
    return 1 if is_known(written) else 2 + (len(written) > 8)


def is_slip(written: str, word: str) -> bool:
    """Whether `written` for `word` is a matter of spelling, as "on" for "in" is not. Both are lower case."""
    return (
        (written + word).isalpha()
        and (written + word).isascii()
        and 0 < OSA.distance(written, word) <= reach(written)
        and not {written, word} <= FUNCTION_WORDS
    )


def near_words(written: str, words: Iterable[str]) -> dict[str, int]:
    """Those of `words` that are within reach of the lower-case `written`, with their distances.

    To give a word the regular ending is one slip, however many letters differ: "retrys" for "retries".
    """
    found = process.extract(written, words, scorer=OSA.distance, score_cutoff=reach(written), limit=None)
    forms = {form for form in regular_forms(written) if form[-1:] == written[-1:]}
    return {word: 1 if word in forms else distance for word, distance, _ in found if distance}


@lru_cache(maxsize=1 << 12)
def split_words(token: str) -> tuple[str, ...]:
    """The two tokens that `token` stands for, if it can: "a lot" for "alot", and "it 's" for "its"."""
    word = token.lower()
    if not (word.isascii() and word.replace("'", "").isalpha() and word[0] != "'"):
        return (token,)
    if parts := _SOUND_ALIKES.get("their" if word == "there" else word):
        return token[: len(parts[0]) - 1] + parts[0][-1], parts[1]
    if "'" not in word and (cut := _likeliest_cut(word)):
        return token[:cut], token[cut:]
    if match := _CLITIC.fullmatch(token.replace("'", "")):
        return (_auxiliary(match[1]), "n't") if match[2].lower() == "nt" else (match[1], "'" + match[2])
    return (token,)


def merge_apostrophe(token: str, clitic: str) -> str | None:
    """The one word that sounds like a contraction or a possessive: "its" for "it 's"."""
    for word, parts in _SOUND_ALIKES.items():
        if (token.lower(), clitic) == parts:
            return token[:-1] + word[len(token) - 1 :]
    return token + "s" if clitic == "'s" and token.isalpha() else None


def _auxiliary(stem: str) -> str:
    """The word before "n't" that `stem` is one slip from. Letters are left out more often than added."""
    near = {word: OSA.distance(stem.lower(), word) for word in _NEGATED}
    best = min(near, key=lambda word: (near[word], -len(word)))
    return (best.capitalize() if stem.istitle() else best) if near[best] == 1 else stem


def _likeliest_cut(word: str) -> int | None:
    counts = lexicon.frequencies()

    def count(part: str) -> int:
        return counts.get(part, 0) if len(part) > 2 or part in FUNCTION_WORDS else 0

    cuts = {cut: (count(word[:cut]), count(word[cut:])) for cut in range(1, min(len(word) - 1, 20))}
    likely = {cut: left * right for cut, (left, right) in cuts.items() if min(left, right) >= _RAREST_PART}
    return max(likely, key=likely.__getitem__, default=None)
