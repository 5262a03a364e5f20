"""The subject and body of a commit message, as git hands it to an editor or a hook."""

import re
from collections.abc import Iterator
from itertools import takewhile

from gector_d.files import BOM
from gector_d.formats.notes.layout import Line
from gector_d.formats.notes.reader import NoteReader
from gector_d.formats.reader import Block, Comment, Role
from gector_d.formats.structure import line_ranges

_END = re.compile(r"\S+ -{24} >8 -{24}$|diff --(?:git|cc) |--- a/|---$")
_BY_GIT = re.compile(
    r"Merge |Revert \"|Reapply \"|(?:fixup|squash|amend)! |This reverts commit |\(cherry picked from "
)
_PREFIX = re.compile(r"(?:\[[^\]]*\]:? *|[\w./*,-]+(?:\([^()]*\))?!?: +|:\w+: *)*")
_TRAILER = re.compile(r"(?:[A-Za-z][\w-]*|BREAKING CHANGE)(?:: | #)")
_NAMED_TRAILER = re.compile(r"[A-Za-z]+(?:-[A-Za-z]+)+: ")


class CommitMessage(NoteReader):
    def blocks(self) -> Iterator[Block]:
        ranges = line_ranges(self.source, int(self.source.startswith(BOM)))
        lines: list[Line] = []
        for start, end in takewhile(lambda line: not _END.match(self.source, *line), ranges):
            if self.source.startswith("#", start):
                self.comments.append(Comment(start, end, self.source[start + 1 : end]))
            elif (line := self.line(start, end)).text or lines:
                is_written = not (_BY_GIT.match(line.text) or _NAMED_TRAILER.match(line.text))
                lines.append(line if is_written else line._replace(text=""))
        if lines and (prefix := _PREFIX.match(lines[0].text)):
            subject = Line(lines[0].start + prefix.end(), lines[0].text[prefix.end() :], 0)
            yield from self.note([subject], Role.TITLE)
        yield from self.note(_without_trailers(lines[1:]), Role.ITEM)


def _without_trailers(lines: list[Line]) -> list[Line]:
    """Trailers are a last paragraph of `Key: value` lines, whose values may be folded."""
    end = len(lines)
    while end and not lines[end - 1].text:
        end -= 1
    start = end
    while start and lines[start - 1].text:
        start -= 1
    are_trailers = all(line.indent or _TRAILER.match(line.text) for line in lines[start:end])
    return lines[:start] if are_trailers else lines
