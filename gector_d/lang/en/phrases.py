"""Which changes of nearby English words mend one phrase, whether together or each in its own way."""

from gector_d.edits.kinds import Kind
from gector_d.edits.tags import PLURAL, SINGULAR, Op
from gector_d.lang.attempt import Attempt
from gector_d.lang.en import lexicon
from gector_d.lang.en.words import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    SUBJECTS,
    is_adverb,
)

_PHRASE_OPENERS = DETERMINERS | PREPOSITIONS
_BEFORE_VERBS = AUXILIARIES | {"to", "be", "been", "being", "'s"}
_PARTICIPLES_AFTER = {"be": {"VBN", "VBG"}, "have": {"VBN"}}
_VERB_FORMS_AFTER = {PLURAL: {"VB", "VBD"}, SINGULAR: {"VBZ", "VBD"}}


def are_tied(left: Attempt, right: Attempt) -> bool:
    if left.end == right.start:
        return not _begins_next_phrase(left, right)
    if right.kind is not Kind.WORD_FORM:
        return False
    # A word governs the form of a later one: "is always play", "this big dogs", "dog often bark".
    between = [token.lower() for token in left.tokens[left.end : right.start]]
    if _words(left) <= DETERMINERS:
        return FUNCTION_WORDS.isdisjoint(between) and right.tag.op is Op.NUMBER
    if _words(left) & _BEFORE_VERBS:
        return all(word in SUBJECTS or is_adverb(word) for word in between)
    return left.kind is Kind.WORD_FORM and all(map(is_adverb, between))


def are_rivals(left: Attempt, right: Attempt) -> bool:
    """Whether `left` is made to suit a verb's form, which `right` takes away: "can be open", "dogs barks"."""
    word = "".join(left.new).lower()
    suited = _VERB_FORMS_AFTER.get(left.tag) or next(
        (forms for lemma, forms in _PARTICIPLES_AFTER.items() if word in lexicon.forms(lemma)), set()
    )
    old, new = (_forms_of("".join(side).lower()) for side in (right.old, right.new))
    return not suited.isdisjoint(old) and suited.isdisjoint(new)


def _forms_of(word: str) -> set[str]:
    return {form for each in lexicon.paradigms(word) for form, spellings in each.items() if word in spellings}


def is_inert(attempt: Attempt) -> bool:
    return _words(attempt) == {"a", "an"}


def _begins_next_phrase(left: Attempt, right: Attempt) -> bool:
    """Whether `right` mends what follows a word, whichever form `left` gives that word: "have a apple"."""
    if left.kind is not Kind.WORD_FORM:
        return _words(left) <= PREPOSITIONS and _words(right) <= DETERMINERS
    is_object = left.tag.op in (Op.INFLECT, Op.VERB) and right.tag.op is Op.NUMBER
    is_dropped = not right.new and _words(right).isdisjoint(_BEFORE_VERBS)
    return is_object or is_dropped or _words(right) <= _PHRASE_OPENERS


def _words(attempt: Attempt) -> set[str]:
    return {token.lower() for token in attempt.old + attempt.new}
