"""A Markdown document as prose, with a line for each paragraph, heading or cell."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from markdown_it.utils import EnvType

from gector_d.edits.edit import Edit
from gector_d.errors import InputError
from gector_d.formats.ignores import IgnoreComments
from gector_d.formats.markdown.blocks import Block, Range, parse_blocks
from gector_d.formats.markdown.extensions import Enclosures, extension_spans
from gector_d.formats.markdown.fragments import Fragments
from gector_d.formats.markdown.inline import parse_inline
from gector_d.formats.markdown.names import Names
from gector_d.formats.markdown.structure import LETTER, Structure
from gector_d.formats.prose import Prose, Span
from gector_d.formats.wraps import Line, Wraps, gap_between, width_of
from gector_d.lang.generic.literals import CODE

MOST_MARKS = 100_000
"""In one paragraph, heading or cell."""

_MARKS = "*_~`[]<&\\"
_COMMENT = re.compile(r"<!--([^<>]*)-->")
_WORD_END = re.compile("[A-Za-z]*")


class Document(Prose):
    """Its edits leave the structure as it is, whichever of them are made."""

    def __init__(self, source: str, comments: IgnoreComments) -> None:
        self._structure = Structure(source)
        self._wraps = Wraps(markdown=True)
        self._fragments = Fragments(source)
        self._comments = comments
        self._is_off = self._skips_next = False
        super().__init__(source, self._spans())
        self._names = Names(source, self.text)

    def _permitted(self, edits: list[Edit], placed: list[Edit]) -> list[Edit]:
        wanted = (each for edit, each in zip(edits, placed, strict=True) if not self._names.objects(edit))
        kept = [edit for edit in map(self._fragments.restrained, wanted) if edit]
        return kept if kept and self._structure.allows(kept) else []

    def _spans(self) -> Iterator[Span]:
        env: EnvType = {}
        enclosures = Enclosures(self.source)
        previous = None
        for block in parse_blocks(self.source, env):
            self._fragments.add(block)
            if self._skips_next and not _COMMENT.match(self.source, block.start, block.end):
                self._skips_next = False
                self._structure.lock(block.start, block.end)
            if block.kind == "html_block":
                self._obey(block, [(block.start, block.end)])
            if block.lines:
                for enclosed in enclosures.opened(block.lines):
                    self._structure.lock(*enclosed)
                follows_definition = (
                    previous and previous.kind == "definition" and previous.end == block.start
                )
                if follows_definition and self.source[block.lines[0][0]] in "\"'(":  # nearly its title
                    self._structure.lock(block.start, block.end)
                yield from self._block_spans(block, env)
            previous = block

    def _block_spans(self, block: Block, env: EnvType) -> Iterator[Span]:
        start, end = block.lines[0][0], block.lines[-1][1]
        text = self._inline_text(block.lines)
        markup = parse_inline(text, env)
        self._structure.add_block(block.lines, text, markup)
        self._obey(block, [(start + a, start + b) for a, b, _ in markup.spans if text.startswith("<!--", a)])
        if self._structure.is_locked(start, end):
            return
        hidden = list(markup.spans)
        for span, is_address in extension_spans(text, markup.spans):
            hidden.append(span)
            if is_address:
                self._structure.lock(start + span.start, start + span.end)
        lines = list(_lines(block.lines, _merged(text, hidden)))
        if any(span.stand_in is None and LETTER.search(self.read(span)) for line in lines for span in line):
            yield from self._unwrapped(lines)

    def _inline_text(self, lines: Sequence[Range]) -> str:
        """The source of `lines`, at its own offsets, with a line feed and spaces between each two."""
        ends = ["\n".ljust(below[0] - above[1]) for above, below in pairwise(lines)]
        text = "".join(self.source[a:b] + end for (a, b), end in zip(lines, [*ends, ""], strict=True))
        if len(text) > MOST_MARKS and sum(map(text.count, _MARKS)) > MOST_MARKS:
            number = max(self.source.count(end, 0, lines[0][0]) for end in "\r\n") + 1
            raise InputError(f"line {number}: a paragraph of Markdown can have {MOST_MARKS:,} of {_MARKS}")
        return text.replace("\0", "\ufffd")

    def _obey(self, block: Block, places: Iterable[Range]) -> None:
        """Act on the ignore comments at `places`, and lock what is switched off in `block`."""
        done, end = (block.lines[0][0], block.lines[-1][1]) if block.lines else (block.start, block.end)
        for comment in (each for place in places for each in _COMMENT.finditer(self.source, *place)):
            if self._is_off:
                self._structure.lock(done, comment.start())
            done = comment.end()
            order = self._comments.order(comment[1])
            self._is_off = order == "off" or (self._is_off and order != "on")
            self._skips_next |= order == "next"
        if self._is_off:
            self._structure.lock(done, end)

    def _unwrapped(self, lines: Sequence[Sequence[Span]]) -> Iterator[Span]:
        measured = [
            Line("".join(map(self.read, line)).strip(), width_of(self.source[line[0].start : line[-1].end]))
            for line in lines
        ]
        for index, wraps in enumerate([*self._wraps.among(measured), False]):
            yield from lines[index]
            end = lines[index][-1].end
            yield Span(
                end, end, gap_between(measured[index].text, measured[index + 1].text) if wraps else "\n"
            )


def _merged(text: str, spans: Iterable[Span]) -> list[Span]:
    """`spans` in order, with those that overlap made one. The ending of "`Node`s" goes with its code."""
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        last = merged[-1] if merged else Span(-1, -1)
        if span.start < last.end or (span.start == last.end and span.stand_in == last.stand_in == CODE):
            span = merged.pop()._replace(end=max(last.end, span.end))
        if span.stand_in == CODE and (ending := _WORD_END.match(text, span.end)):
            span = span._replace(end=ending.end())
        merged.append(span)
    return merged


def _lines(ranges: Sequence[Range], hidden: Sequence[Span]) -> Iterator[list[Span]]:
    """The spans of each line, in the source's offsets. Lines that markup runs across count as one."""
    offset = done = ranges[0][0]
    pending = [Span(offset + start, offset + end, stand_in) for start, end, stand_in in reversed(hidden)]
    line: list[Span] = []
    for (_, end), (below, _) in pairwise([*ranges, (ranges[-1][1], 0)]):
        while pending and pending[-1].start < end:
            span = pending.pop()
            line += [Span(done, span.start), span] if done < span.start or not line else [span]
            done = span.end
        if done <= end:
            yield [*line, Span(done, end)]
            line, done = [], below
