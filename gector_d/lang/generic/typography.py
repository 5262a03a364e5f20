"""Models read ASCII quotes and dashes; writers get back the kind that they type."""

import re
import unicodedata
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

_STRAIGHT = str.maketrans("‘’‚′´ʼ“”„″‐‑", "'" * 6 + '"' * 4 + "--")
_SOFT_HYPHEN = "\u00ad"
_DASHES = str.maketrans("–—―", "---", _SOFT_HYPHEN)
_BACKTICK_APOSTROPHE = re.compile(r"(?<=[A-Za-z])`(?=[A-Za-z])")


def straighten(text: str) -> str:
    """`text` with ASCII quotes, apostrophes and hyphens. Every character keeps its offset."""
    return _BACKTICK_APOSTROPHE.sub("'", text.translate(_STRAIGHT))


def normalise(token: str) -> str:
    """A token as the training corpora would have it."""
    return unicodedata.normalize("NFC", straighten(token).translate(_DASHES)) or token


def hyphenated_like(typed: str, word: str) -> str:
    """`word` with the soft hyphens of the `typed` word that it replaces, wherever the two run alike."""
    if _SOFT_HYPHEN not in typed:
        return word
    *heads, _ = accumulate(map(len, typed.split(_SOFT_HYPHEN)))
    blocks = SequenceMatcher(None, normalise(typed).lower(), word.lower()).get_matching_blocks()
    shifts = {
        head: new - old for head in heads for old, new, size in blocks if old <= head <= old + size > old
    }
    places = {head + shift for head, shift in shifts.items()}
    cuts = [0, *sorted(places - {0, len(word)}), len(word)]
    return _SOFT_HYPHEN.join(word[start:end] for start, end in pairwise(cuts))


class Typography(NamedTuple):
    """Which marks a text curls."""

    apostrophes: bool = False
    quotes: bool = False

    @classmethod
    def of(cls, text: str, default: Typography | None = None) -> Typography:
        """Each mark follows most of its own kind in `text`, or else the other kind, or else `default`."""
        single = text.count("’") + text.count("‘") - text.count("'")
        double = text.count("”") + text.count("“") - text.count('"')
        if default and not (single or double):
            return default
        return cls((single or double) > 0, (double or single) > 0)

    def spell(self, token: str, *, opening: bool) -> str:
        """A new token in this style. `opening` tells which way a quotation mark faces."""
        if self.apostrophes:
            token = token.replace("'", "‘" if opening else "’")
        return token.replace('"', "“" if opening else "”") if self.quotes else token
