"""What the readers of notes share."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gector_d.formats.notes.code import inline_code
from gector_d.formats.notes.layout import Line, paragraphs
from gector_d.formats.prose import Span
from gector_d.formats.reader import Block, Range, Role
from gector_d.formats.structure import LineReader, with_prose


class NoteReader(LineReader):
    def line(self, start: int, end: int) -> Line:
        text = self.source[start:end]
        margin = text[: len(text) - len(text.lstrip())]
        return Line(start + len(margin), text.strip(), len(margin.expandtabs()))

    def note(self, lines: Sequence[Line], first: Role) -> Iterator[Block]:
        """The blocks of one note. If it opens with a paragraph, that has the role `first`."""
        for index, (role, ranges) in enumerate(paragraphs(lines)):
            start, end = ranges[0][0], ranges[-1][1]
            if role in (Role.DISPLAY, Role.OTHER):
                yield Block(role, start, end)
                continue
            is_sentence = self.source[start].isupper() and self.source[end - 1] in ".!?"
            role = first if not index else role if is_sentence else Role.TITLE
            yield self.block(role, self._spans(ranges))

    def _spans(self, ranges: Sequence[Range]) -> list[Span]:
        """What lies between two lines, such as the `#` of a comment, is not read."""
        start, end = ranges[0][0], ranges[-1][1]
        markup = list(inline_code(self.source, start, end))
        for (_, above), (below, _) in pairwise(ranges):
            markup.append(Span(above + len(self.source[above:below].rstrip("# \t")), below, " "))
        kept: list[Span] = []
        for span in sorted(markup, key=lambda span: (span.start, -span.end, span.stand_in)):
            if span.start < span.end and not (kept and span.start < kept[-1].end):
                kept.append(span)
        return with_prose(start, end, kept)
