"""The text of a part's paragraphs. Word keeps it in runs of one formatting, which may split a word."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gector_d.formats.reader import Role
from gector_d.formats.word.package import Element
from gector_d.lang.generic.literals import CODE

OBJECT = "\ufffc"

_MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OBJECTS = frozenset({"oMath", "oMathPara", "sym", "object", "ruby", "inline"})
_UNSEEN = frozenset({"p", "pPr", "rPr", "del", "moveFrom", "Fallback", "anchor"})
_NOT_THE_WRITERS = frozenset({"showingPlcHdr", "dataBinding", "lock", "dropDownList", "date", "bibliography"})
_CODE = re.compile(
    r"(?i)code\b|verbatim|preformatted|typewriter|listing|courier|consolas|menlo|\bmono\b|tok$"
)
_NOT_PROSE = re.compile(r"(?i)toc \d|index \d|bibliography|table of")
_TITLE = re.compile(r"(?i)heading|title|caption|author|date\b|term\b")
_SPACES = str.maketrans("\r\n\t" + OBJECT, "    ")


class Piece(NamedTuple):
    element: Element
    text: str
    stand_in: str | None = None
    locked: bool = False


class Runs:
    """Reads one part. `styles` gives each style's name by its id, which varies with the language."""

    def __init__(self, root: Element, styles: Mapping[str, str]) -> None:
        self._root, self._styles = root, styles
        self._w = namespace(root)
        self._fields = 0

    def paragraphs(self) -> Iterator[tuple[Role, list[Piece]]]:
        for paragraph in self._root.iter(self._w + "p"):
            above = list(paragraph.iterancestors())
            if not any(_name(each) in ("Fallback", "del", "moveFrom") for each in above):
                locked = any(map(self._locks, above))
                yield self._role(paragraph, set(map(_name, above))), list(self._pieces(paragraph, locked))

    def _role(self, paragraph: Element, above: set[str]) -> Role:
        style = self._styles.get(self._value(paragraph, "pPr/pStyle") or "", "")
        if _CODE.search(style) or _NOT_PROSE.match(style):
            return Role.DISPLAY
        if _TITLE.search(style) or above & {"tc", "txbxContent"}:
            return Role.TITLE
        is_item = "list" in style.lower() or self._value(paragraph, "pPr/numPr/numId") not in (None, "0")
        return Role.ITEM if is_item or above & {"footnote", "endnote"} else Role.PARAGRAPH

    def _pieces(self, parent: Element, locked: bool) -> Iterator[Piece]:
        """The result of a field, such as a citation, is locked, since Word would write it again."""
        for element in parent.iterchildren("{*}*"):
            name = _name(element)
            if name in _OBJECTS:
                yield Piece(element, OBJECT, CODE)
            elif name in _MARKS:
                yield Piece(element, _MARKS[name], _MARKS[name])
            elif name == "fldChar":
                step = {"begin": 1, "end": -1}.get(element.get(self._w + "fldCharType", ""), 0)
                self._fields = max(self._fields + step, 0)
            elif element.tag == self._w + "t" and parent.tag == self._w + "r":
                if element.text and not self._is_on(parent, "rPr/vanish"):
                    code = CODE if self._is_code(parent) else None
                    yield Piece(element, element.text.translate(_SPACES), code, locked or self._fields > 0)
            elif name not in _UNSEEN:
                yield from self._pieces(element, locked or self._locks(element))

    def _locks(self, element: Element) -> bool:
        name = _name(element)
        if name == "r":
            raised = self._value(element, "rPr/vertAlign") not in (None, "baseline")
            return raised or self._is_on(element, "rPr/noProof")
        if name == "sdt":
            return any(_name(each) in _NOT_THE_WRITERS for each in element.iterfind(f"{self._w}sdtPr/*"))
        return name in ("fldSimple", "moveTo")

    def _is_code(self, run: Element) -> bool:
        style = self._styles.get(self._value(run, "rPr/rStyle") or "", "")
        return bool(_CODE.search(f"{self._value(run, 'rPr/rFonts', 'ascii')} {style}"))

    def _is_on(self, element: Element, path: str) -> bool:
        return self._value(element, path) not in (None, "0", "false", "off")

    def _value(self, element: Element, path: str, attribute: str = "val") -> str | None:
        found = element.find(self._w + path.replace("/", "/" + self._w))
        return None if found is None else found.get(self._w + attribute, "")


def namespace(element: Element) -> str:
    """The start of the tags of Word's elements, which is another in a "strict" document."""
    return str(element.tag).removesuffix(_name(element))


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]
