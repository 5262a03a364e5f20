"""Capitals and the ends of sentences go together, so a model that proposes only one of them is refused."""

import re
from itertools import pairwise

from gector_d.edits.kinds import Kind
from gector_d.lang.en.words import FUNCTION_WORDS
from gector_d.lang.fix import Fix
from gector_d.lang.generic.guards import loses_capital

_COLON = re.compile(r":[ \t]*\r?\n?[ \t]*\Z")
_NEVER_NAMES = FUNCTION_WORDS - {"i", "may", "will"}


def refuses(fix: Fix) -> bool:
    whole = fix.whole
    in_title = whole.after.istitle() and whole.after != "I"
    gained = _stray((whole.before, *whole.new)) > _stray((whole.before, *whole.old))
    if (
        whole.kind is Kind.CASE
        and not whole.start
        and whole.new != ("I",)
        and _COLON.search(fix.prose_before()[-9:])
    ):
        return True  # the sentence may go on from the line above
    return loses_capital(fix) or (gained and not in_title)


def _stray(tokens: tuple[str, ...]) -> int:
    """The number of words such as "We" that have a capital inside a sentence."""
    return sum(
        word.istitle() and word.lower() in _NEVER_NAMES and (before == "," or before.isalpha())
        for before, word in pairwise(tokens)
    )
