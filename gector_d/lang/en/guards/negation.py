"""A negation may be reworded, and the second of a double negative removed, but none added or dropped."""

import re

from gector_d.lang.attempt import Attempt
from gector_d.lang.en.words import CONJUNCTIONS, SUBJECTS, is_known

_NEGATIVE = re.compile(
    r"no|not|nt|never|none|nobody|noone|nothing|nowhere|neither|nor|non|cannot|hardly|scarcely|without"
    r"|\w*n't|(?:do|does|did|is|are|was|were|has|have|had|ca|wo|could|would|should|must|ai)nt"
)
_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_SHORTEST_STEM = 3
_CLAUSE_WORDS = 8


def objects(attempt: Attempt) -> bool:
    old, new = ([token.lower() for token in side] for side in (attempt.old, attempt.new))
    if len(old) == len(new) == 1 and (_is_opposite(old[0], new[0]) or _is_opposite(new[0], old[0])):
        return True
    gained = sum(map(_is_negative, new)) - sum(map(_is_negative, old))
    if gained < 0:
        return not _follows_negation(attempt)
    if gained > 0:
        misspelt = len(old) == 1 and old[0].isalpha() and not is_known(old[0])
        earlier = (token.lower() for token in attempt.tokens[max(attempt.start - 20, 0) : attempt.start])
        return not (misspelt or (new == ["nor"] and "neither" in earlier))
    return ("without" in old) != ("without" in new)


def _is_negative(word: str) -> bool:
    return bool(_NEGATIVE.fullmatch(word))


def _is_opposite(word: str, stem: str) -> bool:
    return len(stem) >= _SHORTEST_STEM and word.endswith(stem) and word.removesuffix(stem) in _PREFIXES


def _follows_negation(attempt: Attempt) -> bool:
    """Whether the clause is negative already. Its first negation always stays, so both cannot go at once."""
    word = attempt.old[0].lower()
    if word in ("without", "non"):
        return False
    # Further on, "not" has a verb of its own: "Nobody told me not to go".
    reach = 2 if word.endswith(("not", "n't", "nt")) else _CLAUSE_WORDS
    for index in range(attempt.start - 1, attempt.start - 1 - reach, -1):
        earlier = attempt.at(index).lower()
        if _is_negative(earlier):
            return earlier != "non"
        subject = earlier in SUBJECTS and earlier not in ("it", "you", "there")
        if subject or earlier in CONJUNCTIONS or not earlier.replace("'", "").isalnum():
            return False
    return False
