"""Precision against recall, as SVG."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from gector_d.scoring.analysis.markup import tag

_SIDE, _MARGIN, _RIGHT = 400, 45, 70
_TICKS = range(0, 101, 20)
_LINE, _LETTER, _GAP = 12, 7, 7  # the room that a label takes


class Point(NamedTuple):
    label: str
    precision: float
    recall: float


class _Place(NamedTuple):
    left: float
    right: float
    middle: float

    def is_free(self, taken: Sequence[_Place]) -> bool:
        level = (each for each in taken if abs(each.middle - self.middle) < _LINE - 1)
        fits = self.left >= _MARGIN and self.right <= _MARGIN + _SIDE + _RIGHT
        return fits and not any(self.left < each.right and each.left < self.right for each in level)


def plot(points: Sequence[Point], caption: str) -> Element:
    """Where labels would overlap, the earlier point keeps its own. The pointer shows any point's."""
    box = f"0 0 {_MARGIN + _SIDE + _RIGHT} {_SIDE + 2 * _MARGIN}"
    picture = tag("svg", *_axes(), *_curves(), *_marks(points), viewBox=box, role="img", aria_label=caption)
    return tag("figure", picture, tag("figcaption", caption))


def _x(recall: float) -> float:
    return round(_MARGIN + _SIDE * recall / 100, 1)


def _y(precision: float) -> float:
    return round(_MARGIN + _SIDE * (1 - precision / 100), 1)


def _axes() -> Iterator[Element]:
    for tick in _TICKS:
        yield tag("path", d=f"M{_x(tick)},{_y(0)}V{_y(100)}M{_x(0)},{_y(tick)}H{_x(100)}", class_="grid")
        yield tag("text", str(tick), x=_x(tick), y=_y(0) + 16, text_anchor="middle")
        yield tag("text", str(tick), x=_x(0) - 8, y=_y(tick) + 4, text_anchor="end")
    yield tag("text", "Recall", x=_x(50), y=_y(0) + 36, text_anchor="middle")
    yield tag("text", "Precision", transform=f"translate(12 {_y(50)}) rotate(-90)", text_anchor="middle")


def _curves() -> Iterator[Element]:
    """Lines of equal F0.5, along which 1 / F = 0.8 / precision + 0.2 / recall."""
    for score in _TICKS[1:-1]:
        recalls = np.geomspace(0.2 / (1 / score - 0.8 / 100), 100, 40)
        precisions = 0.8 / (1 / score - 0.2 / recalls)
        places = (f"{_x(recall)},{_y(each)}" for recall, each in zip(recalls, precisions, strict=True))
        yield tag("polyline", points=" ".join(places), class_="level")
        yield tag("text", f"F0.5 = {score}", x=_x(100) + 5, y=_y(precisions[-1]) + 4, class_="faint")


def _marks(points: Sequence[Point]) -> Iterator[Element]:
    taken: list[_Place] = []
    for label, precision, recall in points:
        x, y, width = _x(recall), _y(precision), _LETTER * len(label)
        tip = tag("title", f"{label}: precision {precision:.2f}, recall {recall:.2f}")
        yield tag("circle", tip, cx=x, cy=y, r=4)
        corners = product((y, y - _LINE, y + _LINE), (x + _GAP, x - _GAP - width))
        places = (_Place(left, left + width, middle) for middle, left in corners)
        if place := next((each for each in places if each.is_free(taken)), None):
            taken.append(place)
            edge, anchor = (place.left, "start") if place.left > x else (place.right, "end")
            yield tag("text", label, x=round(edge, 1), y=round(place.middle + 4, 1), text_anchor=anchor)
