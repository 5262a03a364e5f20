"""Whether a sentence shows that it is about the past."""

import re

from gector_d.edits.tags import Tokens
from gector_d.lang.en import lexicon

PAST_WORDS = frozenset("was were had did could would ago yesterday last".split())
_NARRATIVE = re.compile(r"then|once|later|suddenly|finally|after|afterwards|1\d{3}s?|20\d\ds?")


def shows_past(tokens: Tokens) -> bool:
    """Whether `tokens` have a past verb, a year, or a word that places or tells a story."""
    words = map(str.lower, tokens)
    return any(word in PAST_WORDS or _NARRATIVE.fullmatch(word) or _is_past_verb(word) for word in words)


def _is_past_verb(word: str) -> bool:
    return any(
        word in forms.get("VBD", ()) and word not in forms.get("VB", ()) for forms in lexicon.paradigms(word)
    )
