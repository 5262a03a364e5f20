"""A licence may be copied but not altered. It is told by its legal terms, wherever it stands."""

import re

from gector_d.lang.fix import Fix

_TERM = re.compile(
    r"\b(?:(?i:here(?:by|in|of|under)|there(?:of|to)|licens(?:or|ee)|sublicen[cs]|merchantab|non-?infring"
    r"|warrant(?:y|ies)|redistribut|disclaim|liab(?:le|ility)|in no event|derivative work|applicable law"
    r"|(?:copyright|permission) (?:notice|holder|owner)|public domain|free of charge|provided that"
    r"|consequential|endorse|prior written|licen[cs]ed under|free software|particular purpose"
    r"|rights reserved|related rights|binary forms|verbatim cop)"
    r"|AS IS|Public Licen[cs]e|[Tt]h(?:e|is) (?:Licen[cs]e|Software|Program|Work)\b)"
)
# Only the full text of a long licence speaks so of itself, and not all of its sentences have a legal term.
_LONG_TEXT = re.compile(
    r"\b(?:[Tt]his (?:(?:General )?Public )?License\b|this licen[cs]e document|TERMS AND CONDITIONS"
    r"|Licensor|Covered (?:Software|Code)|Contributor Version|Copyright Holder|Affirmer|covered work"
    r"|Corresponding Source|Copyright and Related Rights|(?<=\"Contributor\" )means)"
)
_END = "END OF TERMS AND CONDITIONS"
_NEAR = 600  # characters


def refuses(fix: Fix) -> bool:
    sentence, before = fix.sentence, " ".join(fix.prose_before().split())
    start = max(sentence.starts[0], fix.edit.start - _NEAR)
    text = " ".join(sentence.text[start : min(sentence.ends[-1], fix.edit.end + _NEAR)].split())
    running = before.rpartition(_END)[2] + " " + text
    if (signs := {sign.lower() for sign in _LONG_TEXT.findall(running)}) and len(signs | _terms(running)) > 1:
        return True
    own = _terms(text)
    return bool(own) and (len(own) >= 3 or len(own | _terms(before[-_NEAR:])) >= 4)


def _terms(text: str) -> set[str]:
    return {term.lower() for term in _TERM.findall(text)}
