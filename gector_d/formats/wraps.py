"""Telling a line break inside a sentence from one between two sentences that lack their full stops."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

from gector_d.lang.en.words import ARTICLES, AUXILIARIES, CONJUNCTIONS, FUNCTION_WORDS, SUBJECTS

_ABBREVIATIONS = frozenset("e.g. i.e. cf. vs. mr. mrs. ms. dr. prof.".split())
_NEVER_LAST = (ARTICLES | _ABBREVIATIONS).union("and or but my your our their".split())
_SELDOM_LAST = (AUXILIARIES | CONJUNCTIONS).union(
    "of to in on at by for from with without as into than via between its his be been every each".split()
)
_OFTEN_FIRST = (ARTICLES | CONJUNCTIONS - {"and", "or", "that", "which", "who"}).union(
    "my your his her our their this these those some please thanks hi hello yes no ok".split()
)
_IN_CLAUSES = SUBJECTS | AUXILIARIES | {"please"}
_CLOSERS = "\"')]»”’」』）*_"
_ENDS = tuple(".!?:…。！？：")
_SENTENCE_END = re.compile(rf"[.!?:][{re.escape(_CLOSERS)}]*(?:\s|$)|[。！？]")
_LOWER_CASE_START = re.compile(r"[\W\d]*[a-z]")
_LATER_START = re.compile(r"[.!?][\"'”’)]* +[\"'“‘(]?[A-Z]")
_FIRST_WORD = re.compile(r"[\"'“‘(]*([A-Za-z]+|.?)")
_LABEL = re.compile(r"[\w<>-]+(?::(?!\S)|：)")
# Editors and mailers wrap at these widths.
_MARGINS = range(55, 125)
_USUAL_MARGIN = 80
# The signs that a wrap needs, by whether its sentence has a capital and whether it comes to an end.
_NEEDED = {(True, True): 2, (True, False): 4, (False, True): 5, (False, False): 7}
_MOST_DOUBTS = 4
_CERTAIN = 100


class Line(NamedTuple):
    text: str
    """Its words, without indentation, markers or markup."""
    width: int
    """The columns that it takes in the source."""


def width_of(line: str) -> int:
    return len(line) if line.isascii() else len(line) + sum(map(_is_wide, line))


def is_unfinished(text: str) -> bool:
    """Whether a line's words stop short of the end of a sentence."""
    return bool(text) and (not text.rstrip(_CLOSERS).endswith(_ENDS) or _last_word(text) in _ABBREVIATIONS)


def gap_between(above: str, below: str) -> str:
    """What a line break inside a sentence is read as. Chinese has no spaces."""
    hyphenated = above.endswith("-") and above[-2:-1].isalpha()
    return "" if hyphenated or (above and below and _is_wide(above[-1]) and _is_wide(below[0])) else " "


class Wraps:
    """Judges the line breaks of one document, in order, by weighing the signs of a wrap at each.

    It learns the margin from the wraps that it finds. It grows stricter as the lines since the last blank
    one show that they are not wrapped. In Markdown, whose lines are run together, it is less strict.
    """

    def __init__(self, *, markdown: bool = False) -> None:
        self._markdown = markdown
        self._margin = 0
        self._doubts = 0

    def among(self, lines: Sequence[Line]) -> list[bool]:
        """For each of `lines` but the last, whether its sentence goes on in the next."""
        if not self._markdown:
            self._doubts = min(self._doubts + _doubts(lines), _MOST_DOUBTS) if lines[-1].text else 0
        if len(lines) < 2:
            return []
        margin, wraps = self._margin, self._judged(lines)
        wrapped = (line.width for line, wrap in zip(lines, wraps, strict=False) if wrap)
        self._margin = max((width for width in wrapped if width in _MARGINS), default=margin)
        return wraps if self._margin == margin else self._judged(lines)

    def _judged(self, lines: Sequence[Line]) -> list[bool]:
        widest = max(line.width for line in lines)
        if self._markdown:  # a long link makes its line stick out
            widest = min(widest, _USUAL_MARGIN)
        last_end = max((n for n, line in enumerate(lines) if _SENTENCE_END.search(line.text)), default=0)
        wraps: list[bool] = []
        begun = False
        for index, (line, below) in enumerate(pairwise(lines)):
            # A wrapped sentence has a capital and a full stop. Notes and chat often have neither.
            runs_on = bool(wraps) and wraps[-1]
            begun = begun if runs_on else not _LOWER_CASE_START.match(line.text)
            begun = begun or bool(_LATER_START.search(line.text))
            needed = _NEEDED[begun, index < last_end] + self._doubts // 2 * 2 - 2 * self._markdown
            wraps.append(self._signs(line, below.text, widest, runs_on) >= needed)
        return wraps

    def _signs(self, line: Line, below: str, widest: int, runs_on: bool) -> int:
        """How much speaks for a wrap after `line`, which `runs_on` if there was one before it."""
        if not (below and is_unfinished(line.text)) or _opens_anew(line.text, below):
            return -1
        last, first = _last_word(line.text), _first_word(below)
        if last in _NEVER_LAST:
            return _CERTAIN
        if line.text.isascii() and " " not in line.text and last not in FUNCTION_WORDS and not self._markdown:
            return -1
        small = first.isalpha() and not first[0].isupper()
        signs = 0
        if first.islower() and first not in SUBJECTS:
            signs += 1 if first in _OFTEN_FIRST else 2
        if last in _SELDOM_LAST:
            signs += 3 if small else 1
        elif last.endswith((",", "，", "、")) and small:
            signs += 2
        elif self._markdown and first[:1].isupper() and first != "I" and not runs_on:
            signs -= 2
        if first.istitle() and first != "I":
            signs += _signs_of_name(line.text, runs_on)
        # The width that the line would have had with the next word on it.
        reach = line.width + 1 + len(below.partition(" ")[0] if below.isascii() else first)
        if reach > 0.85 * widest:
            at_a_margin = line.width >= _MARGINS.start if self._markdown else small and line.width in _MARGINS
            signs += 1 + at_a_margin
        if self._margin and self._doubts < 2 and line.width - 15 <= self._margin <= reach + 5:
            signs += 2
        return signs


def _signs_of_name(above: str, runs_on: bool) -> int:
    """How much speaks for a name, not a new sentence, at the start of the line after `above`."""
    *words, last = above.split(" ")
    is_clause = runs_on or any(word.lower() in _IN_CLAUSES for word in words)
    return is_clause + (last.istitle() and any(map(str.islower, words)))


def _doubts(lines: Sequence[Line]) -> int:
    """The signs of one sentence a line: a line beyond any margin, a missing capital, a missing full stop."""
    return (
        sum(line.width >= _MARGINS.stop for line in lines)
        + lines[0].text[:1].islower()
        + sum(_opens_anew(above.text, below.text) for above, below in pairwise(lines))
    )


def _opens_anew(above: str, below: str) -> bool:
    """Whether `below` opens as a sentence does, or with the name of a field or a speaker."""
    first = _first_word(below)
    if first.istitle() and first != "I" and first.lower() in FUNCTION_WORDS:
        return True
    return bool(
        _LABEL.match(below) and (below[0].isupper() or any(map(_LABEL.match, above.split(" ", 2)[:2])))
    )


def _first_word(text: str) -> str:
    word = _FIRST_WORD.match(text)
    return word[1] if word else ""


def _last_word(text: str) -> str:
    """In lower case, unless it is a letter that names something: "plan A"."""
    word = text.rpartition(" ")[2].lstrip("(")
    return word if word == "A" and not text.endswith(". A") else word.lower()


def _is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"
