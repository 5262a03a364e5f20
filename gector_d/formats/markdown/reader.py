"""The prose of a Markdown document: its paragraphs, headings and cells."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import ClassVar

from markdown_it.utils import EnvType

from gector_d.edits.edit import Edit
from gector_d.formats.markdown.blocks import Node, parse_blocks
from gector_d.formats.markdown.extensions import Enclosures, extension_spans
from gector_d.formats.markdown.inline import Dialect, parse_inline
from gector_d.formats.markdown.structure import MARK, flank, nearly_markup
from gector_d.formats.prose import Span
from gector_d.formats.reader import Block, Comment, Range, Role
from gector_d.formats.structure import LineReader
from gector_d.lang.generic.literals import CODE

MOST_MARKS = 100_000
"""In one paragraph, heading or cell."""

_MARKS = "*_~`[]<&\\"
_WORD_END = re.compile("[A-Za-z]*")
_DISPLAYS = frozenset("fence code_block bullet_list ordered_list table".split())


class Markdown(LineReader):
    dialect: ClassVar[Dialect | None] = None
    comment = re.compile(r"<!--([^<>]*)-->")

    def parsed_source(self) -> str:
        """What the parser of blocks is given. It is as long as the source."""
        return self.source

    def blocks(self) -> Iterator[Block]:
        env: EnvType = {}
        enclosures = Enclosures(self.source)
        previous = None
        for node in parse_blocks(self.parsed_source(), env, type(self).dialect):
            if node.kind == "html_block":
                self._note_comments(node.start, node.end)
            if node.lines:
                self.locked += enclosures.opened(node.lines)
                follows_definition = previous and previous.kind == "definition" and previous.end == node.start
                if follows_definition and self.source[node.lines[0][0]] in "\"'(":  # nearly its title
                    self.locked.append((node.start, node.end))
                yield Block(_role(node), node.start, node.end, self._inline(node.lines, env))
            elif not self.comment.match(self.source, node.start, node.end):
                yield Block(Role.DISPLAY if node.kind in _DISPLAYS else Role.OTHER, node.start, node.end)
            previous = node

    def keeps_structure(self, edits: Sequence[Edit]) -> bool:
        has_mark = any(MARK.search(edit.original + edit.replacement) for edit in edits)
        return not has_mark and super().keeps_structure(edits)

    def may_adjoin(self, index: int, step: int, neighbours: set[str]) -> bool:
        """No link or image may form, and a mark of emphasis must open and close as before."""
        mark, was = self.at(index), flank(self.at(index - step))
        if mark not in "*_~":
            return neighbours.isdisjoint({("]", -1): "(:", ("[", 1): "!"}.get((mark, step), ""))
        while self.at(index) == mark:
            index += step
        alike = {"space", "mark"} if was != "word" and flank(self.at(index)) == "word" else {was}
        return alike.issuperset(map(flank, neighbours))

    def _inline(self, lines: Sequence[Range], env: EnvType) -> list[list[Span]]:
        offset = lines[0][0]
        text = self._inline_text(lines)
        markup = parse_inline(text, env, type(self).dialect)
        self.note_prose(lines, (Span(offset + start, offset + end) for start, end, _ in markup.spans))
        for start, end, _ in markup.spans:
            if text.startswith(("<!--", "{"), start):
                self._note_comments(offset + start, offset + end)
        hidden, locked = list(markup.spans), [*markup.locked, *nearly_markup(text, markup)]
        for span, is_address in extension_spans(text, markup.spans):
            hidden.append(span)
            if is_address:
                locked.append((span.start, span.end))
        self.locked += ((offset + start, offset + end) for start, end in locked)
        return list(_lines(lines, _merged(text, hidden)))

    def _inline_text(self, lines: Sequence[Range]) -> str:
        """The source of `lines`, at its own offsets, with a line feed and spaces between each two."""
        ends = ["\n".ljust(below[0] - above[1]) for above, below in pairwise(lines)]
        text = "".join(self.source[a:b] + end for (a, b), end in zip(lines, [*ends, ""], strict=True))
        if len(text) > MOST_MARKS and sum(map(text.count, _MARKS)) > MOST_MARKS:
            raise self.error(lines[0][0], f"a paragraph of Markdown can have {MOST_MARKS:,} of {_MARKS}")
        return text.replace("\0", "\ufffd")

    def _note_comments(self, start: int, end: int) -> None:
        self.comments += (
            Comment(*found.span(), found[1]) for found in self.comment.finditer(self.source, start, end)
        )


def _role(node: Node) -> Role:
    return Role.TITLE if node.kind != "paragraph" else Role.ITEM if node.in_list else Role.PARAGRAPH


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
