"""Numbers, in figures or in words, keep their values."""

from rapidfuzz.distance import OSA

from gector_d.lang.attempt import Attempt
from gector_d.lang.en.words import is_known
from gector_d.lang.generic.guards import alters_figure, has_digit

# "one", "first" and "second" are more often something other than a number, so may come and go.
_VAGUE = frozenset({"one", "first", "second"})
_NUMBERS = _VAGUE.union(
    "zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand "
    "million billion trillion dozen third fourth fifth sixth seventh eighth ninth tenth".split()
)


def objects(attempt: Attempt) -> bool:
    if alters_figure(attempt):
        return True
    if has_digit(attempt.after) and _marks_figure(attempt):
        return True
    old, new = _values(attempt.old), _values(attempt.new)
    if old == new:
        return False
    if old and new:  # another value, or another order
        return True
    if _VAGUE.issuperset(old + new):
        return is_count(attempt.before) or is_count(attempt.after)
    word = "".join(attempt.old).lower()
    misspelt = new and word.isalpha() and (not is_known(word) or OSA.distance(word, new[0]) == 1)  # "tow"
    return not (misspelt or attempt.keeps_letters)


def _marks_figure(attempt: Attempt) -> bool:
    """Whether the marks before a figure would change its sign, or join it to the one before."""
    marks = set(attempt.old + attempt.new)
    if has_digit(attempt.before):
        if attempt.new and all(map(str.isalpha, marks)):
            return False
        return not (marks == {","} and len(attempt.after) == 4)  # "May 5, 2020"
    return "-" in marks


def _values(tokens: tuple[str, ...]) -> list[str]:
    words = (token.lower().removesuffix("ly").removesuffix("s") for token in tokens)
    return [word for word in words if word in _NUMBERS]


def is_count(token: str) -> bool:
    return token.lower() in _NUMBERS - _VAGUE
