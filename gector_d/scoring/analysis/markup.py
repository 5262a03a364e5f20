"""Building a page as a tree, in which text can only ever be text."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from gector_d.scoring.analysis.tables import Rows, printable


def tag(name: str, /, *children: Element | str, **attributes: object) -> Element:
    """An element. In the name of an attribute, `_` stands for `-`, and is dropped at the end."""
    element = Element(
        name, {key.rstrip("_").replace("_", "-"): str(each) for key, each in attributes.items()}
    )
    for child in children:
        if not isinstance(child, str):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + printable(child)
        else:
            element.text = (element.text or "") + printable(child)
    return element


def table(rows: Rows) -> Element:
    def row(cells: Iterable[Element]) -> Element:
        return tag("tr", *cells)

    heading = row(tag("th", cell, scope="col") for cell in rows[0])
    body = (
        row([tag("th", name, scope="row"), *(tag("td", each) for each in cells)]) for name, *cells in rows[1:]
    )
    return tag("div", tag("table", tag("thead", heading), tag("tbody", *body)), class_="wide")


def folded(summary: Iterable[Element | str], *children: Element) -> Element:
    return tag("details", tag("summary", *summary), *children)
