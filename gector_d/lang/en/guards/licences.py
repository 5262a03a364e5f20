"""A licence may be copied but not altered. It is told by its legal terms, wherever it stands."""

import re

from gector_d.lang.fix import Fix

_TERM = re.compile(
    r"\b(?:(?i:here(?:by|in|of|under)|there(?:of|to)|licens(?:or|ee)|sublicen[cs]|merchantab|non-?infring"
    r"|warrant(?:y|ies)|redistribut|disclaim|liab(?:le|ility)|in no event|derivative work|applicable law"
    r"|(?:copyright|permission) (?:notice|holder|owner)|public domain|free of charge|provided that"
    r"|consequential|endorse|prior written|licen[cs]ed under|free software|particular purpose)"
    r"|AS IS|Public Licen[cs]e|[Tt]h(?:e|is) (?:Licen[cs]e|Software|Program|Work)\b)"
)
# Only the full text of a long licence speaks so of itself, and not all of its sentences have a legal term.
_LONG_TEXT = re.compile(
    r"\b(?:[Tt]his (?:Public )?Licen[cs]e\b|this licen[cs]e document|TERMS AND CONDITIONS"
    r"|Licensor|Covered Software|Contributor Version)"
)
_END = "END OF TERMS AND CONDITIONS"
_NEAR = 600  # characters


def refuses(fix: Fix) -> bool:
    sentence, before = fix.sentence, fix.prose_before()
    start = max(sentence.starts[0], fix.edit.start - _NEAR)
    text = sentence.text[start : min(sentence.ends[-1], fix.edit.end + _NEAR)]
    own, near = _terms(text), _terms(before[-_NEAR:] + " " + text)
    if len(own) >= 3 or (own and len(near) >= 4):
        return True
    running = before.rpartition(_END)[2] + " " + text
    return bool(_LONG_TEXT.search(running)) and len(_terms(running)) >= 3


def _terms(text: str) -> set[str]:
    return {term.lower() for term in _TERM.findall(" ".join(text.split()))}
