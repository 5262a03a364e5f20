"""A fix may change a word that carries meaning, or move it, but never drop it."""

from gector_d.edits.kinds import Wording
from gector_d.edits.tags import MERGE_SPACE
from gector_d.lang.attempt import Attempt
from gector_d.lang.en import lexicon
from gector_d.lang.en.contractions import is_tail
from gector_d.lang.en.words import ARTICLES, AUXILIARIES, CONJUNCTIONS, FUNCTION_WORDS, PREPOSITIONS, is_known
from gector_d.lang.fix import Fix
from gector_d.lang.sentence import Sentence

_BEGIN_NO_NOUN_PHRASE = AUXILIARIES | CONJUNCTIONS | PREPOSITIONS
_NEED_OBJECTS = ARTICLES.union("in on at of for by with to".split())
_VERBS = AUXILIARIES | {"'s"}


def refuses(fix: Fix) -> bool:
    old, new = (Wording.of(" ".join(side)) for side in (fix.whole.old, fix.whole.new))
    gone, come = old.without(new).words, new.without(old).words
    if any(_steals_tail(part, fix.sentence) for part in fix.parts):
        return True
    if old.letters == new.letters:
        return False
    doubled = {part.old[0].lower() for part in fix.parts if part.drops_double}
    dangles = fix.whole.after == "," and _NEED_OBJECTS.issuperset(come)  # "In," for "Particularly,"
    if (not come or dangles) and any(_carries_meaning(word) and word not in doubled for word in gone):
        return True
    if "a" in gone and any(map(_is_letter, fix.parts)):
        return True
    return len(come) <= len(gone) and (_drops_is(fix.parts[-1]) or any(map(_is_halved, fix.parts)))


def _carries_meaning(word: str) -> bool:
    return word not in FUNCTION_WORDS and "'" + word not in FUNCTION_WORDS and word not in ("nt", "na", "ta")


def _steals_tail(attempt: Attempt, sentence: Sentence) -> bool:
    """Whether the second half of one written word is joined to the next: "their rekeys" for "theyre keys"."""
    joins = attempt.tag == MERGE_SPACE and len(attempt.old) > 1
    return joins and is_tail(sentence, attempt.start) and not sentence.touches(attempt.start + 1)


def _is_letter(attempt: Attempt) -> bool:
    """Whether an "a" is no article, but names something: "vitamin a is", "from a to b"."""
    if attempt.old not in (("a",), ("A",)) or attempt.drops_double:
        return False
    return attempt.after in _BEGIN_NO_NOUN_PHRASE or not attempt.after[:1].strip(".,;:!?)")


def _is_halved(attempt: Attempt) -> bool:
    """Whether one of two words that were run together is gone: "question" for "questionit"."""
    if not len(attempt.old) == len(attempt.new) == 1:
        return False
    word, part, after = attempt.old[0].lower(), attempt.new[0].lower(), attempt.after.lower()
    rests = {word.removeprefix(part), word.removesuffix(part)} - {word, attempt.before.lower(), after}
    return not is_known(word) and any(
        (len(rest) > 1 and rest in FUNCTION_WORDS) or (len(rest) > 2 and is_known(rest)) for rest in rests
    )


def _drops_is(attempt: Attempt) -> bool:
    """Whether an "its" that stands for "it is" would leave its clause without a verb."""
    if [word.lower() for word in attempt.old + attempt.new] != ["its", "it"] or not attempt.after.isalpha():
        return False
    return not (_is_finite(attempt.after.lower()) or attempt.before.lower() in AUXILIARIES)


def _is_finite(word: str) -> bool:
    forms = (each.get(form, ()) for each in lexicon.paradigms(word) for form in ("VBZ", "VBD"))
    return word in _VERBS or any(word in spellings for spellings in forms)
