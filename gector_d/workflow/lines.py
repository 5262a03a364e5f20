"""Text with its edits, line by line."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from gector_d.edits.edit import Edit, apply_edits
from gector_d.files import BOM, LINE_END
from gector_d.workflow.settings import Settings


class Marked(NamedTuple):
    """Some lines of a file, and their edits. Offsets count from the start of `text`."""

    number: int
    """The first line's, from 1."""
    text: str
    edits: list[Edit]
    failure: str = ""
    """Why a whole file could not be parsed, if so. It then has no edits."""

    @classmethod
    def joining(cls, lines: Iterable["Marked"]) -> "Marked":
        """The whole file that `lines` make."""
        texts, edits, size = [], [], 0
        for line in lines:
            texts.append(line.text)
            edits += _moved(line.edits, size)
            size += len(line.text)
        return cls(1, "".join(texts), edits)

    def corrected(self) -> str:
        return apply_edits(self.text, self.edits)

    def allowed_by(self, settings: Settings) -> "Marked":
        """This text with only the edits that `settings` allow. An ignore comment in it spares it all."""
        if not self.edits:
            return self
        edits = [] if settings.spares(self.text) else self.edits
        return self._replace(edits=list(filter(settings.allows, edits)))

    def lines(self, ends: re.Pattern[str] = LINE_END) -> Iterator["Marked"]:
        """Each line with its line end. No edit touches a line end."""
        waiting = deque(self.edits)
        stops = sorted({*(match.end() for match in ends.finditer(self.text)), len(self.text)} - {0})
        start = 0
        for number, stop in enumerate(stops, self.number):
            edits = []
            while waiting and (waiting[0].start < stop or stop == len(self.text)):
                edits.append(waiting.popleft())
            yield Marked(number, self.text[start:stop], _moved(edits, -start))
            start = stop

    def bare(self) -> "Marked":
        """One line as an editor shows it, without its line end or a BOM."""
        text = self.text.removeprefix(BOM)
        return Marked(self.number, text.rstrip("\r\n"), _moved(self.edits, len(text) - len(self.text)))


def _moved(edits: list[Edit], by: int) -> list[Edit]:
    return [replace(edit, start=edit.start + by, end=edit.end + by) for edit in edits] if by else edits
