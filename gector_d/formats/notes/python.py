"""The docstrings and comments of a Python module."""

import ast
import io
import re
import tokenize
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from gector_d.edits.edit import Edit
from gector_d.files import BOM, LINE_END
from gector_d.formats.notes.code import parse_python
from gector_d.formats.notes.layout import Line
from gector_d.formats.notes.reader import NoteReader
from gector_d.formats.reader import Block, Comment, ParseError, Role
from gector_d.formats.structure import line_ranges

MOST_CHARACTERS = 5_000_000

_OPENING = re.compile(r"([rRuU]?)(\"\"\"|'''|\"|')")
_MARKER = re.compile(r"#+:?")
# Tools read these. Most are a name and a colon in lower case, as in `type: ignore` and `pylint: disable=x`.
_PRAGMA = re.compile(
    r"!|\s*+(?:-\*-|%%|(?i:no(?:qa|sec|sonar|inspection)|spdx-|coding[:=]|(?:end)?region\b)"
    r"|(?!(?:note|todo)\b)[a-z][\w.-]*:)"
)
_LEGAL = re.compile(r"Copyright\b|©|\([cC]\) \d|Licen[cs]ed (?:to|under)\b")
_CODING = re.compile(r"(?:[^\r\n]*(?:\r\n?|\n))??[ \t]*#[^\r\n]*?coding[:=][ \t]*(?!(?i:utf.?8))\w")
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


class Python(NoteReader):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._lines = line_ranges(source, int(source.startswith(BOM)))
        self._strings: list[tuple[int, int, str, bool]] = []  # each docstring's range, quotes and rawness

    def blocks(self) -> list[Block]:
        if len(self.source) > MOST_CHARACTERS:
            raise ParseError(f"a Python module can have {MOST_CHARACTERS:,} characters")
        text = LINE_END.sub("\n", self.source.removeprefix(BOM))
        try:
            docstrings = set(_docstrings(parse_python(text)))
            kinds = tokenize.COMMENT, tokenize.STRING
            tokens = [
                token for token in tokenize.generate_tokens(io.StringIO(text).readline) if token.type in kinds
            ]
        except SyntaxError as error:
            raise ParseError(
                f"line {error.lineno or 1}: not Python that can be parsed: {error.msg}"
            ) from None
        except ValueError, RecursionError, MemoryError, tokenize.TokenError:
            raise ParseError(
                "not Python that can be parsed: it holds a NUL, or is nested too deeply"
            ) from None
        blocks = list(self._comments([token for token in tokens if token.type == tokenize.COMMENT]))
        rows = {row for row, *_ in docstrings}
        for token in tokens:
            if token.type == tokenize.STRING and token.start[0] in rows:
                (row, column), last = token.start, token.end[0]
                start, end = self._lines[row - 1][0] + column, self._lines[last - 1][0] + token.end[1]
                before = (
                    self.source[self._lines[row - 1][0] : start],
                    self.source[self._lines[last - 1][0] : end],
                )
                if (row, len(before[0].encode()), last, len(before[1].encode())) in docstrings:
                    blocks += self._docstring(start, end)
        return sorted(blocks, key=lambda block: block.start)

    def escape(self, text: str) -> str | None:
        is_foreign = not text.isascii() and _CODING.match(self.source)
        return None if is_foreign or "\\" in text or '""' in text or "''" in text else text

    def written(self, edits: Sequence[Edit]) -> list[Edit] | None:
        index = bisect_right(self._strings, edits[0].start, key=lambda string: string[0]) - 1
        _, end, quotes, is_raw = self._strings[index] if index >= 0 else (0, -1, "", False)
        written = super().written(edits)
        if written is None or edits[0].start > end or len(quotes) == 3:
            return written
        if is_raw and any(quotes in edit.replacement for edit in written):
            return None
        return [
            replace(edit, replacement=edit.replacement.replace(quotes, "\\" + quotes)) for edit in written
        ]

    def may_adjoin(self, index: int, step: int, neighbours: set[str]) -> bool:
        """Quotation marks that met could end a string, and a backslash would escape its new neighbour."""
        mark = self.at(index)
        return not (neighbours and mark == "\\" and step < 0) and not (mark in "\"'" and mark in neighbours)

    def _docstring(self, start: int, end: int) -> Iterator[Block]:
        if not (opening := _OPENING.match(self.source, start)):
            return
        start, end = opening.end(), end - len(opening[2])
        self._strings.append((start, end, opening[2], opening[1].lower() == "r"))
        first, *rest = (self.line(*line) for line in line_ranges(self.source, start, end))
        margin = min((line.indent for line in rest if line.text), default=0)
        if first.text.endswith(":"):  # what follows is below it, however it is indented
            margin = min(
                margin, len(self.source[self.source.rfind("\n", 0, start) + 1 : opening.start()].expandtabs())
            )
        yield Block(Role.OTHER, opening.start(), end)
        yield from self.note([first._replace(indent=margin), *rest], Role.TITLE)

    def _comments(self, tokens: Sequence[tokenize.TokenInfo]) -> Iterator[Block]:
        """Comments in one column on neighbouring lines are one note, unless they follow code.

        One with a notice of copyright is not read.
        """
        lines: list[Line] = []
        in_metadata = False
        for token, following in pairwise([*tokens, None]):
            assert token is not None
            (row, column), text = token.start, token.string
            start = self._lines[row - 1][0] + column
            marker = len(_MARKER.findall(text)[0])
            end = start + len(text[:marker] + text[marker:].partition(" # ")[0])  # a pragma may follow
            self.comments.append(Comment(start, end, text[marker:]))
            in_metadata = text.startswith("# /// ") or (in_metadata and text.rstrip() != "# ///")
            line = self.line(start + marker, end)
            lines.append(line._replace(text="") if in_metadata or _PRAGMA.match(text, marker) else line)
            if not following or following.start != (row + 1, column) or following.line[:column].strip():
                if not any(_LEGAL.match(line.text) for line in lines):
                    yield from self.note(lines, Role.TITLE)
                lines = []


def _docstrings(module: ast.Module) -> Iterator[tuple[int, int, int | None, int | None]]:
    """The places of docstrings, those of attributes too. Columns count bytes of UTF-8."""
    for node in ast.walk(module):
        if isinstance(node, _DOCUMENTED):
            has_attributes = isinstance(node, ast.Module | ast.ClassDef)
            for above, statement in zip([None, *node.body], node.body, strict=False):
                is_placed = above is None or (
                    has_attributes
                    and isinstance(above, ast.Assign | ast.AnnAssign)
                    and above.end_lineno == statement.lineno - 1
                )
                if (
                    is_placed
                    and isinstance(statement, ast.Expr)
                    and isinstance(text := statement.value, ast.Constant)
                ):
                    yield text.lineno, text.col_offset, text.end_lineno, text.end_col_offset
