"""List items and headings get no capital and no full stop, and keep their markers."""

import re

from gector_d.edits.tags import Op, Tokens
from gector_d.lang.attempt import Attempt
from gector_d.lang.en.sentences import CLOSING_MARKS, STOPS
from gector_d.lang.en.words import AUXILIARIES, FUNCTION_WORDS, SUBJECTS

_MARKER = re.compile(r"(?:[-*+•◦▪‣·|]|#+|(?:\( )?(?:\d{1,3}|[a-z]) ?[.)])(?: \[ (?:x )?\])?(?= |$)")
# Without a marker, a fragment is short, unpunctuated, and has no sign of a clause.
_LONGEST = 8
# Such a sign, in a line that is longer than "How to contact us". Headings often have "you" and "your".
_PERSONAL = frozenset("me my he him his she her we us our they them their".split())


def objects(attempt: Attempt) -> bool:
    marker = _marker_length(attempt.tokens)
    if attempt.start < marker:
        return True
    if not (marker or _is_heading(attempt.tokens)):
        return False
    if STOPS.intersection(attempt.new) and not STOPS.intersection(attempt.old):
        return True
    old, new = "".join(attempt.old), "".join(attempt.new)
    if attempt.tag.op is Op.CASE or (old != new and old.lower() == new.lower()):
        return new != "I"
    return attempt.start == marker and new[:1].isupper() and not old[:1].isupper() and new != "I"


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
