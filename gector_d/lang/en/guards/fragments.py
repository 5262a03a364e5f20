"""List items and headings get no capital and no full stop, and keep their markers."""

import re

from gector_d.edits.tags import Op, Tokens
from gector_d.lang.attempt import Attempt
from gector_d.lang.en.words import ARTICLES, AUXILIARIES, FUNCTION_WORDS, SUBJECTS
from gector_d.lang.fix import Fix, Fragment
from gector_d.lang.generic.guards import makes_sentence
from gector_d.lang.generic.sentences import CLOSING_MARKS, STOPS

_MARKER = re.compile(r"(?:[-*+•◦▪‣·|]|#+|(?:\( )?(?:\d{1,3}|[a-z]) ?[.)])(?: \[ (?:x )?\])?(?= |$)")
# Without a marker, a fragment is short, unpunctuated, and has no sign of a clause.
_LONGEST = 8
# Such a sign, in a line that is longer than "How to contact us". Headings often have "you" and "your".
_PERSONAL = frozenset("me my he him his she her we us our they them their".split())
_CONDITIONS = frozenset("if when unless once while".split())
_LINKS = frozenset("then also never always only".split())
_LOOK_BACK = 40  # tokens
_BE = frozenset("is are was were".split())


def refuses(fix: Fix) -> bool:
    tokens = fix.sentence.tokens
    marker = _marker_length(tokens)
    if fix.whole.start < marker or any(map(_makes_command, fix.parts)):
        return True
    if fix.fragment and any(_supplies_word(part, fix.fragment) for part in fix.parts):
        return True
    is_fragment = fix.fragment or marker or _is_heading(tokens)
    return bool(is_fragment) and any(makes_sentence(part) for part in fix.parts if part.new != ("I",))


def _makes_command(attempt: Attempt) -> bool:
    """Whether a verb whose subject is understood would lose its ending: "If set, removes the file"."""
    before = [token.lower() for token in attempt.tokens[max(attempt.start - _LOOK_BACK, 0) : attempt.start]]
    while before and (before[-1] in _LINKS or before[-1].endswith("ly")):
        before.pop()
    follows_condition = before[-1:] == [","] and before[0] in _CONDITIONS and before.count(",") == 1
    has_ending = attempt.tag.op is Op.INFLECT and "".join(attempt.old).endswith("s")
    return follows_condition and has_ending and attempt.tag.arg == "VB"


def _supplies_word(attempt: Attempt, fragment: Fragment) -> bool:
    """Whether a change adds the verb that an item leaves out, or the article that a title does."""
    old, new = " ".join(attempt.old), " ".join(attempt.new)
    if fragment is Fragment.TITLE and ((old, new) == (":", "") or (not old and new in ARTICLES)):
        return True
    return not old and new in _BE and attempt.before.lower() not in SUBJECTS


def _marker_length(tokens: Tokens) -> int:
    marker = _MARKER.match(" ".join(token[:6] for token in tokens[:7]))
    return len(marker[0].split()) if marker else 0


def _is_heading(tokens: Tokens) -> bool:
    last = next((token for token in reversed(tokens[-3:]) if token not in CLOSING_MARKS), ".")
    if last[-1] in STOPS or last == "," or len(tokens) > 2 * _LONGEST:
        return False
    content = [token for token in tokens if token.isalpha() and token.lower() not in FUNCTION_WORDS]
    if len(content) > 1 and all(map(str.istitle, content)) and tokens[0].lower() not in SUBJECTS:
        return True
    if len(tokens) > 4 and _PERSONAL.intersection(map(str.lower, tokens)):
        return False
    clause = tokens[0].lower() in SUBJECTS or any(token.lower() in AUXILIARIES for token in tokens)
    return len(tokens) <= _LONGEST and not clause
