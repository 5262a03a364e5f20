"""Fixes of style: those that turn one acceptable wording into another more often than they mend an error."""

from gector_d.lang.attempt import Attempt
from gector_d.lang.fix import Fix


def is_style(fix: Fix) -> bool:
    return all(map(_is_optional_comma, fix.parts))


def _is_optional_comma(attempt: Attempt) -> bool:
    return attempt.old + attempt.new == (",",) and "," not in (attempt.before, attempt.after)
