"""Whether a sentence shows that it is about the past."""

import re

from gector_d.edits.tags import Tokens
from gector_d.lang.en import lexicon

_PAST_WORDS = frozenset("was were had did could would ago yesterday last".split())
_NARRATIVE = re.compile(r"then|once|later|suddenly|finally|after|afterwards|1\d{3}s?|20\d\ds?")


def is_past(tokens: Tokens) -> bool:
    """Whether `tokens` have a past verb, or a word such as "ago"."""
    return any(word in _PAST_WORDS or _is_past_verb(word) for word in map(str.lower, tokens))


def shows_past(tokens: Tokens) -> bool:
    """Whether a sentence is past, or has a year or a word that tells a story."""
    return is_past(tokens) or any(_NARRATIVE.fullmatch(token.lower()) for token in tokens)


def _is_past_verb(word: str) -> bool:
    return any(
        word in forms.get("VBD", ()) and word not in forms.get("VB", ()) for forms in lexicon.paradigms(word)
    )
