"""Writing tracked changes: `w:del` round the runs that go, and `w:ins` round a new run."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from datetime import UTC, datetime

from gector_d.formats.word.package import Element
from gector_d.formats.word.runs import namespace

AUTHOR = "gector-d"
_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"


class Tracker:
    """Changes must come from the last to the first, so that the text before each stays where it was."""

    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._cut: dict[Element, None] = {}

    def change(self, ranges: Sequence[tuple[Element, int, int]], text: str) -> None:
        """Replace ranges of `w:t` elements by `text`, which takes the formatting of the first."""
        gaps = [self._cut_out(*each) for each in reversed(ranges)][::-1]
        if text:
            place, first = gaps[-1][0], gaps[0][0]
            place.addnext(inserted := self._tracked("ins", self._run(first, "t", text)))
            self._leave_insertion(inserted)
        for run, old in gaps:
            if old:
                run.addnext(self._tracked("del", self._run(run, "delText", old)))

    def tidy(self) -> None:
        """Remove what the changes have left empty."""
        for element in self._cut:
            w = namespace(element)
            while not element.text and all(child.tag == w + "rPr" for child in element):
                parent = next(element.iterancestors())
                parent.remove(element)
                if parent.tag not in (w + "r", w + "ins"):
                    break
                element = parent

    def _cut_out(self, element: Element, start: int, end: int) -> tuple[Element, str]:
        """End the run of `element` at `start`, and begin another at `end`. Gives it and the text cut out."""
        run, text = next(element.iterancestors()), element.text or ""
        following = list(element.itersiblings())
        if text[end:] or following:
            run.addnext(rest := self._run(run, "t", text[end:]))
            rest.extend(following)
        element.text = text[:start]
        element.set(_KEEP_SPACES, "preserve")
        self._cut[element] = None
        return run, text[start:end]

    def _run(self, model: Element, tag: str, text: str) -> Element:
        """A new run with the formatting of `model`."""
        w = namespace(model)
        run = model.makeelement(model.tag, _attributes(model))
        run.extend(self._renumbered(deepcopy(each)) for each in model.iterchildren(w + "rPr"))
        if text:
            run.append(model.makeelement(w + tag, {_KEEP_SPACES: "preserve"}))
            run[-1].text = text
        return run

    def _tracked(self, tag: str, run: Element) -> Element:
        w = namespace(run)
        change = run.makeelement(w + tag, {w + "id": "", w + "author": AUTHOR, w + "date": self._date})
        self._renumbered(change).append(run)
        return change

    def _leave_insertion(self, inserted: Element) -> None:
        """One insertion cannot hold another, so someone else's is cut in two round ours."""
        parent = next(inserted.iterancestors())
        if parent.tag == inserted.tag:
            if following := list(inserted.itersiblings()):
                parent.addnext(rest := self._renumbered(parent.makeelement(parent.tag, _attributes(parent))))
                rest.extend(following)
            parent.addnext(inserted)

    def _renumbered(self, copy: Element) -> Element:
        attribute = namespace(copy) + "id"
        for element in copy.iter("{*}*"):
            if attribute in element.attrib:
                element.set(attribute, str(next(self._ids)))
        return copy


def _attributes(element: Element) -> dict[str, str]:
    return {str(name): str(value) for name, value in element.items()}
