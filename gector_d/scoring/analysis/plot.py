"""Precision against recall, as SVG."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from gector_d.scoring.analysis.markup import tag

_SIDE, _MARGIN, _RIGHT = 400, 45, 60
_TICKS = range(0, 101, 20)
_LINE, _LETTER = 12, 7  # the room that a label takes


class Point(NamedTuple):
    label: str
    precision: float
    recall: float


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
        yield tag("text", f"F0.5 {score}", x=_x(100) + 5, y=_y(precisions[-1]) + 4, class_="faint")


def _marks(points: Sequence[Point]) -> Iterator[Element]:
    taken: list[tuple[float, float, float]] = []
    for label, precision, recall in points:
        x, y, width = _x(recall), _y(precision), _LETTER * len(label)
        tip = tag("title", f"{label}: precision {precision:.2f}, recall {recall:.2f}")
        yield tag("circle", tip, cx=x, cy=y, r=4)
        sides = [x + 7, x - 7 - width]
        for left in (each for each in sides if _MARGIN <= each <= _MARGIN + _SIDE + _RIGHT - width):
            if not any(
                abs(y - top) < _LINE and left < end and start < left + width for start, end, top in taken
            ):
                taken.append((left, left + width, y))
                ahead = left > x
                yield tag(
                    "text",
                    label,
                    x=x + (7 if ahead else -7),
                    y=y + 4,
                    text_anchor="start" if ahead else "end",
                )
                break
