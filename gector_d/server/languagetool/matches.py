"""Edits as LanguageTool's matches, which are never empty and count UTF-16 code units."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from gector_d.edits.edit import Edit
from gector_d.edits.kinds import Kind
from gector_d.edits.widening import MARKUP, widened
from gector_d.formats.passages import passages
from gector_d.lang.languages import LANGUAGES
from gector_d.server.languagetool.markup import Document
from gector_d.server.languagetool.rules import RULES

_CONTEXT = 40
# Every match repeats its sentence, so a very long one is cut this far from the match.
_SENTENCE_REACH = 500
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class _Match(NamedTuple):
    start: int
    end: int
    replacement: str
    kind: Kind
    message: str


def report(document: Document, edits: Sequence[Edit], language: str) -> dict[str, Any]:
    """The `matches` and `sentenceRanges` of a result, given edits of the document's source."""
    source = document.source
    wide = [each.start() for each in _TWO_UNITS.finditer(source)]
    sentences = _sentence_ranges(document.aligned(), language)

    def units(offset: int) -> int:
        return offset + bisect_left(wide, offset)

    def describe(match: _Match) -> dict[str, Any]:
        start, end = match.start, match.end
        left, right = max(start - _CONTEXT, 0), end + _CONTEXT
        head, tail = "..." * (left > 0), "..." * (right < len(source))
        length = units(end) - units(start)
        number = bisect_right(sentences, start, key=lambda each: each[0])
        first, last = sentences[number - 1] if number else (start, end)
        return {
            "message": match.message + ".",
            "shortMessage": RULES[match.kind].description,
            "replacements": [{"value": match.replacement}],
            "offset": units(start),
            "length": length,
            "context": {
                "text": head + source[left:right].replace("\n", " ") + tail,
                "offset": len(head) + units(start) - units(left),
                "length": length,
            },
            "sentence": source[max(first, start - _SENTENCE_REACH) : min(last, end + _SENTENCE_REACH)],
            "type": {"typeName": "UnknownWord" if match.kind is Kind.SPELLING else "Other"},
            "rule": RULES[match.kind].in_match(),
            # A sentence that is still being typed is not to be told that it lacks its ending.
            "ignoreForIncompleteSentence": end >= last,
            "contextForSureMatch": -1 if end >= last else 0,
        }

    return {
        "matches": list(map(describe, _matches(document.masked(MARKUP), edits))),
        "sentenceRanges": [[units(start), units(end)] for start, end in sentences],
    }


def _sentence_ranges(text: str, language: str) -> list[tuple[int, int]]:
    split = LANGUAGES[language].sentences
    groups = passages(text.splitlines(keepends=True))
    unwrapped = "".join(re.sub("[\r\n]", " ", "".join(lines[:-1])) + lines[-1] for lines in groups)
    return [(each.starts[0], each.ends[-1]) for each in split(unwrapped)]


def _matches(text: str, edits: Sequence[Edit]) -> list[_Match]:
    """An insertion that has no text of its own to underline joins the match before it."""
    matches: list[_Match] = []
    for edit, underline in zip(edits, widened(text, edits), strict=True):
        match = _Match(*underline, edit.kind, edit.explanation)
        if match.start == match.end and matches and matches[-1].end == match.start:
            last = matches.pop()
            match = last._replace(
                replacement=last.replacement + match.replacement, message=f"{last.message}. {match.message}"
            )
        matches.append(match)
    return matches
