"""A parsed source as prose. What holds for every syntax is here; what differs is in its `Reader`."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from gector_d.edits.edit import Edit
from gector_d.formats.fragments import Fragments
from gector_d.formats.ignores import IgnoreComments
from gector_d.formats.prose import Prose, Span
from gector_d.formats.reader import LETTER, Block, Range, Reader
from gector_d.formats.wraps import Line, Wraps, gap_between, width_of
from gector_d.lang.fix import Fragment


class Document(Prose):
    """Its text has a line for each block. Its edits leave the structure as it is, whichever are made."""

    is_parsed = True

    def __init__(self, reader: Reader, comments: IgnoreComments) -> None:
        self.source = reader.source
        self._reader = reader
        blocks = list(reader.blocks())
        self._locked = bytearray(len(self.source) + 1)
        for start, end in (*reader.locked, *_ignored(reader, blocks, comments)):
            self._locked[start:end] = b"\1" * (end - start)
        self._fragments = Fragments(self.source)
        for block in blocks:
            self._fragments.add(block)
        self._wraps = Wraps(markdown=True)
        spans = (span for block in blocks if self._has_prose(block) for span in self._unwrapped(block.lines))
        super().__init__(self.source, spans)

    def written(self, edits: Sequence[Edit]) -> list[Edit] | None:
        if any(self._locked.find(1, max(edit.start - 1, 0), edit.end + 1) >= 0 for edit in edits):
            return None
        return self._reader.written(edits)

    def fragment(self, edit: Edit) -> Fragment:
        return max(self._fragments.at(edit.start), self._fragments.at(edit.end))

    def _has_prose(self, block: Block) -> bool:
        return any(
            stand_in is None
            and self._locked.find(0, start, end) >= 0
            and LETTER.search(self.source, start, end)
            for line in block.lines
            for start, end, stand_in in line
        )

    def _unwrapped(self, lines: Sequence[Sequence[Span]]) -> Iterator[Span]:
        measured = [
            Line("".join(map(self.read, line)).strip(), width_of(self.source[line[0].start : line[-1].end]))
            for line in lines
        ]
        breaks = [True] * (len(lines) - 1) if self._reader.joins_lines else self._wraps.among(measured)
        for index, wraps in enumerate([*breaks, False]):
            yield from lines[index]
            end = lines[index][-1].end
            yield Span(
                end, end, gap_between(measured[index].text, measured[index + 1].text) if wraps else "\n"
            )


def _ignored(reader: Reader, blocks: Sequence[Block], comments: IgnoreComments) -> Iterator[Range]:
    """The ranges that ignore comments switch off."""
    off = None
    for start, end, text in sorted(reader.comments):
        order = comments.order(text)
        if order == "off" and off is None:
            off = end
        elif order == "on" and off is not None:
            yield off, start
            off = None
        elif order == "next" and (index := bisect_left(blocks, end, key=lambda block: block.start)) < len(
            blocks
        ):
            yield blocks[index].start, blocks[index].end
    if off is not None:
        yield off, len(reader.source)
