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
# "Apache License", or "Mozilla Public License Version 2.0"
_TITLE = re.compile(
    r"\W*(?:[A-Z][\w.-]* \W?){1,7}(?i:licen[cs]e|legal code)(?i:(\W+(?:version |v\.? ?)\d)|\W*?$)",
    re.MULTILINE,
)
_COPYRIGHT = re.compile(r"\W*(?:(?i:(?:portions )?copyright):? (?:\([Cc]\)|©|[\[<{]|\d{4}\b)|© ?\d{4}\b)")
_END = "END OF TERMS AND CONDITIONS"
_NEAR = 600  # characters
_HEAD = 200  # for the date and address under a title


def refuses(fix: Fix) -> bool:
    sentence = fix.sentence
    is_notice = _COPYRIGHT.match(sentence.text, sentence.starts[0], sentence.starts[0] + _NEAR)
    return bool(is_notice) or _opens_long_text(fix.opening()) or _is_among_terms(fix)


def _opens_long_text(opening: str) -> bool:
    """Whether all that follows is a licence, with its preamble and appendix. A short one may head code."""
    if not (title := _TITLE.match(opening)):
        return False
    text = " ".join(opening[title.end() :].split())
    is_head = bool(title[1]) and len(text) < _HEAD
    return is_head or bool(_LONG_TEXT.search(text))


def _is_among_terms(fix: Fix) -> bool:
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
