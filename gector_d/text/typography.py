"""Models read ASCII quotes and dashes; writers get back the kind that they type."""

import re
import unicodedata
from typing import NamedTuple

_QUOTES = str.maketrans("‘’‚′´ʼ“”„″", "''''''\"\"\"\"")
_DASHES = str.maketrans("‐‑–—―", "-----")
_BACKTICK_APOSTROPHE = re.compile(r"(?<=[A-Za-z])`(?=[A-Za-z])")


def straighten(text: str) -> str:
    """`text` with ASCII quotes and apostrophes. Every character keeps its offset."""
    return _BACKTICK_APOSTROPHE.sub("'", text.translate(_QUOTES))


def normalise(token: str) -> str:
    """A token as the training corpora would have it."""
    return unicodedata.normalize("NFC", straighten(token).translate(_DASHES))


class Typography(NamedTuple):
    """Which marks a text curls."""

    apostrophes: bool = False
    quotes: bool = False

    @classmethod
    def of(cls, text: str) -> "Typography":
        """Each mark follows most of its own kind in `text`, or the other kind if there are none."""
        single = text.count("’") + text.count("‘") - text.count("'")
        double = text.count("”") + text.count("“") - text.count('"')
        return cls((single or double) > 0, (double or single) > 0)

    def spell(self, token: str, *, opening: bool) -> str:
        """A new token in this style. `opening` tells which way a quotation mark faces."""
        if self.apostrophes:
            token = token.replace("'", "‘" if opening else "’")
        return token.replace('"', "“" if opening else "”") if self.quotes else token
