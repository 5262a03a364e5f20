"""Some fixes take two tags, and the model may be sure of only one. The rest is supplied, or the half dropped.

A guard cannot do this, since it is asked before the later rounds have had their turn.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gector_d.edits.changes import Change
from gector_d.edits.tags import Tokens
from gector_d.lang.en import lexicon
from gector_d.lang.en.sentences import STOPS
from gector_d.lang.en.words import ARTICLES, AUXILIARIES, FUNCTION_WORDS, is_known

_NEEDS_OBJECT = ARTICLES.union("in on at of for by with to".split())
_AFTER_IT_IS = ARTICLES.union("not so too very my your his her our their been about like".split())
_NEVER_NAMES = FUNCTION_WORDS - {"i", "may", "will"}


class _Made(NamedTuple):
    """A change, and the tokens on either side of it in the corrected sentence."""

    before: str
    old: tuple[str, ...]
    new: tuple[str, ...]
    after: str
    unstopped: bool
    """Whether the corrected sentence ends in a word."""


def whole_fixes(tokens: Tokens, changes: Sequence[Change]) -> Iterator[Change]:
    """`changes` to `tokens`, with each half-made fix finished or left out."""
    for change, made in zip(changes, _in_context(tokens, changes), strict=True):
        if _lacks_is(made):
            yield change._replace(tokens=(*change.tokens, "'s"))
        elif not (_stray_case(made) or _stray_stop(made) or _dangles(made) or _loses_word(made)):
            yield change


def _in_context(tokens: Tokens, changes: Sequence[Change]) -> Iterator[_Made]:
    corrected, starts, done = [""], [], 0
    for change in changes:
        corrected += tokens[done : change.start]
        starts.append(len(corrected))
        corrected += change.tokens
        done = change.end
    corrected += [*tokens[done:], ""]
    for change, start in zip(changes, starts, strict=True):
        old, new = tuple(tokens[change.start : change.end]), change.tokens
        yield _Made(corrected[start - 1], old, new, corrected[start + len(new)], corrected[-2].isalnum())


def _lacks_is(made: _Made) -> bool:
    """Whether `its` became `it` on its way to `it's`: "it going to rain"."""
    if [word.lower() for word in made.old + made.new] != ["its", "it"]:
        return False
    after = made.after.lower()
    if after in FUNCTION_WORDS or not after.isalpha():
        return after in _AFTER_IT_IS
    finite = any(after in each.get(form, ()) for each in lexicon.paradigms(after) for form in ("VBZ", "VBD"))
    return not finite and made.before.lower() not in AUXILIARIES | _NEEDS_OBJECT


def _stray_case(made: _Made) -> bool:
    """Whether a first word lost its capital with nothing put before it, or `we` gained one with no stop."""
    if not (len(made.old) == len(made.new) == 1 and made.old[0].lower() == made.new[0].lower()):
        return False
    (old,), (new,) = made.old, made.new
    gains = old in _NEVER_NAMES and new.istitle()
    if not made.before:
        return (old.istitle() and new.islower()) or (made.unstopped and gains)
    inside = made.before == "," or made.before.isalpha()
    in_title = made.after.istitle() and made.after != "I"
    return inside and gains and not in_title


def _stray_stop(made: _Made) -> bool:
    """Whether a comma or a space became the end of a sentence, and the next has no capital."""
    return (
        made.old in ((), (",",)) and made.new == (".",) and made.after.islower() and made.before not in STOPS
    )


def _dangles(made: _Made) -> bool:
    """Whether a word became the first half of a phrase: "In, we use" for "Particularly, we use"."""
    return (
        len(made.old) == len(made.new) == 1
        and made.after == ","
        and made.new[0].lower() in _NEEDS_OBJECT
        and made.old[0].lower() not in FUNCTION_WORDS
        and is_known(made.old[0].lower())
    )


def _loses_word(made: _Made) -> bool:
    """Whether one of two words that were run together is gone: "question" for "questionit"."""
    if not len(made.old) == len(made.new) == 1:
        return False
    word, part = made.old[0].lower(), made.new[0].lower()
    lost = {word.removeprefix(part), word.removesuffix(part)} - {
        word,
        made.before.lower(),
        made.after.lower(),
    }
    return any(
        (len(rest) > 1 and rest in FUNCTION_WORDS)
        or (len(rest) > 2 and part in FUNCTION_WORDS and is_known(rest))
        for rest in lost
    ) and not is_known(word)
