"""Saying what an edit does, in a writer's words.

It goes by the text before and after, since many tags have the same effect. An edit does not know its
sentence, so where that would decide between two reasons, the wording is true of both.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from gector_d.edits.kinds import Kind
from gector_d.lang.en import lexicon
from gector_d.lang.en.explain_forms import explain_form
from gector_d.lang.en.words import ARTICLES, is_known
from gector_d.lang.generic.typography import straighten

# Chinese has no spaces, so each of its characters is a unit.
_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_LETTERS = rf"(?:[^\W_{_HAN}]|[\u0300-\u036f])+"
_UNIT = re.compile(rf"{_LETTERS}(?:'{_LETTERS})*|\.{{3}}|\S")
# Words that are also conjunctions or particles, such as "to", "as" and "up", are left out.
_PREPOSITIONS = frozenset("in on at of for by with from into onto during among between towards upon".split())
_MARKS = {
    mark: name
    for name, marks in {
        "a comma": ",，、",
        "a full stop": ".。",
        "a question mark": "?？",
        "an exclamation mark": "!！",
        "a semicolon": ";；",
        "a colon": ":：",
        "a quotation mark": '"',
        "an apostrophe": "'",
        "a bracket": "()[]（）",
    }.items()
    for mark in marks
}


class Reason(NamedTuple):
    kind: Kind
    explanation: str


@lru_cache(maxsize=1 << 10)
def explain(original: str, replacement: str, tag: str) -> Reason:
    """What kind of edit turns `original` into `replacement`, and a short sentence that says so."""
    before, after = (" ".join(straighten(text).split()) for text in (original, replacement))
    old, new = _UNIT.findall(before), _UNIT.findall(after)
    old_words, new_words = ([unit for unit in units if unit[0].isalnum()] for units in (old, new))
    if "".join(old) == "".join(new):
        return _spacing(len(old_words), len(new_words))
    if before.lower() == after.lower():
        return Reason(Kind.CASE, _case(before, after))
    if _letters(before) == _letters(after):
        return _punctuation(old, new, after)
    if not (old and new):
        return _added(new_words, after) if new else _removed(old_words, before)
    if not new_words:
        return Reason(Kind.WRONG_WORD, f"Use {_name(new)} here")
    if len(new) > len(new_words) and old == old_words and new[:-1] == new_words:
        kind, rest = explain(before, after.removesuffix(new[-1]), tag)
        return Reason(kind, f"{rest.removesuffix(' here')}, and add {_name(new[-1:])}")
    if len(old) > len(old_words) or len(new) > len(new_words):
        return _replaced(after)
    return _reworded(old, new, after, tag)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _name(marks: list[str]) -> str:
    return _MARKS.get("".join(marks)) or f'"{"".join(marks)}"'


def _spacing(old: int, new: int) -> Reason:
    if old == new:
        return Reason(Kind.PUNCTUATION, "Change the spacing")
    return Reason(Kind.SPELLING, "Write this as one word" if new == 1 else "Write this as separate words")


def _case(before: str, after: str) -> str:
    if after.islower():
        return "Use lower case here"
    if after.isupper() and len(after) > 1:
        return "Write this in capitals"
    return "Use a capital letter here" if before.islower() else "Change the capitals"


def _punctuation(old: list[str], new: list[str], after: str) -> Reason:
    """An edit that keeps every letter."""
    gone, come = ([unit for unit in units if not unit[0].isalnum()] for units in (old, new))
    if len(gone) < len(old) and (gain := "".join(new).count("'") - "".join(old).count("'")):
        return Reason(Kind.SPELLING, "Add an apostrophe" if gain > 0 else "Remove the apostrophe")
    if (gone, come) == ([], ["-"]) and len(new) > 1:
        return Reason(Kind.SPELLING, "Join these words with a hyphen")
    if (gone, come) == (["-"], []) and len(old) > 1:
        return Reason(Kind.SPELLING, "Write this without a hyphen")
    if gone == come:
        return Reason(Kind.PUNCTUATION if come else Kind.SPELLING, f'Write this as "{after}"')
    if not gone:
        return Reason(Kind.PUNCTUATION, f"Add {_name(come)}")
    if not come:
        return Reason(Kind.PUNCTUATION, "Remove " + re.sub("^an? ", "the ", _name(gone)))
    return Reason(Kind.PUNCTUATION, f"Use {_name(come)} here")


def _added(words: list[str], text: str) -> Reason:
    return Reason(Kind.MISSING_WORD, f'Add {_role(words)}"{text}"')


def _removed(words: list[str], text: str) -> Reason:
    return Reason(Kind.EXTRA_WORD, f'Remove {_role(words)}"{text}"')


def _role(words: list[str]) -> str:
    phrase = " ".join(words).lower()
    return "the article " if phrase in ARTICLES else "the preposition " if phrase in _PREPOSITIONS else ""


def _replaced(after: str) -> Reason:
    return Reason(Kind.WRONG_WORD, f'Use "{after}" here')


def _reworded(old: list[str], new: list[str], after: str, tag: str) -> Reason:
    """An edit with words, and only words, on both sides."""
    old, new = ([word.lower() for word in words] for words in (old, new))
    if sorted(old) == sorted(new):
        return Reason(Kind.WORD_ORDER, "Change the word order")
    # A first word changes its case when it gains or loses a word before it.
    if len(new) == 2 and new[1:] == old:
        return _added(new[:1], new[0])
    if len(old) == 2 and old[1:] == new:
        return _removed(old[:1], old[0])
    if not (len(old) == len(new) == 1 and old[0].isascii()):
        return _replaced(after)
    (word,), (fix,) = old, new
    if {word, fix} == {"a", "an"}:
        return Reason(
            Kind.WRONG_WORD, f'Use "{fix}" before a {"vowel" if fix == "an" else "consonant"} sound'
        )
    if form := explain_form(word, fix, tag):
        return Reason(Kind.WORD_FORM, form)
    if _is_misspelt(word, fix):
        return Reason(Kind.SPELLING, "Check the spelling")
    if role := _role(old) and _role(new):
        return Reason(Kind.WRONG_WORD, f'Use {role}"{fix}" here')
    return _replaced(after)


def _is_misspelt(word: str, fix: str) -> bool:
    near = OSA.distance(word, fix) <= max(lexicon.MAX_SPELLING_DISTANCE, len(word) // 3)
    return near and word.isalpha() and not is_known(word)
