"""A page of right, wrong and missed edits. It is one file, with no scripts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from gector_d.corpora.characters import are_chinese
from gector_d.scoring.analysis.markup import folded, table, tag
from gector_d.scoring.analysis.plot import Point, plot
from gector_d.scoring.analysis.systems import System
from gector_d.scoring.analysis.tables import COUNTS, count_cells, system_rows
from gector_d.scoring.edit_scorer import EditScorer, Judged, Outcome, count_outcomes

_CONTEXT = 12  # tokens on each side of an edit
_LEGEND = (
    "A right edit is one that the reference makes too, a wrong one is not in the reference, and a missed one "
    "is only there. Each sentence is judged by the annotator that the score takes for it."
)


class _Edits(NamedTuple):
    """What one system did in each sentence."""

    name: str
    sentences: list[Sequence[Judged]]


def report(scorer: EditScorer, systems: Sequence[System], note: str) -> str:
    writer = _Writer(scorer)
    edits = [_Edits(each.name, [own.edits for own in scorer.choose(each.statistics)]) for each in systems]
    points = [Point(each.name, *each.shares()[:2]) for each in systems]
    body = tag(
        "body",
        tag("h1", "Scores and edits"),
        table(system_rows(systems)),
        tag("p", note, " ", tag("code", scorer.signature)),
        plot(points, "Precision against recall"),
        tag("p", _LEGEND),
        *(tag("section", *writer.differences(edits[0], each)) for each in edits[1:]),
        *(tag("section", *writer.by_type(each)) for each in edits),
    )
    style = tag("style")
    style.text = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag(
            "meta",
            http_equiv="Content-Security-Policy",
            content="default-src 'none'; style-src 'unsafe-inline'",
        ),
        tag("meta", content="width=device-width, initial-scale=1", name="viewport"),
        tag("title", "Scores and edits"),
        style,
    )
    return f"<!doctype html>\n{tostring(tag('html', head, body, lang='en'), 'unicode', method='html')}\n"


class _Writer:
    def __init__(self, scorer: EditScorer) -> None:
        self._sources = scorer.sources
        self._space = "" if are_chinese(scorer.sources) else " "

    def by_type(self, system: _Edits) -> Iterator[Element]:
        """The commonest types come first."""
        found = defaultdict(list)
        for index, edits in enumerate(system.sentences):
            for edit in sorted(edits, key=_span):
                found[edit.type].append((index, edit))
        kinds = sorted(found, key=lambda kind: (-len(found[kind]), kind))
        counts = {kind: count_outcomes(edit for _, edit in found[kind]) for kind in kinds}
        points = [Point(kind, each.precision, each.recall) for kind, each in counts.items() if each.tp]
        yield tag("h2", f"The edits of {system.name}")
        yield plot(points, "Precision against recall, for each type that has a right edit")
        rows = [["Type", *COUNTS], *([kind, *count_cells(each)] for kind, each in counts.items())]
        yield folded(["The scores of all types"], table(rows))
        for kind, (right, wrong, missed) in counts.items():
            summary = tag("b", kind), f": {right} right, {wrong} wrong, {missed} missed"
            yield folded(summary, *self._outcomes(found[kind]))

    def differences(self, baseline: _Edits, system: _Edits) -> Iterator[Element]:
        """The sentences in which two systems make different edits, by which has the fewer faults."""
        titles = {
            -1: f"{system.name} does better",
            1: f"{baseline.name} does better",
            0: "Neither does better",
        }
        groups: dict[int, list[Element]] = {sign: [] for sign in titles}
        for index, both in enumerate(zip(baseline.sentences, system.sentences, strict=True)):
            made = [{_span(edit) for edit in own if edit.outcome is not Outcome.MISSED} for own in both]
            if made[0] == made[1]:
                continue
            theirs, ours = (sum(edit.outcome is not Outcome.RIGHT for edit in own) for own in both)
            rows = (
                tag("li", tag("b", each.name), " ", *self._only(index, own, other))
                for each, own, other in zip((baseline, system), both, both[::-1], strict=True)
            )
            source = self._space.join(self._sources[index])
            groups[(ours > theirs) - (ours < theirs)].append(
                tag("li", source, tag("ul", *rows), value=index + 1)
            )
        yield tag("h2", f"Where {system.name} differs from {baseline.name}")
        yield tag("p", "Below each sentence are the edits that the two do not share. Fewer faults is better.")
        for sign, title in titles.items():
            yield folded([f"{title}: {len(groups[sign])}"], tag("ol", *groups[sign]))

    def _outcomes(self, found: Sequence[tuple[int, Judged]]) -> Iterator[Element]:
        for outcome in Outcome:
            own = [(index, edit) for index, edit in found if edit.outcome is outcome]
            items = (tag("li", *self._excerpt(index, edit, _CONTEXT), value=index + 1) for index, edit in own)
            if own:
                yield folded([_badge(outcome), f" {len(own)}"], tag("ol", *items))

    def _only(self, index: int, edits: Iterable[Judged], others: Iterable[Judged]) -> list[Element]:
        shared = {(_span(edit), edit.outcome) for edit in others}
        own = [edit for edit in sorted(edits, key=_span) if (_span(edit), edit.outcome) not in shared]
        shown = [
            tag("span", _badge(edit.outcome), " ", *self._excerpt(index, edit, 1), class_="edit")
            for edit in own
        ]
        return shown or [tag("i", "nothing else")]

    def _excerpt(self, index: int, edit: Judged, context: int) -> Iterator[Element | str]:
        tokens, space = self._sources[index], self._space
        first, last = max(edit.start - context, 0), edit.end + context
        yield "…" * (first > 0) + space.join([*tokens[first : edit.start], ""])
        if edit.start < edit.end:
            yield tag("del", space.join(tokens[edit.start : edit.end]))
        if edit.text:
            yield tag("ins", edit.text)
        yield space.join(["", *tokens[edit.end : last]]) + "…" * (last < len(tokens))


def _span(edit: Judged) -> tuple[int, int, str]:
    return edit.start, edit.end, edit.text


def _badge(outcome: Outcome) -> Element:
    return tag("span", outcome.name.lower(), class_=outcome.name.lower())
