"""Telling a real error from a change of meaning or dialect, or from an equally good sentence."""

import re
from functools import lru_cache

from gector_d.corpora.synthetic.contexts import Window
from gector_d.corpora.synthetic.mistakes import Phrase
from gector_d.corpora.synthetic.words import EDGE, NAME, NUMBER, forms, word_class
from gector_d.edits.tags import Tokens

_NEGATION = re.compile(
    r"no|not|n['’]?t|never|nothing|nobody|none|nowhere|neither|nor|without|cannot|\w+n['’]t"
)
_NUMBER_WORD = re.compile(
    r"zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|hundred|thousand|[mb]illion"
    r"|(thir|fou?r|fif|six|seven|eigh|nine)(teen|ty)"
)
# Taking these out, or for a letter, gives a word's British and American spellings the same skeleton.
_DIALECT = re.compile(
    r"(?<=\w\wo)u(?=r)|(?<=\w\w[iy])[sz](?=e|ing|ation)|(?<=[tb])(re|er)(?=s?$)|(?<=l)l(?=ed|ing|er|or|ment)"
    r"|(?<=en)[sc](?=e)|(?<=og)ue|(?<=gram)me|(?<=^gr)[ae](?=y)|(?<=practi)[sc]|(?<=\w)[ao](?=e[dmnot])"
    r"|(?<=dg)e(?=ment)|(?<=ward)s$|(?<=[lmnr])(ed|t)$"
)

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
        "if when whether",
        "because since as",
    )
]
_OPTIONAL = frozenset(
    [
        "also",
        "very",
        "really",
        "then",
        "only",
        "even",
        "just",
        "always",
        "often",
        "still",
        "already",
        "here",
        "now",
        "so",
        "all",
        "both",
    ]
)

_PAST = frozenset(["was", "were", "had", "did", "could", "would", "ago", "yesterday", "last"])
_PRESENT = frozenset(["is", "are", "am", "has", "does", "can", "will", "'m", "'re"])
_MAY_BE_PRESENT = _PRESENT | {"have", "do", "'s", "'ll", "'ve", "ca", "wo"}


def is_error(tokens: Tokens, start: int, end: int, wrong: Phrase) -> bool:
    """Whether `wrong` for `tokens[start:end]` is fit to be taught as an error."""
    correct = tuple(tokens[start:end])
    if not _keeps_meaning(correct, wrong):
        return False
    rest = [*tokens[:start], *tokens[end:]]
    if _is_past(correct) and _may_be_present(wrong) and not _is_past(wrong):
        return _is_past(rest)  # a lone verb is as good in one tense as in another
    if _is_past(wrong) and _may_be_present(correct) and not _is_past(correct):
        return any(token in _MAY_BE_PRESENT or token == "to" or "VBZ" in forms(token) for token in rest)
    return bool(rest or wrong)


def outline(around: list[Window], start: int, end: int, wrong: Phrase) -> Phrase:
    """The classes of `wrong`, and of the tokens on either side of the span that it takes the place of."""
    return around[start][3], *map(word_class, wrong), around[end][4] if end < len(around) else EDGE


@lru_cache(maxsize=1 << 16)
def _keeps_meaning(correct: Phrase, wrong: Phrase) -> bool:
    right_words, wrong_words = ([token.lower() for token in phrase] for phrase in (correct, wrong))
    names = (token.lower() for token in correct if word_class(token) == NAME)
    return (
        _facts(right_words) == _facts(wrong_words)
        and not _is_choice(set(right_words) ^ set(wrong_words))
        and all(name in wrong_words for name in names)
        and not any(_differ_by_dialect(right, other) for right in right_words for other in wrong_words)
    )


def _is_choice(changed: set[str]) -> bool:
    """Whether the words that are on one side only are a free choice of the writer's."""
    if len(changed) == 2 and any(changed <= choices for choices in _CHOICES):
        return True
    return bool(changed) and changed <= _OPTIONAL


def _facts(words: list[str]) -> tuple[int, list[str]]:
    """How many negations there are, and which numbers."""
    numbers = [word for word in words if word_class(word) == NUMBER or _NUMBER_WORD.fullmatch(word)]
    return sum(bool(_NEGATION.fullmatch(word)) for word in words), numbers


def _differ_by_dialect(word: str, other: str) -> bool:
    return word != other and len(word) > 3 and _DIALECT.sub("", word) == _DIALECT.sub("", other)


def _is_past(tokens: Tokens) -> bool:
    return any(token in _PAST or "VBD" in word_class(token) for token in tokens)


def _may_be_present(tokens: Tokens) -> bool:
    return any(token in _MAY_BE_PRESENT or not {"VB", "VBZ"}.isdisjoint(forms(token)) for token in tokens)
