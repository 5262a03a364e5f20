"""The edit lattice: every cheapest way of turning a source into a hypothesis, one token at a time."""

import numpy as np

from gector_d.scoring.hypotheses import Sentence

type Node = tuple[int, int]
"""How many tokens of the source, and of the hypothesis, have been used."""
type Lattice = dict[Node, dict[Node, bool]]
"""Each node, in topological order, with its successors and whether the step to them keeps a token."""

# A substitution is one operation, or as dear as a deletion and an insertion. Both costs are allowed.
_SUBSTITUTION_COSTS = (1, 2)


def build_lattice(source: Sentence, hypothesis: Sentence) -> Lattice:
    end = (len(source), len(hypothesis))
    lattice: Lattice = {end: {}}
    for substitution, distance in zip(_SUBSTITUTION_COSTS, _distances(source, hypothesis), strict=True):
        pending, seen = [end], {end}
        while pending:
            node = i, j = pending.pop()
            kept = bool(i and j) and source[i - 1] == hypothesis[j - 1]
            steps = (i - 1, j - 1, 0 if kept else substitution), (i - 1, j, 1), (i, j - 1, 1)
            for row, column, cost in steps:
                if row >= 0 and column >= 0 and distance[row][column] + cost == distance[i][j]:
                    before = row, column
                    lattice.setdefault(before, {})[node] = not cost
                    if before not in seen:
                        seen.add(before)
                        pending.append(before)
    return {node: lattice[node] for node in sorted(lattice)}


def _distances(source: Sentence, hypothesis: Sentence) -> list[list[list[int]]]:
    """For each cost of substitution, the Levenshtein distances between all prefixes."""
    same = np.equal.outer(np.array(source, dtype=object), np.array(hypothesis, dtype=object))
    # The table holds distance - i - j. Insertions and deletions are then free: a row is a running minimum.
    diagonal = np.where(same[:, None], 0, np.array(_SUBSTITUTION_COSTS)[:, None]) - 2
    table = np.zeros((len(source) + 1, len(_SUBSTITUTION_COSTS), len(hypothesis) + 1), dtype=int)
    for above, row, costs in zip(table[:-1], table[1:], diagonal, strict=True):
        np.minimum.accumulate(np.minimum(above[:, :-1] + costs, above[:, 1:]), axis=1, out=row[:, 1:])
    lengths = np.add.outer(np.arange(len(source) + 1), np.arange(len(hypothesis) + 1))
    distances: list[list[list[int]]] = (table.swapaxes(0, 1) + lengths).tolist()
    return distances
