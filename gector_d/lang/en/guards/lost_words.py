"""A fix may change a word that carries meaning, or move it, but never drop it."""

from gector_d.edits.kinds import Wording
from gector_d.lang.attempt import Attempt
from gector_d.lang.en import lexicon
from gector_d.lang.en.contractions import steals_tail
from gector_d.lang.en.words import (
    ARTICLES,
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    SUBJECTS,
)
from gector_d.lang.fix import Fix

_BEGIN_NO_NOUN_PHRASE = AUXILIARIES | CONJUNCTIONS | PREPOSITIONS
_NEED_OBJECTS = ARTICLES.union("in on at of for by with to".split())
_FORCE = frozenset("may might must should".split())
_QUESTION_WORDS = frozenset("what where when why how".split())
_VERBS = AUXILIARIES | {"'s"}


def refuses(fix: Fix) -> bool:
    old, new = (Wording.of(" ".join(side)) for side in (fix.whole.old, fix.whole.new))
    gone, come = old.without(new).words, new.without(old).words
    if steals_tail(fix.sentence, fix.changes[0]):
        return True
    if old.letters == new.letters:
        return False
    doubled = {part.old[0].lower() for part in fix.parts if part.drops_double}
    dangles = fix.whole.after == "," and _NEED_OBJECTS.issuperset(come)  # "In," for "Particularly,"
    if (not come or dangles) and any(_carries_meaning(word) and word not in doubled for word in gone):
        return True
    if "a" in gone and any(map(_is_letter, fix.parts)):
        return True
    if len(fix.parts) == 1 and (_is_half_moved(fix.whole) or _is_half_joined(fix.whole)):
        return True
    return len(come) <= len(gone) and _drops_is(fix.parts[-1])


def _carries_meaning(word: str) -> bool:
    is_grammar = word in FUNCTION_WORDS or "'" + word in FUNCTION_WORDS or word in ("nt", "na", "ta")
    return word in _FORCE or not is_grammar


def _is_letter(attempt: Attempt) -> bool:
    """Whether an "a" is no article, but names something: "vitamin a is", "from a to b"."""
    if attempt.old not in (("a",), ("A",)) or attempt.drops_double:
        return False
    return attempt.after in _BEGIN_NO_NOUN_PHRASE or not attempt.after[:1].strip(".,;:!?)")


def _is_half_moved(attempt: Attempt) -> bool:
    """Whether the verb of a question goes from before its subject, and is not put back after it."""
    is_verb = not attempt.new and len(attempt.old) == 1 and attempt.old[0] in AUXILIARIES - {"do"}
    return is_verb and attempt.before in _QUESTION_WORDS and attempt.after.lower() in SUBJECTS | DETERMINERS


def _is_half_joined(attempt: Attempt) -> bool:
    """Whether a word takes in its neighbour, which stays: "themselves selves" for "them selves"."""
    old, new = "".join(attempt.old).lower(), "".join(attempt.new).lower()
    return bool(old) and len(attempt.after) > 2 and new == old + attempt.after


def _drops_is(attempt: Attempt) -> bool:
    """Whether an "its" that stands for "it is" would leave its clause without a verb."""
    if [word.lower() for word in attempt.old + attempt.new] != ["its", "it"] or not attempt.after.isalpha():
        return False
    return not (_is_finite(attempt.after.lower()) or attempt.before.lower() in AUXILIARIES)


def _is_finite(word: str) -> bool:
    forms = (each.get(form, ()) for each in lexicon.paradigms(word) for form in ("VBZ", "VBD"))
    return word in _VERBS or any(word in spellings for spellings in forms)
