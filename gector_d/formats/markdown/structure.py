"""Which edits of prose cannot change how a document is parsed.

The rules look only at an edit's own characters and their neighbours, so they hold for any choice of edits.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from gector_d.edits.edit import Edit
from gector_d.formats.markdown.inline import Markup, masked
from gector_d.formats.reader import LETTER, Range

_SPECIAL = r"\\`*_~\[\]<>&|#$={}+^@\0"
_UNWRITABLE = re.compile(rf"[{_SPECIAL}\r\n]")
_STRAY = re.compile(rf"[{_SPECIAL}]+[A-Za-z0-9]*")
_HARD_BREAK = re.compile(r"(?<=\\)\n")
# One edit could make markup of `[a b]`, `<a b, c>`, `[a](b c)` or `[a]: b c`.
_NEARLY_LABEL = re.compile(r"\[[^\[\]]*\]")
_NEARLY_TAG = re.compile(r"<\S")
_NEARLY_LINK = re.compile(r"\]\(")
_NEARLY_DEFINITION = re.compile(r"\[(?:[^\]\\]|\\.)*+\]:", re.DOTALL)


class Structure:
    """Which characters of `source` are prose, and where its lines of prose begin and end."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._prose = bytearray(len(source) + 1)
        self._lines: list[tuple[int, int, int]] = []  # the start, first letter and end of each

    def add_block(self, lines: Sequence[Range], markup: Markup) -> None:
        """Take in the next block. The offsets of its `markup` count from the start of its `lines`."""
        offset = lines[0][0]
        for start, end in lines:
            self._prose[start:end] = b"\1" * (end - start)
            letter = LETTER.search(self._source, start, end)
            self._lines.append((start, letter.start() if letter else end + 1, end))
        for start, end, _ in markup.spans:
            self._prose[offset + start : offset + end] = bytes(end - start)

    def allows(self, edits: Sequence[Edit]) -> bool:
        """Whether `edits` of prose, which are in order, may each be made or not."""
        if any(_UNWRITABLE.search(edit.original + edit.replacement) for edit in edits):
            return False
        return all(map(self._allows_run, _runs(edits)))

    def _allows_run(self, edits: Sequence[Edit]) -> bool:
        start, end = edits[0].start, edits[-1].end
        line_start, letter, line_end = self._lines[
            bisect_right(self._lines, start, key=lambda line: line[0]) - 1
        ]
        before, after = self._at(start - 1), self._at(end)
        firsts = set(_outermost(edits, 0, after)) - {self._at(start)}
        lasts = set(_outermost(edits[::-1], -1, before)) - {self._at(end - 1)}
        # What comes before a line's first letter says what kind of block it is.
        if start == letter and not all(map(str.isalpha, firsts)):
            return False
        if start < letter and not (end == line_start and edits[0].replacement[0].isalpha()):
            return False
        if end == line_end and any(map(str.isspace, lasts)):
            return False
        # Markup must not come to touch markup, as in `**` for `*a*`.
        opened, closed = not self._prose[start - 1], not self._prose[end]
        if (
            opened
            and closed
            and start < end
            and not any(edit.original and edit.replacement for edit in edits)
        ):
            return False
        if (before == "]" and firsts & {"(", ":"}) or (after == "[" and "!" in lasts):
            return False
        return self._flanks_alike(start - 1, -1, firsts) and self._flanks_alike(end, 1, lasts)

    def _flanks_alike(self, index: int, step: int, neighbours: set[str]) -> bool:
        """Whether a mark of emphasis at `index` opens and closes as before, with any of new `neighbours`."""
        mark, was = self._at(index), _flank(self._at(index - step))
        if mark not in "*_~":
            return True
        while self._at(index) == mark:
            index += step
        alike = {"space", "mark"} if was != "word" and _flank(self._at(index)) == "word" else {was}
        return alike.issuperset(map(_flank, neighbours))

    def _at(self, index: int) -> str:
        return self._source[index] if 0 <= index < len(self._source) else "\n"


def nearly_markup(text: str, markup: Markup) -> Iterator[Range]:
    """The ranges of a block where an edit could turn text into markup."""
    literal = masked(text, markup.spans, ".")
    yield from (stray.span() for stray in _STRAY.finditer(literal))
    yield from (label.span() for label in _NEARLY_LABEL.finditer(literal))
    yield from (line_end.span() for line_end in _HARD_BREAK.finditer(text))
    if tag := _NEARLY_TAG.search(literal):
        yield tag.start(), max(tag.start(), text.rfind(">"))
    for target in _NEARLY_LINK.finditer(text):
        if literal[target.end() - 1] == "(":
            yield target.start(), len(text)
            break
    if _NEARLY_DEFINITION.match(text):
        yield 0, len(text)


def _runs(edits: Sequence[Edit]) -> Iterator[list[Edit]]:
    """Edits with no character between them."""
    run: list[Edit] = []
    for edit in edits:
        if run and run[-1].end < edit.start:
            yield run
            run = []
        run.append(edit)
    yield run


def _outermost(edits: Sequence[Edit], side: int, beyond: str) -> Iterator[str]:
    """Each character that could come to stand at one end of a run, as some of its `edits` are made."""
    for edit in edits:
        yield from (text[side] for text in (edit.original, edit.replacement) if text)
        if edit.original and edit.replacement:
            return
    yield beyond


def _flank(character: str) -> str:
    """The three kinds of character that CommonMark's rules for emphasis tell apart."""
    category = unicodedata.category(character)
    return (
        "space"
        if category == "Zs" or character in "\t\n\v\f\r"
        else "mark"
        if category[0] in "PS"
        else "word"
    )
