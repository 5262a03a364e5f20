"""A Word document as a text with a line for each paragraph, and the way back."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, count, groupby

from gector_d.edits.edit import Edit
from gector_d.formats.prose import Span
from gector_d.formats.reader import Block, ParseError, Reader, Role
from gector_d.formats.word.package import Package
from gector_d.formats.word.runs import OBJECT, Piece, Runs, namespace
from gector_d.formats.word.tracking import Tracker

_NOT_TEXT = re.compile(f"[\0-\x1f{OBJECT}\ufffe\uffff]")
_TOKEN = re.compile(r"\w+(?:['’]\w+)*|\W")


class Word(Reader):
    """`source` is the text of the body and then of the notes. Raises `ParseError` if `data` is no .docx."""

    def __init__(self, data: bytes) -> None:
        self._data, self._package = data, Package(data)
        main = next(iter(self._package.related("", "officeDocument")), None)
        if main is None or not str((body := self._package.parse(main)).tag).endswith("main}document"):
            raise ParseError("not a Word document: it has no body")
        notes = [part for kind in ("footnotes", "endnotes") for part in self._package.related(main, kind)]
        self._parts = {main: body} | {part: self._package.parse(part) for part in notes}
        styles = self._styles(main)
        self._paragraphs = [each for root in self._parts.values() for each in Runs(root, styles).paragraphs()]
        super().__init__("".join("".join(each.text for each in own) + "\n" for _, own in self._paragraphs))
        self._stand_ins = [at for _, pieces in self._placed() for at, piece in pieces if piece.stand_in]

    def blocks(self) -> Iterator[Block]:
        for role, pieces in self._placed():
            spans: list[Span] = []
            for stand_in, group in groupby(pieces, lambda each: each[1].stand_in):
                run = list(group)
                spans.append(Span(run[0][0], run[-1][0] + len(run[-1][1].text), stand_in))
                self.locked += ((start, start + len(piece.text)) for start, piece in run if piece.locked)
            if not spans:
                continue
            if role is Role.DISPLAY or all(span.stand_in for span in spans):
                yield Block(Role.DISPLAY, spans[0].start, spans[-1].end)
            else:
                yield Block(role, spans[0].start, spans[-1].end, [spans])

    def escape(self, text: str) -> str | None:
        return None if _NOT_TEXT.search(text) else text

    def keeps_structure(self, edits: Sequence[Edit]) -> bool:
        """One fix cannot reach past code or an object, which `_changes` might take for a moved word."""
        return not edits or bisect_left(self._stand_ins, edits[0].start) == bisect_left(
            self._stand_ins, edits[-1].end
        )

    def tracked(self, edits: Sequence[Edit]) -> bytes:
        """The document with `edits` of `source` as tracked changes. This uses the reader up."""
        if not edits:
            return self._data
        placed = [each for _, pieces in self._placed() for each in pieces if each[1].stand_in is None]
        starts, ends = [start for start, _ in placed], [start + len(piece.text) for start, piece in placed]
        tracker, changed = Tracker(count(max(self._ids(), default=0) + 1)), set()
        for start, end, text in reversed([change for edit in edits for change in _changes(edit)]):
            if start < end:
                touched = placed[bisect_right(ends, start) : bisect_left(starts, end)]
            else:  # like a space, a new word stays outside the formatting of the word beside it
                beside = placed[bisect_left(ends, start) : bisect_right(starts, start)]
                touched = beside[-1:] if self.source[start - 1 : start].strip() else beside[:1]
            tracker.change([(piece.element, max(start - at, 0), end - at) for at, piece in touched], text)
            changed.add(touched[0][1].element.getroottree().getroot())
        tracker.tidy()
        return self._package.packed({part: root for part, root in self._parts.items() if root in changed})

    def _placed(self) -> Iterator[tuple[Role, list[tuple[int, Piece]]]]:
        """Each paragraph's pieces, with where they start in `source`."""
        offset = 0
        for role, pieces in self._paragraphs:
            starts = list(accumulate((len(piece.text) for piece in pieces), initial=offset))
            yield role, list(zip(starts, pieces, strict=False))
            offset = starts[-1] + 1

    def _styles(self, main: str) -> dict[str, str]:
        styles = {}
        for root in map(self._package.parse, self._package.related(main, "styles")):
            w = namespace(root)
            for name in root.iterfind(f"{w}style/{w}name"):
                styles[next(name.iterancestors()).get(w + "styleId", "")] = name.get(w + "val", "")
        return styles

    def _ids(self) -> Iterator[int]:
        for root in self._parts.values():
            attribute = namespace(root) + "id"
            ids = (element.get(attribute, "") for element in root.iter("{*}*"))
            yield from (int(each) for each in ids if each.isdecimal() and len(each) < 10)


def _changes(edit: Edit) -> Iterator[tuple[int, int, str]]:
    """The words that an edit changes. Those between them keep their place and their formatting."""
    old, new = _TOKEN.findall(edit.original), _TOKEN.findall(edit.replacement)
    offsets = list(accumulate(map(len, old), initial=edit.start))
    for operation, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if operation != "equal":
            yield offsets[start], offsets[end], "".join(new[first:last])
