"""Guards that need no lexicon. Each says whether it refuses a fix, or objects to one of its changes."""

from itertools import pairwise

from gector_d.edits.kinds import Kind
from gector_d.lang.attempt import Attempt
from gector_d.lang.fix import Filter, Fix, any_part
from gector_d.lang.generic.literals import LONGEST_WORD, is_code, is_literal
from gector_d.lang.generic.sentences import STOPS


def alters_literal(attempt: Attempt) -> bool:
    """Addresses, paths and identifiers are never edited, nor written."""
    return any(len(token) > LONGEST_WORD or is_literal(token) for token in attempt.old + attempt.new)


def alters_figure(attempt: Attempt) -> bool:
    return any(map(has_digit, attempt.old + attempt.new))


def has_digit(token: str) -> bool:
    return any(map(str.isdigit, token))


def suits_stand_in(attempt: Attempt) -> bool:
    """The model reads one word for all inline code, so cannot tell what words or marks the code needs."""
    if not (is_code(attempt.before) or is_code(attempt.after)):
        return False
    if attempt.kind is Kind.SPELLING or attempt.drops_double:
        return False
    if attempt.kind in (Kind.WORD_FORM, Kind.CASE):
        return is_code(attempt.before)
    return bool(attempt.after) or attempt.kind is not Kind.PUNCTUATION


def makes_sentence(attempt: Attempt) -> bool:
    """Whether a change supplies the capital or the full stop that a fragment leaves out."""
    if STOPS.intersection(attempt.new) and not STOPS.intersection(attempt.old):
        return True
    old, new = "".join(attempt.old), "".join(attempt.new)
    return (old != new and old.lower() == new.lower()) or (new[:1].isupper() and not old[:1].isupper())


def completes_fragment(fix: Fix) -> bool:
    return bool(fix.fragment) and any(map(makes_sentence, fix.parts))


def loses_capital(fix: Fix) -> bool:
    """A sentence keeps its opening capital, and a new full stop has one after it."""
    whole = fix.whole
    old, new = (*whole.old, whole.after), (*whole.new, whole.after)
    if not whole.before and old[0].istitle() and new[0].islower():
        return True
    return _uncapitalised(new) > _uncapitalised(old) and whole.before not in STOPS


def _uncapitalised(tokens: tuple[str, ...]) -> int:
    return sum(mark in STOPS and word.islower() for mark, word in pairwise(tokens))


GUARDS: dict[str, Filter] = {
    "code": any_part(alters_literal),
    "stand-in": any_part(suits_stand_in),
    "numbers": any_part(alters_figure),
    "fragments": completes_fragment,
    "capitals": loses_capital,
}
