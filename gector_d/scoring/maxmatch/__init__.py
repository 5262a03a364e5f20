"""MaxMatch, or M2 (Dahlmeier and Ng 2012): a hypothesis is read as the edits most like the gold ones.

The paper adds an arc to the edit lattice for every run of steps that could be one edit, and then finds
a shortest path. Those arcs are what takes hours on repetitive text. Here only gold edits become arcs.
Other edits are made step by step, the search remembering how many tokens the edit under way has kept,
so that time grows in proportion to the lattice.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from gector_d.corpora.characters import are_chinese, are_unsegmented, in_characters
from gector_d.corpora.m2 import M2Edit, M2Sentence
from gector_d.scoring.counts import Counts
from gector_d.scoring.edit_scorer import EditScorer, Judged, Matches, Outcome, operation
from gector_d.scoring.hypotheses import Sentence
from gector_d.scoring.maxmatch.lattice import Lattice, Node, build_lattice
from gector_d.scoring.maxmatch.segmenting import is_segmented_like, segment_like
from gector_d.scoring.references import Pair, with_edits

MAX_UNCHANGED = 2
"""How many unchanged tokens one edit may span."""

type _Cost = tuple[int, int, int]
"""Minus the gold edits made; then the steps outside them; then the other edits. The least is best."""
type _State = tuple[int, int]
"""How many more tokens the edit under way may keep; and the last gold insertion made at this place."""
_SQUARE = 1000  # the lattice takes memory for each pair of tokens
_SEGMENTED_HERE = "|segmented-by:references"
_NONE = -1  # no edit is under way, or no insertion was made


class _Made(NamedTuple):
    """The last edit on a path through the lattice."""

    start: Node
    end: Node
    gold: int
    earlier: _Made | None


class MaxMatch(EditScorer):
    metric = "m2"

    def __init__(self, references: Iterable[M2Sentence]) -> None:
        sentences = list(references)
        if are_unsegmented([sentence.source for sentence in sentences]):
            sentences = list(map(in_characters, sentences))
        self._references = with_edits(sentences, lambda pairs: {pair: _differences(pair) for pair in pairs})
        super().__init__(self._references)

    @classmethod
    def _limit(cls, shorter: int) -> int:
        return min(max(_SQUARE**2 // (shorter or 1), _SQUARE), super()._limit(shorter))

    def _settings(self) -> Mapping[str, object]:
        return {"max-unchanged": MAX_UNCHANGED}

    def _retokenise(self, sentences: list[Sentence]) -> list[Sentence]:
        """Segment a Chinese output that needs it. From then on, the signature says so."""
        if not are_chinese(self.sources) or is_segmented_like(sentences, self.sources):
            return sentences
        self.signature = self.signature.removesuffix(_SEGMENTED_HERE) + _SEGMENTED_HERE
        return [
            segment_like("".join(sentence), [reference.source, *reference.targets()])
            for sentence, reference in zip(sentences, self._references, strict=True)
        ]

    def _measure(self, hypotheses: Sequence[tuple[int, Sentence]]) -> Iterator[list[Matches]]:
        for index, hypothesis in hypotheses:
            source, annotations = self.sources[index], self.annotations[index]
            if hypothesis == source:
                yield [Matches.of(_judged(None, hypothesis, gold)) for gold in annotations]
                continue
            lattice = build_lattice(source, hypothesis)
            by_annotator = []
            for gold in annotations:
                last = _best_reading(lattice, _gold_arcs(lattice, source, hypothesis, gold))
                by_annotator.append(Matches.of(_judged(last, hypothesis, gold)))
            yield by_annotator

    def _rank(self, total: Counts) -> tuple[float, ...]:
        # F0.5 as one division of integers, so that equal scores tie exactly.
        errors = 4 * total.fp + total.fn
        return 5 * total.tp / (5 * total.tp + errors) if errors else 1.0, total.tp, -errors


def _differences(pair: Pair) -> list[M2Edit]:
    """An edit for each run of changed tokens in a Levenshtein alignment."""
    source, target = pair
    edits = []
    for kept, group in groupby(Levenshtein.opcodes(source, target), lambda step: step.tag == "equal"):
        if not kept and (run := list(group)):
            text = " ".join(target[run[0].dest_start : run[-1].dest_end])
            edits.append(M2Edit.literal(run[0].src_start, run[-1].src_end, text))
    return edits


def _judged(last: _Made | None, hypothesis: Sentence, gold: Sequence[M2Edit]) -> Iterator[Judged]:
    missed = dict(enumerate(gold))
    while last:
        span = last.start[0], last.end[0], " ".join(hypothesis[last.start[1] : last.end[1]])
        yield Judged(*span, operation(*span), Outcome.of(made=True, wanted=last.gold != _NONE))
        missed.pop(last.gold, None)
        last = last.earlier
    for edit in missed.values():
        span = edit.start, edit.end, edit.alternatives[0]
        yield Judged(*span, operation(*span), Outcome.MISSED)


def _gold_arcs(
    lattice: Lattice, source: Sentence, hypothesis: Sentence, gold: Sequence[M2Edit]
) -> dict[Node, list[tuple[Node, int]]]:
    """Where the lattice allows a gold edit: from each start, the ends and the numbers of the edits."""
    arcs = defaultdict(list)
    for number, edit in enumerate(gold):
        for correction in {tuple(text.split()) for text in edit.alternatives} - {
            source[edit.start : edit.end]
        }:
            for column in range(len(hypothesis) - len(correction) + 1):
                start, end = (edit.start, column), (edit.end, column + len(correction))
                if (
                    start in lattice
                    and hypothesis[column : end[1]] == correction
                    and _joins(lattice, start, end)
                ):
                    arcs[start].append((end, number))
    return arcs


def _joins(lattice: Lattice, start: Node, end: Node) -> bool:
    """Whether one edit can lead from `start` to `end`."""
    reached = {(start, 0)}
    while reached and all(node != end for node, _ in reached):
        reached = {
            (after, kept + keeps)
            for node, kept in reached
            for after, keeps in lattice[node].items()
            if after[0] <= end[0] and after[1] <= end[1] and kept + keeps <= MAX_UNCHANGED
        }
    return bool(reached)


def _best_reading(lattice: Lattice, gold_arcs: Mapping[Node, list[tuple[Node, int]]]) -> _Made | None:
    """The edits on the cheapest path through the lattice."""
    best: defaultdict[Node, dict[_State, tuple[_Cost, _Made | None]]] = defaultdict(dict)
    best[0, 0][_NONE, _NONE] = (0, 0, 0), None

    def reach(node: Node, state: _State, cost: _Cost, made: _Made | None) -> None:
        if state not in best[node] or cost < best[node][state][0]:
            best[node][state] = cost, made

    for node, successors in lattice.items():
        states = best.pop(node)
        for (spare, inserted), ((gain, steps, edits), made) in states.items():
            for after, number in gold_arcs.get(node, ()):
                if after[0] > node[0] or number > inserted:  # a word inserted twice is right only once
                    state = _NONE, _NONE if after[0] > node[0] else number
                    reach(after, state, (gain - 1, steps, edits), _Made(node, after, number, made))
            for after, keeps in successors.items():
                still = inserted if after[0] == node[0] else _NONE
                if keeps:
                    reach(after, (max(spare - 1, _NONE), still), (gain, steps + 1, edits), made)
                elif spare == _NONE or made is None:
                    begun = _Made(node, after, _NONE, made)
                    reach(after, (MAX_UNCHANGED, still), (gain, steps + 1, edits + 1), begun)
                else:
                    longer = _Made(made.start, after, _NONE, made.earlier)
                    reach(after, (spare, still), (gain, steps + 1, edits), longer)
    return min(states.values(), key=lambda each: each[0])[1]
