"""From two strings to ChERRANT's edits: missing (M), redundant (R), substituted (S) and word order (W)."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from gector_d.corpora.m2 import M2Edit
from gector_d.scoring.cherrant.alignment import (
    KEPT,
    MISSING,
    REDUNDANT,
    REORDERED,
    SUBSTITUTED,
    Run,
    alignments,
)
from gector_d.scoring.cherrant.costs import PUNCTUATION, Costs


def extract_edits(source: str, target: str, costs: Costs) -> list[M2Edit]:
    """The edits of all the cheapest alignments, pooled. One that several share is listed for each."""
    if source == target:
        return []
    readings = dict.fromkeys(
        tuple(_edits(runs, source, target)) for runs in alignments(source, target, costs.substitution)
    )
    return [edit for edits in readings for edit in edits]


def _edits(runs: Sequence[Run], source: str, target: str) -> Iterator[M2Edit]:
    index = 0
    while index < len(runs):
        run = runs[index]
        if index + 2 < len(runs) and _is_move(*runs[index : index + 3], source=source, target=target):
            index += 2
            run = Run(REORDERED, run.start, runs[index].end, run.first, runs[index].last)
        if run.kind != KEPT:
            yield M2Edit(run.start, run.end, run.kind, target[run.first : run.last])
        index += 1


def _is_move(left: Run, middle: Run, right: Run, *, source: str, target: str) -> bool:
    """Whether much the same text goes from one side of `middle` to the other."""
    olds = [source[run.start : run.end] for run in (left, right)]
    news = [target[run.first : run.last] for run in (right, left)]
    if (left.kind, middle.kind, right.kind) == (SUBSTITUTED, KEPT, SUBSTITUTED):
        slack = min(map(len, olds + news)) > 1
        return max(map(Levenshtein.distance, olds, news, strict=True)) <= slack
    if {left.kind, right.kind} != {MISSING, REDUNDANT}:
        return False
    old, new = "".join(olds), "".join(news)
    if min(len(old), len(new)) == 1:
        return old == new and old not in PUNCTUATION
    return Levenshtein.distance(old, new) <= 1 or (len(old) == len(new) and new in old * 2)
