"""What edits must respect in any syntax that is written in lines, with marks among the words.

The rules look only at an edit's own characters and their neighbours, so they hold for any choice of edits.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from gector_d.edits.edit import Edit
from gector_d.files import LINE_END
from gector_d.formats.prose import Span
from gector_d.formats.reader import LETTER, Block, Range, Reader, Role

_NEXT_WORD = re.compile(r"\s*+[a-z]*")


class LineReader(Reader):
    """No edit empties a line, begins it with a mark, or brings two pieces of markup together."""

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._prose = bytearray(len(source) + 1)
        self._before_letter = bytearray(len(source) + 1)
        self._line_starts: set[int] = set()
        self._first_letters: set[int] = set()
        self._line_ends: set[int] = set()

    def block(self, role: Role, spans: Sequence[Span]) -> Block:
        """The block of `spans`. Those that are prose may hold line ends, and margins of white space."""
        lines = [line for each in self._split(spans) if (line := self._stripped(each))]
        hidden = (span for line in lines for span in line if span.stand_in is not None)
        self.note_prose([(line[0].start, line[-1].end) for line in lines], hidden)
        return Block(role, spans[0].start, spans[-1].end, lines)

    def has_words(self, spans: Iterable[Span]) -> bool:
        """Whether any of `spans` is prose, and more than white space."""
        return any(stand_in is None and self.source[start:end].strip() for start, end, stand_in in spans)

    def note_prose(self, lines: Iterable[Range], markup: Iterable[Span]) -> None:
        """Record that `lines` are prose, but for their `markup`."""
        for start, end in lines:
            found = LETTER.search(self.source, start, end)
            letter = found.start() if found else end + 1
            self._prose[start:end] = b"\1" * (end - start)
            self._before_letter[start:letter] = b"\1" * (letter - start)
            self._line_starts.add(start)
            self._first_letters.add(letter)
            self._line_ends.add(end)
        for start, end, _ in markup:
            self._prose[start:end] = bytes(end - start)

    def may_adjoin(self, index: int, step: int, neighbours: set[str]) -> bool:
        """Whether the character at `index` keeps its meaning with any of these new `neighbours`.

        `step` is -1 if that character is before them, and 1 if it is after.
        """
        return True

    def keeps_structure(self, edits: Sequence[Edit]) -> bool:
        if any(LINE_END.search(edit.original + edit.replacement) for edit in edits):
            return False
        return all(map(self._allows_run, _runs(edits)))

    def at(self, index: int) -> str:
        return self.source[index] if 0 <= index < len(self.source) else "\n"

    def is_prose(self, index: int) -> bool:
        return bool(self._prose[index])

    def _allows_run(self, edits: Sequence[Edit]) -> bool:
        start, end = edits[0].start, edits[-1].end
        firsts = set(_outermost(edits, 0, self.at(end))) - {self.at(start)}
        lasts = set(_outermost(edits[::-1], -1, self.at(start - 1))) - {self.at(end - 1)}
        # What comes before a line's first letter may say what kind of block it is.
        if start in self._first_letters and not all(map(str.isalpha, firsts)):
            return False
        if self._before_letter[start] and not (
            end in self._line_starts and edits[0].replacement[:1].isalpha()
        ):
            return False
        if end in self._line_ends and any(map(str.isspace, lasts)):
            return False
        may_vanish = start < end and not any(edit.original and edit.replacement for edit in edits)
        if may_vanish and not (self.is_prose(start - 1) or self.is_prose(end)):
            return False
        return self.may_adjoin(start - 1, -1, firsts) and self.may_adjoin(end, 1, lasts)

    def _split(self, spans: Iterable[Span]) -> Iterator[list[Span]]:
        line: list[Span] = []
        for span in spans:
            start = span.start
            for found in LINE_END.finditer(self.source, start, span.end) if span.stand_in is None else ():
                yield [*line, Span(start, found.start())]
                line, start = [], found.end()
            line.append(span._replace(start=start))
        yield line

    def _stripped(self, line: list[Span]) -> list[Span]:
        """`line` without the white space at its ends."""
        solid = [index for index, span in enumerate(line) if self._text(span).strip(" \t")]
        line = line[solid[0] : solid[-1] + 1] if solid else []
        if line and line[0].stand_in is None:
            line[0] = Span(line[0].end - len(self._text(line[0]).lstrip(" \t")), line[0].end)
        if line and line[-1].stand_in is None:
            line[-1] = Span(line[-1].start, line[-1].start + len(self._text(line[-1]).rstrip(" \t")))
        return line

    def _text(self, span: Span) -> str:
        return self.source[span.start : span.end] if span.stand_in is None else span.stand_in or "."


def line_ranges(source: str, start: int = 0, end: int | None = None) -> list[Range]:
    """The lines from `start` to `end`, without their line ends."""
    end = len(source) if end is None else end
    bounds = [
        start,
        *(bound for found in LINE_END.finditer(source, start, end) for bound in found.span()),
        end,
    ]
    return list(zip(bounds[::2], bounds[1::2], strict=True))


def verb_after(text: str, citation_end: int) -> Range:
    """The word after a citation that is a subject. Only the bibliography knows if it is plural."""
    word = _NEXT_WORD.match(text, citation_end)
    return word.span() if word else (citation_end, citation_end)


def with_prose(start: int, end: int, markup: Iterable[Span]) -> list[Span]:
    """The spans from `start` to `end`: `markup`, which is in order, and the prose around it."""
    spans = []
    for span in markup:
        spans += [Span(start, span.start), span] if start < span.start else [span]
        start = span.end
    return [*spans, Span(start, end)] if start < end or not spans else spans


def _runs(edits: Sequence[Edit]) -> Iterator[list[Edit]]:
    """Edits with no character between them."""
    run: list[Edit] = []
    for edit in edits:
        if run and run[-1].end < edit.start:
            yield run
            run = []
        run.append(edit)
    if run:
        yield run


def _outermost(edits: Sequence[Edit], side: int, beyond: str) -> Iterator[str]:
    """Each character that could come to stand at one end of a run, as some of its `edits` are made."""
    for edit in edits:
        yield from (text[side] for text in (edit.original, edit.replacement) if text)
        if edit.original and edit.replacement:
            return
    yield beyond
