"""Jargon and rare words stay. An unknown word changes only into one that it could be a misspelling of."""

import re
from functools import cache
from importlib.resources import files

from rapidfuzz.distance import OSA

from gector_d.edits.tags import SPELL
from gector_d.lang.attempt import Attempt
from gector_d.lang.en import lexicon
from gector_d.lang.en.words import FUNCTION_WORDS, are_related, frequency, is_known, regular_forms
from gector_d.lang.fix import Fix

# Counts in SymSpell's dictionary, where "the" has 23 billion and "addendum" 1.7 million.
_RARE = 2_000_000
_NEEDED = (0, 500_000, 10_000_000)

_PREFIX = re.compile(
    "anti|auto|co|de|hyper|inter|meta|micro|mis|multi|non|over|post|pre|re|semi|sub|super|un"
)
_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in [
        ("ph", "f"),
        ("^kn", "n"),
        ("^wr", "r"),
        ("(?<=.)[ts]i(?=[oa])|s?c(?=[eiy])|z|x", "s"),
        ("[cq]", "k"),
        ("^h?[aeiouy]", "A"),
        ("[aeiouyh]", ""),
        (r"(.)\1+", r"\1"),
    ]
]


def refuses(fix: Fix) -> bool:
    return any(_objects(part, fix.whole.keeps_letters) for part in fix.parts)


def _objects(attempt: Attempt, keeps_letters: bool) -> bool:
    if len(attempt.old) != 1 or not attempt.old[0].isalpha() or attempt.drops_double:
        return False
    word, new = attempt.old[0].lower(), "".join(attempt.new).lower()
    if attempt.before.endswith("s") and attempt.before.lower() in _jargon() and makes_verb_plural(word, new):
        return True
    if word in FUNCTION_WORDS or _is_contraction(word):
        return False
    if is_jargon(word):
        return True
    if keeps_letters or attempt.keeps_letters:
        return False
    if is_known(word):
        return attempt.tag == SPELL or (
            frequency(word) < _RARE and len(word) > 5 and not are_related(word, new)
        )
    if not new or (_is_derived(word) and _sound(word) != _sound(new)):
        return True
    nearest = min(
        sorted(lexicon.forms(new)), key=lambda form: OSA.distance(word, form)
    )  # it may be inflected too
    return not (_is_slip if attempt.tag == SPELL else _is_misspelling)(
        word, new if new in regular_forms(word) else nearest
    )


def is_jargon(word: str) -> bool:
    """Whether the lower-case `word` is a term of computing that a speller would take for a slip."""
    return word in _jargon() or word.removesuffix("s") in _jargon()


def makes_verb_plural(verb: str, new: str) -> bool:
    """Whether the lower-case `verb` would lose its ending: "has" to "have"."""
    return verb.endswith("s") and not new.endswith("s") and new in lexicon.forms(verb)


def _is_contraction(word: str) -> bool:
    """Whether `word` is a contraction, or a part of one, that lacks its apostrophe."""
    return word in ("nt", "m", "s", "ve", "re", "ll", "d", "na", "im", "ive") or (
        word.endswith("nt") and word[:-2] in FUNCTION_WORDS
    )


def _is_derived(word: str) -> bool:
    """Whether `word` is a prefix and a known word, like "subtenants"."""
    prefix = _PREFIX.match(word)
    return prefix is not None and len(stem := word[prefix.end() :]) > 4 and frequency(stem) > _RARE


def _is_misspelling(word: str, new: str) -> bool:
    """Whether a writer who meant `new`, which the model chose to suit the context, might type `word`."""
    if new in regular_forms(word):
        return True
    distance, sounds = OSA.distance(word, new), OSA.distance(_sound(word), _sound(new))
    if _sound(word)[:1] != _sound(new)[:1]:
        return distance == 1
    if distance > 1 and sounds and _is_compound(word):
        return False
    return distance <= max(2, len(word) // 2) and sounds <= 1 + len(word) // 8


def _is_compound(word: str) -> bool:
    """Whether `word` is coined from a common one, as terms often are: "maintscript"."""
    return any(frequency(word[cut:]) > _RARE for cut in range(3, len(word) - 4))


def _is_slip(word: str, new: str) -> bool:
    """Whether `word` is surely a slip for `new`, its neighbour in the dictionary. Every term has one."""
    if sorted(word) == sorted(new) and len(word) > 2:
        return True
    extra = min(word.removeprefix(new), word.removesuffix(new), key=len)
    stray = extra in ("e", "s", "d", "ed", new[-1]) or (len(extra) == 1 and len(word) >= 7)
    if len(word) < 4 or not (extra == word or stray):  # a word and a bit: "xarray", "groupby"
        return False
    distance, sounds = OSA.distance(word, new), OSA.distance(_sound(word), _sound(new))
    # The longer the word and the closer the match, the rarer its neighbour may be.
    doubt = distance + sounds + (_sound(word)[:1] != _sound(new)[:1]) - (len(word) >= 7) - (len(word) >= 10)
    return doubt < len(_NEEDED) and frequency(new) >= _NEEDED[max(doubt, 0)]


def _sound(word: str) -> str:
    """The consonants of `word` as they sound, which a misspelling tends to keep."""
    for letters, sound in _SOUNDS:
        word = letters.sub(sound, word)
    return word


@cache
def _jargon() -> frozenset[str]:
    return frozenset((files(__package__) / "jargon.txt").read_text(encoding="utf-8").split())
