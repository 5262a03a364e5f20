"""How ERRANT, and ChERRANT after it, compare edits: on their span and text."""

from collections import defaultdict
from collections.abc import Iterable

from gector_d.corpora.m2 import M2Edit
from gector_d.scoring.counts import Counts
from gector_d.scoring.edit_scorer import EditScorer, Matches


class SpanScorer(EditScorer):
    typed = True

    def _rank(self, total: Counts) -> tuple[float, ...]:
        # The official arithmetic, to the last bit: F0.5 as a fraction, to four places.
        tp, fp, fn = total
        precision, recall = (tp / (tp + wrong) if wrong else 1.0 for wrong in (fp, fn))
        f05 = 1.25 * precision * recall / (0.25 * precision + recall) if precision + recall else 0.0
        return round(f05, 4), tp, -fp, -fn


def compare_spans(proposed: Iterable[M2Edit], gold: Iterable[M2Edit]) -> Matches:
    """A right edit counts under the annotator's type, and as often as the annotator lists it."""
    ours, theirs = _types_by_edit(proposed), _types_by_edit(gold)
    outcomes = defaultdict(list)
    for edit, kinds in (ours | theirs).items():
        outcome = Counts(fn=1) if edit not in ours else Counts(tp=1) if edit in theirs else Counts(fp=1)
        for kind in kinds:
            outcomes[kind].append(outcome)
    by_type = {kind: Counts.total(each) for kind, each in outcomes.items()}
    return Matches(Counts.total(by_type.values()), by_type)


def _types_by_edit(edits: Iterable[M2Edit]) -> dict[tuple[int, int, str], list[str]]:
    types: dict[tuple[int, int, str], list[str]] = {}
    for edit in edits:
        if edit.type != "UNK":  # an error that was marked but not corrected
            types.setdefault((edit.start, edit.end, edit.correction), []).append(edit.type)
    return types
