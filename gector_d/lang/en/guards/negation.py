"""A negation may be reworded, and the second of a double negative removed, but none added or dropped."""

from collections.abc import Iterable

from rapidfuzz.distance import OSA

from gector_d.lang.attempt import Attempt
from gector_d.lang.en.words import CONJUNCTIONS, SUBJECTS, is_known
from gector_d.lang.fix import Fix

_CONTRACTED = "do does did is are was were has have had ca wo sha could would should must might need ai"
# Without their apostrophes, which writers misplace.
_NEGATIVES = frozenset(
    "no not nt never none nobody noone nothing nowhere neither nor non cannot hardly scarcely without".split()
).union(f"{stem}nt" for stem in _CONTRACTED.split())
_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_SHORTEST_STEM = 3
_CLAUSE_WORDS = 8
_LONGEST_REWORDING = 4


def refuses(fix: Fix) -> bool:
    whole = fix.whole
    reworded = len(whole.old) <= _LONGEST_REWORDING and _count(whole.old) == _count(whole.new)
    if reworded:
        return not whole.keeps_letters and any(map(_reverses, fix.parts))
    return any(_reverses(part) or objects(part) for part in fix.parts)


def objects(attempt: Attempt) -> bool:
    gained = _count(attempt.new) - _count(attempt.old)
    if gained < 0:
        return not (_follows_negation(attempt) or attempt.drops_double)
    if gained > 0:
        earlier = (token.lower() for token in attempt.tokens[max(attempt.start - 20, 0) : attempt.start])
        return not (attempt.new == ("nor",) and "neither" in earlier)
    return _reverses(attempt)


def _reverses(attempt: Attempt) -> bool:
    """Whether a word becomes its opposite."""
    if not len(attempt.old) == len(attempt.new) == 1:
        return False
    old, new = attempt.old[0].lower(), attempt.new[0].lower()
    if is_known(old) and (old == "without") != (new == "without"):
        return True
    return _is_opposite(old, new) or _is_opposite(new, old)


def _count(tokens: Iterable[str]) -> int:
    return sum(_is_negative(token.lower()) for token in tokens)


def _is_negative(word: str) -> bool:
    """Whether `word` is a negation, or may be one misspelt: "should'nt", "dosent", "nevr", "isnot"."""
    letters = word.replace("'", "")
    if letters in _NEGATIVES or word.endswith(("n't", "'nt")):
        return True
    if not letters.isalpha() or is_known(word):
        return False
    if sorted(letters) == ["n", "o", "t"] or (letters.endswith("not") and is_known(letters[:-3])):
        return True
    return any(
        each[0] == letters[0] and OSA.distance(each, letters) <= (len(each) > 3) + (len(each) > 6)
        for each in _NEGATIVES
    )


def _is_opposite(word: str, stem: str) -> bool:
    prefix = word.removesuffix(stem)
    is_prefixed = word.endswith(stem) and prefix in _PREFIXES
    return len(stem) >= _SHORTEST_STEM and (
        is_prefixed or word.removesuffix("less") == stem.removesuffix("ful") != word
    )


def _follows_negation(attempt: Attempt) -> bool:
    """Whether the clause is negative already. Its first negation always stays, so both cannot go at once."""
    word = attempt.old[0].lower()
    if word in ("without", "non"):
        return False
    # Further on, "not" has a verb of its own: "Nobody told me not to go".
    reach = 2 if word.endswith(("not", "n't", "nt")) else _CLAUSE_WORDS
    for index in range(attempt.start - 1, attempt.start - 1 - reach, -1):
        earlier = attempt.at(index).lower()
        if _is_negative(earlier):
            return earlier != "non"
        subject = earlier in SUBJECTS and earlier not in ("it", "you", "there")
        if subject or earlier in CONJUNCTIONS or not earlier.replace("'", "").isalnum():
            return False
    return False
