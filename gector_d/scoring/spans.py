"""How ERRANT, and ChERRANT after it, compare edits: on their span and text."""

from collections.abc import Iterable

from gector_d.corpora.m2 import M2Edit
from gector_d.scoring.counts import Counts
from gector_d.scoring.edit_scorer import EditScorer, Judged, Matches, Outcome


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
    return Matches.of(
        Judged(*edit, kind, Outcome.of(made=edit in ours, wanted=edit in theirs))
        for edit, kinds in (ours | theirs).items()
        for kind in kinds
    )


def _types_by_edit(edits: Iterable[M2Edit]) -> dict[tuple[int, int, str], list[str]]:
    types: dict[tuple[int, int, str], list[str]] = {}
    for edit in edits:
        if edit.type != "UNK":  # an error that was marked but not corrected
            types.setdefault((edit.start, edit.end, edit.correction), []).append(edit.type)
    return types
