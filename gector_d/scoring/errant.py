"""ERRANT's span-based correction score (Bryant, Felice and Briscoe 2017), as `errant_compare` gives it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from gector_d.corpora.m2 import M2Edit
from gector_d.scoring import errant_edits
from gector_d.scoring.counts import Counts
from gector_d.scoring.edit_scorer import EditScorer, Tally
from gector_d.scoring.lineup import Sentence


class Errant(EditScorer):
    metric = "errant"

    def _settings(self) -> Mapping[str, object]:
        return errant_edits.versions()

    def _measure(self, hypotheses: Sequence[tuple[int, Sentence]]) -> Iterator[list[Tally]]:
        known = [self._without_parsing(index, tokens) for index, tokens in hypotheses]
        pairs = [(self.sources[index], tokens) for index, tokens in hypotheses]
        parsed = errant_edits.extract_edits(p for p, tallies in zip(pairs, known, strict=True) if not tallies)
        for (index, tokens), tallies in zip(hypotheses, known, strict=True):
            yield tallies or self._tallies(index, parsed[self.sources[index], tokens])

    def _without_parsing(self, index: int, hypothesis: Sentence) -> list[Tally] | None:
        """Only a false positive needs a type of its own; other edits are counted under the annotator's."""
        edits = errant_edits.obvious_edits(self.sources[index], hypothesis)
        if edits is None:
            return None
        tallies = self._tallies(index, edits)
        return None if any(tally.counts.fp for tally in tallies) else tallies

    def _tallies(self, index: int, edits: Sequence[M2Edit]) -> list[Tally]:
        return [_compare(edits, gold) for gold in self.annotations[index]]

    def _rank(self, total: Counts) -> tuple[float, ...]:
        from errant.commands.compare_m2 import computeFScore

        *_, rounded_f05 = computeFScore(*total, 0.5)
        return rounded_f05, total.tp, -total.fp, -total.fn


def _compare(proposed: Iterable[M2Edit], gold: Iterable[M2Edit]) -> Tally:
    from errant.commands.compare_m2 import compareEdits

    tp, fp, fn, by_type = compareEdits(_types_by_edit(proposed), _types_by_edit(gold))
    return Tally(Counts(tp, fp, fn), {kind: Counts(*counts) for kind, counts in by_type.items()})


def _types_by_edit(edits: Iterable[M2Edit]) -> dict[tuple[int, int, str], list[str]]:
    types: dict[tuple[int, int, str], list[str]] = {}
    for edit in edits:
        if edit.type != "UNK":  # an error that was marked but not corrected
            types.setdefault((edit.start, edit.end, edit.correction), []).append(edit.type)
    return types
