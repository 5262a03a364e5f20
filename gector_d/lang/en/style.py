"""Fixes of style, which in fluent prose mostly turn one acceptable wording into another."""

import Levenshtein

from gector_d.edits.kinds import Kind
from gector_d.lang.attempt import Attempt
from gector_d.lang.en.words import FUNCTION_WORDS, is_known
from gector_d.lang.fix import Fix

_OPTIONAL = ([","], ["-"], ["that"])
_ALIKE = 0.5  # two words that share less than this are no slip of the keys


def is_style(fix: Fix) -> bool:
    return all(map(_is_style, fix.parts))


def _is_style(attempt: Attempt) -> bool:
    old, new = ([token.lower() for token in side] for side in (attempt.old, attempt.new))
    if old + new in _OPTIONAL:
        return not (old and old[0] in (attempt.before.lower(), attempt.after.lower()))
    if len(old) > 1 and new == ["-".join(old)]:
        return True
    if not (len(old) == len(new) == 1 and attempt.kind is Kind.WRONG_WORD):
        return False
    words = {*old, *new}
    return words in ({"that", "which"}, {"n't", "not"}) or (
        words.isdisjoint(FUNCTION_WORDS)
        and all(map(is_known, words))
        and Levenshtein.ratio(old[0], new[0]) < _ALIKE
    )
