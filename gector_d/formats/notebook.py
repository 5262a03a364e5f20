"""The Markdown cells of a Jupyter notebook. The JSON around them is never written anew, only spliced."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from json.decoder import scanstring  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any

from gector_d.edits.edit import Edit
from gector_d.files import BOM
from gector_d.formats.markdown.reader import Markdown
from gector_d.formats.prose import Span
from gector_d.formats.reader import Block, Comment, ParseError, Reader
from gector_d.formats.structure import with_prose

_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")


class Notebook(Reader):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._cells: list[_Cell] = []

    def blocks(self) -> Iterator[Block]:
        for number, strings in self._markdown_cells():
            self._cells.append(cell := _Cell(self.source, strings))
            try:
                for role, start, end, lines in cell.reader.blocks():
                    placed = [[each for span in line for each in cell.spans(span)] for line in lines]
                    yield Block(role, cell.outer(start), cell.outer(end, is_end=True), placed)
            except ParseError as error:
                raise ParseError(f"cell {number}: {error}") from None
            self.locked += (
                (cell.outer(start), cell.outer(end, is_end=True)) for start, end in cell.reader.locked
            )
            self.comments += (
                Comment(cell.outer(start), cell.outer(end, is_end=True), text)
                for start, end, text in cell.reader.comments
            )

    def escape(self, text: str) -> str:
        return json.dumps(text, ensure_ascii=False)[1:-1]

    def written(self, edits: Sequence[Edit]) -> list[Edit] | None:
        cell = self._cells[bisect_right(self._cells, edits[0].start, key=lambda cell: cell.start) - 1]
        inner = [replace(edit, start=cell.inner(edit.start), end=cell.inner(edit.end)) for edit in edits]
        return super().written(edits) if cell.reader.keeps_structure(inner) else None

    def _markdown_cells(self) -> Iterator[tuple[int, list[_String]]]:
        decoder: Any = json.JSONDecoder()
        decoder.parse_string = _String.scan
        decoder.scan_once = py_make_scanner(decoder)  # the one in C would not call `parse_string`
        try:
            notebook = decoder.decode(self.source.replace(BOM, " ", self.source.startswith(BOM)))
        except json.JSONDecodeError as error:
            raise self.error(error.pos, f"not JSON: {error.msg.removesuffix(' at')}") from None
        except RecursionError, ValueError:
            raise ParseError("the JSON is nested too deeply, or holds too long a number") from None
        cells = notebook.get("cells") if isinstance(notebook, dict) else None
        if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
            raise ParseError("not a Jupyter notebook of format 4: it has no list of cells")
        for number, cell in enumerate(cells, 1):
            if cell.get("cell_type") == "markdown" and (source := cell.get("source")):
                strings = source if isinstance(source, list) else [source]
                if not all(isinstance(string, _String) for string in strings):
                    raise ParseError(f"cell {number}: its source is not text")
                yield number, strings


class _String(str):
    """A string of the JSON, with the range between its quotation marks."""

    start: int
    end: int

    @classmethod
    def scan(cls, source: str, start: int, strict: bool) -> tuple[_String, int]:
        value, end = scanstring(source, start, strict)
        string = cls(value)
        string.start, string.end = start, end - 1
        return string, end


class _Cell:
    """A cell's text, in pieces: runs that stand in the JSON as they are, and escapes."""

    def __init__(self, source: str, strings: Sequence[_String]) -> None:
        self.reader = Markdown("".join(strings))
        self.start = strings[0].start
        self._pieces: list[Span] = []
        for string in strings:
            escapes = _ESCAPE.finditer(source, string.start, string.end)
            decoded = (Span(*escape.span(), json.loads(f'"{escape[0]}"')) for escape in escapes)
            self._pieces += with_prose(string.start, string.end, decoded)
        self._offsets = [0]
        for start, end, character in self._pieces:
            self._offsets.append(self._offsets[-1] + (1 if character else end - start))

    def outer(self, offset: int, *, is_end: bool = False) -> int:
        """An offset into the cell as one into the JSON. Between two strings, an end stays in the first."""
        index = min(max(bisect_right(self._offsets, offset - is_end) - 1, 0), len(self._pieces) - 1)
        piece, within = self._pieces[index], offset - self._offsets[index]
        return piece.end if piece.stand_in and within else piece.start + within

    def inner(self, offset: int) -> int:
        index = bisect_right(self._pieces, offset, key=lambda piece: piece.start) - 1
        return min(self._offsets[index] + offset - self._pieces[index].start, self._offsets[index + 1])

    def spans(self, span: Span) -> Iterator[Span]:
        if span.stand_in is not None or span.start == span.end:
            end = self.outer(span.end, is_end=True)
            yield Span(min(self.outer(span.start), end), end, span.stand_in)
            return
        index = bisect_right(self._offsets, span.start) - 1
        while index < len(self._pieces) and self._offsets[index] < span.end:
            start, end = max(span.start, self._offsets[index]), min(span.end, self._offsets[index + 1])
            if start < end:
                yield Span(self.outer(start), self.outer(end, is_end=True), self._pieces[index].stand_in)
            index += 1
