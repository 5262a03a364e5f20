"""Telling a real error from a change of meaning or dialect, or from an equally good sentence."""

from functools import lru_cache

from gector_d.edits.tags import Op, Tag, Tokens
from gector_d.lang.attempt import Attempt
from gector_d.lang.en.guards import dialect, negation, numbers
from gector_d.lang.en.synthetic.contexts import Window
from gector_d.lang.en.synthetic.mistakes import Phrase
from gector_d.lang.en.synthetic.words import EDGE, NAME, forms, word_class
from gector_d.lang.en.tense import is_past

# Within each of these, one word for another changes what is said, not whether it is grammatical.
_CHOICES = [
    frozenset(words.split())
    for words in (
        "i you he she we they it",
        "me you him her us them it",
        "my your his her its our their the",
        "can will may might must should shall",
        "could would might should",
        "it this that",
        "and or but so",
        "very too so really",
        "just only",
        "a one",
        "if when whether",
        "because since as",
    )
]
_OPTIONAL = frozenset(
    "also very really then only even just always often still already here now so all both one well little "
    "please instead".split()
)

_AUXILIARIES = frozenset("is are am has have do does can will ca wo 'm 're 's 'll 've".split())
_BEFORE_INFINITIVES = frozenset("to n't should must may might".split())


def is_error(tokens: Tokens, start: int, end: int, wrong: Phrase) -> bool:
    """Whether `wrong` for `tokens[start:end]` is fit to be taught as an error."""
    correct = tuple(tokens[start:end])
    rest = [*tokens[:start], *tokens[end:]]
    if not (rest or wrong) or not _keeps_meaning(correct, wrong):
        return False
    if is_past(correct) and _may_be_present(wrong) and not is_past(wrong):
        return is_past(rest)  # a lone verb is as good in one tense as in another
    if is_past(wrong) and _may_be_present(correct) and not is_past(correct):
        infinitive = start > 0 and tokens[start - 1] in _BEFORE_INFINITIVES
        return infinitive or any(token in _AUXILIARIES or "VBZ" in forms(token) for token in rest)
    return True


def outline(around: list[Window], start: int, end: int, wrong: Phrase) -> Phrase:
    """The classes of `wrong`, and of the tokens on either side of the span that it takes the place of."""
    return around[start][3], *map(word_class, wrong), around[end][4] if end < len(around) else EDGE


@lru_cache(maxsize=1 << 16)
def _keeps_meaning(correct: Phrase, wrong: Phrase) -> bool:
    right_words, wrong_words = ({token.lower() for token in phrase} for phrase in (correct, wrong))
    names = {token.lower() for token in correct if word_class(token) == NAME}
    # Out of context, the corrector's rules make no exceptions, such as the one for double negatives.
    attempt = Attempt((), Tag(Op.REPLACE), 0, correct, wrong)
    return (
        names <= wrong_words
        and not _is_choice(right_words ^ wrong_words)
        and not any(rule.objects(attempt) for rule in (dialect, negation, numbers))
    )


def _is_choice(changed: set[str]) -> bool:
    """Whether the words that are on one side only are a free choice of the writer's."""
    swapped = any(len(changed & choices) == 2 for choices in _CHOICES)
    return swapped or (bool(changed) and changed <= _OPTIONAL)


def _may_be_present(tokens: Tokens) -> bool:
    return any(token.lower() in _AUXILIARIES or {"VB", "VBZ"} & {*forms(token)} for token in tokens)
