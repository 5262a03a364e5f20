"""Offsets into a text as the protocol's positions. pygls would also end a line at a form feed or U+2028."""

from bisect import bisect_right

from lsprotocol import types

from gector_d.files import LINE_END

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    """`encoding` names the code units in which the editor counts along a line."""

    def __init__(self, text: str, encoding: str) -> None:
        self._text = text
        self._codec, self._unit = _CODECS[encoding]
        self._starts = [0, *(found.end() for found in LINE_END.finditer(text))]
        self._last = (0, 0)  # an offset and its column, from which the next on a long line is counted

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def _position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        start, column = (
            self._last if self._starts[line] <= self._last[0] <= offset else (self._starts[line], 0)
        )
        column += len(self._text[start:offset].encode(self._codec)) // self._unit
        self._last = offset, column
        return types.Position(line, column)
