"""The g-transforms that rewrite one token, and the choice of a tag for a change to one token."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from gector_d.edits.morphology import english
from gector_d.edits.tags import CASES, INFLECTIONS, PLURAL, SINGULAR, SPELL, VERBS, Op, Tag

Namer = Callable[[str, str, str], Tag]
"""Chooses the tag that turns a token into a word, given the token, the word and the word before it."""

# What GECToR's case tags do to any token.
RECASE: dict[str, Callable[[str], str]] = {
    "LOWER": str.lower,
    "CAPITAL": str.capitalize,
    "UPPER": str.upper,
    "CAPITAL_1": lambda token: token[:1] + token[1:].capitalize(),
    "UPPER_-1": lambda token: token[:-1].upper() + token[-1:],
}

_NEED_WORDS = (Op.NUMBER, Op.VERB, Op.INFLECT, Op.SPELL)


def transform(token: str, tag: Tag) -> str:
    """What a case, number, verb, inflection or spelling tag makes of `token`: itself if it does not fit."""
    if tag.op is Op.CASE:
        flattens = tag.arg == "CAPITAL" and case_of(token) is None
        return token if flattens else RECASE[tag.arg](token)
    recase = case_of(token)
    if recase is None or tag.op not in _NEED_WORDS:
        return token
    changed = english().transform(token.lower(), tag)
    return recase(changed) if changed else token


def grammatical_transforms(token: str, word: str) -> tuple[Tag, ...]:
    """Every case, number, inflection and verb tag that turns `token` into `word`, in that order."""
    return _transforms_between(token, word) if word.lower() in english().forms(token.lower()) else ()


@lru_cache(maxsize=1 << 16)
def _transforms_between(token: str, word: str) -> tuple[Tag, ...]:
    candidates = CASES if token.lower() == word.lower() else (PLURAL, SINGULAR, *INFLECTIONS, *VERBS)
    return tuple(tag for tag in candidates if transform(token, tag) == word)


def names(token: str, word: str, previous: str, *, by_dictionary: bool = True) -> Iterator[Tag]:
    """Every tag that turns `token` into `word`, the most general first and REPLACE last."""
    transforms = grammatical_transforms(token, word)
    if previous.lower() in english().before_verbs:
        yield from sorted(transforms, key=lambda tag: tag.op is Op.NUMBER)
    else:
        yield from transforms
    if by_dictionary and transform(token, SPELL) == word:
        yield SPELL
    yield Tag(Op.REPLACE, word)


def native_name(token: str, word: str, previous: str) -> Tag:
    """The namer for the factorised head: spelling is a transform, and inflections go by their target form."""
    return next(tag for tag in names(token, word, previous) if tag.op is not Op.VERB)


def contextual_name(token: str, word: str, previous: str) -> Tag:
    """The namer for a head that spells by context, which marks any slip of the keys with SPELL."""
    tag = next(tag for tag in names(token, word, previous, by_dictionary=False) if tag.op is not Op.VERB)
    recase = case_of(token)
    slipped = recase and recase(word) == word and english().is_slip(token.lower(), word.lower())
    return Tag(Op.SPELL, word) if tag.op is Op.REPLACE and slipped else tag


def plain_name(token: str, word: str, previous: str) -> Tag:
    """The namer for languages other than English, whose only transforms are those of case."""
    cases = _transforms_between(token, word) if token.lower() == word.lower() else ()
    return cases[0] if cases else Tag(Op.REPLACE, word)


def gector_name(token: str, word: str, previous: str) -> Tag:
    """The namer for label files and the flat head: only tags by which GECToR would also give `word`."""
    for tag in grammatical_transforms(token, word):
        if tag.op is not Op.INFLECT and gector_transform(token, tag) == word:
            return tag
    return Tag(Op.REPLACE, word)


def gector_transform(token: str, tag: Tag) -> str:
    """What a transform means in a GECToR label file, where case and number take no notice of the word."""
    if tag.op is Op.CASE:
        return RECASE[tag.arg](token)
    if tag.op is Op.NUMBER:
        return token + "s" if tag == PLURAL else token[:-1]
    return transform(token, tag)


def case_of(token: str) -> Callable[[str], str] | None:
    """The function that gives a lower-case word the case of `token`; None for the likes of `iPhone`."""
    return next((case for case in (str.lower, str.capitalize, str.upper) if case(token) == token), None)
