"""The prose of a reStructuredText document."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from docutils.nodes import fully_normalize_name
from docutils.utils import column_width

from gector_d.edits.edit import Edit, apply_edits
from gector_d.files import BOM
from gector_d.formats.prose import Span
from gector_d.formats.reader import Block, Comment, Range, Role
from gector_d.formats.rst.blocks import Node, parse_blocks
from gector_d.formats.rst.inline import parse_inline
from gector_d.formats.structure import LineReader, line_ranges, with_prose

MOST_LINES = 20_000
"""In one list, table or directive."""
LONGEST_NAME = 200
"""Words joined by hyphens or dots. docutils' patterns take quadratic time over them."""

_LONG_NAME = re.compile(rf"(?<![\w.+:-])(?:[^\W_]++[-._+:]){{{LONGEST_NAME}}}")
_FRESH_START = re.compile(r"\.\. |[^\W\d_](?![^\W\d_]*[.)](?: |$))")
_BORDER = re.compile(r"=+(?: +=+)+$")
_ENUMERATOR = re.compile(r"(?:[A-Za-z]|[ivxlcdm]+|[IVXLCDM]+)[.)](?:\s|$)")
_MARK = re.compile(r"[\\*`_|@]")
_SIGNATURE = re.compile(r"(?:\.\. [\w:]++ [\w.]++\(|:param )((?<=\()[^)\r\n]*|[^:\r\n]*)")
_WORD = re.compile(r"\S+")
_HEAD = 16  # characters in which an enumerator could form


class Rst(LineReader):
    joins_lines = True

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._lines = line_ranges(source, int(source.startswith(BOM)))
        self._starts: list[int] = []
        self._rooms: dict[int, int] = {}  # by the start of each title, the columns that one edit may add
        self._names: set[str] = set()  # what the document refers to
        self._targets: list[Range] = []  # prose that is also a name
        self._parameters = set(re.findall(r"\w+", " ".join(_SIGNATURE.findall(source))))
        self._openers: set[int] = set()
        self._done = 0

    def blocks(self) -> Iterator[Block]:
        lines = [self.source[start:end].expandtabs().rstrip() for start, end in self._lines]
        for first, last in pairwise([*_parts(lines), len(lines)]):
            if last - first > MOST_LINES:
                raise self.error(
                    self._lines[first][0], f"a list, table or directive can have {MOST_LINES:,} lines"
                )
            try:
                found = parse_blocks(tuple(lines[first:last]))
            except RecursionError:
                raise self.error(self._lines[first][0], "too many blocks are inside each other") from None
            blocks = [self._block(node, first + node.line, lines) for node in found]
            for index, (node, block) in enumerate(zip(found, blocks, strict=True)):
                if node.role:
                    yield block._replace(end=blocks[index + node.descendants].end)
        for start, end in self._targets:
            if fully_normalize_name(self.source[start:end]) in self._names:
                self.locked.append((start, end))

    def escape(self, text: str) -> str | None:
        return None if "::" in text else _MARK.sub(r"\\\g<0>", text)

    def keeps_structure(self, edits: Sequence[Edit]) -> bool:
        for edit in edits:
            start = self._starts[bisect_right(self._starts, edit.start) - 1]
            if (
                start in self._rooms
                and column_width(edit.replacement) - column_width(edit.original) > self._rooms[start]
            ):
                return False
            if edit.start < start + _HEAD and _ENUMERATOR.match(
                apply_edits(self.source, [edit], start, edit.end + _HEAD)
            ):
                return False
        return super().keeps_structure(edits)

    def may_adjoin(self, index: int, step: int, neighbours: set[str]) -> bool:
        """Markup has a word just inside its marks, and a space or a stop just outside them."""
        # "a::" opens a literal block, and "news:a" is an address.
        if ":" in neighbours and (self.at(index) == ":" or (step > 0 and self.at(index).isalnum())):
            return False
        if self.is_prose(index) or self.at(index).isspace() or not neighbours:
            return True
        is_inside = index in self._openers if step < 0 else self.at(index - 1).isalnum()
        if is_inside:
            return all(map(str.isalnum, neighbours))
        return neighbours <= set(" \r\n.,;!?" if step < 0 else " " * (self.at(index - 1) == " "))

    def _block(self, node: Node, line: int, lines: Sequence[str]) -> Block:
        ranges = list(self._placed(node.text, line))
        if not ranges or len(ranges) <= node.text.count("\n"):
            return Block(node.role or Role.OTHER, self._done, self._done)
        start, self._done = ranges[0][0], ranges[-1][1]
        if node.role is None:
            self.comments.append(Comment(start, self._done, node.text))
            return Block(Role.OTHER, start, self._done)
        text = self.source[start : self._done]
        if _LONG_NAME.search(text):
            raise self.error(start, f"a name can have {LONGEST_NAME} parts")
        self._starts.append(start)
        if node.role is Role.TITLE:
            # Its underline must stay at least as long, even if every word and gap is edited.
            room = (len(lines[line + 1]) - column_width(lines[line])) // (2 * len(text.split()) + 1)
            self._rooms[start] = max(room, 0)
            self._targets.append((start, self._done))
        return self.block(node.role, self._inline(text, start))

    def _inline(self, text: str, offset: int) -> list[Span]:
        words = text[:-1].removesuffix(" :") if text.endswith("::") else text
        if text.endswith("::"):  # a literal block follows
            self.locked.append((offset + len(text) - 1, offset + len(text)))
        markup = parse_inline(words, self._parameters)
        self._names.update(map(fully_normalize_name, markup.names))
        self.locked += ((offset + start, offset + end) for start, end in markup.locked)
        self._targets += ((offset + start, offset + end) for start, end in markup.links)
        self._openers.update(offset + index for index in markup.openers)
        spans = with_prose(0, len(words), markup.spans)
        return [Span(offset + start, offset + end, stand_in) for start, end, stand_in in spans]

    def _placed(self, text: str, first: int) -> Iterator[Range]:
        """Where the lines of `text` are, which end the source's lines from `first` on."""
        for line, (start, end) in zip(
            text.split("\n"), self._lines[first : first + text.count("\n") + 1], strict=False
        ):
            words = line.split()
            found = list(_WORD.finditer(self.source, start, end))[-len(words) :]
            if words and [word[0] for word in found] == words:
                yield found[0].start(), found[-1].end()


def _parts(lines: Sequence[str]) -> Iterator[int]:
    """Lines before which nothing is open. docutils is given the parts between, to keep its time linear."""
    yield 0
    in_table, last = False, ""
    for number, (above, line) in enumerate(pairwise(["", *lines])):
        if not above and in_table and _BORDER.match(last):
            in_table = False
        if number and not (above or in_table or last.endswith("::")) and _FRESH_START.match(line):
            yield number
        in_table = in_table or bool(_BORDER.match(line))
        last = line or last
