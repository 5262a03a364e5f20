"""Finding where an ignore comment can go, so that it spares an edit and changes nothing else."""

import re
from dataclasses import replace

from gector_d.edits.edit import Edit
from gector_d.errors import InputError
from gector_d.files import BOM, LINE_END
from gector_d.formats.document import Document
from gector_d.formats.ignores import IgnoreComments
from gector_d.formats.reader import Role
from gector_d.formats.syntaxes import Syntax

_UNHEEDED = IgnoreComments({"off": "", "on": "", "next": ""})
_MOST_PLACES = 6
_MARGIN = re.compile(r"[ \t>]*")
_MARGIN_AND_MARKERS = re.compile(r"(?:[ \t>]|(?:[-*+]|\d+[.)])(?=[ \t]))*")


def ignoring(source: str, edit: Edit, syntax: Syntax, comments: IgnoreComments) -> tuple[int, str] | None:
    """An offset, and the text to insert there. Each place is tried by reading the source with it."""
    if not (syntax.comment and comments.next):
        return None
    comment = syntax.comment.replace("{}", comments.next)
    end = found[0] if (found := LINE_END.search(source)) else "\n"
    outline = _outline(source, syntax)
    for offset, margin in _places(source, edit, syntax)[:_MOST_PLACES]:
        for gap in (end + margin, end + margin.rstrip() + end + margin):
            inserted = comment + gap
            new = source[:offset] + inserted + source[offset:]
            moved = replace(edit, start=edit.start + len(inserted), end=edit.end + len(inserted))
            try:
                document = Document(syntax.open(new), comments)
                if document.written([moved]) is None and _outline(new, syntax) == outline:
                    return offset, inserted
            except InputError:
                continue
    return None


def _outline(source: str, syntax: Syntax) -> tuple[str, list[Role]]:
    """What a comment must leave as it is: the prose, and the kinds of block that it is in."""
    roles = [block.role for block in syntax.open(source).blocks() if block.lines]
    return syntax.read(source, _UNHEEDED).text, roles


def _places(source: str, edit: Edit, syntax: Syntax) -> list[tuple[int, str]]:
    """Places before the blocks that hold `edit`, innermost first, each with a margin for the line below."""
    holding = [block for block in syntax.open(source).blocks() if block.start <= edit.start <= block.end]
    places = {}
    for block in reversed(holding):
        line = max(source.rfind(end, 0, block.start) for end in ("\r", "\n", BOM)) + 1
        for opening in (_MARGIN_AND_MARKERS, _MARGIN):
            margin = next(opening.finditer(source, line))
            places[margin.end()] = re.sub(r"[^\t>]", " ", margin[0])
    return list(places.items())
