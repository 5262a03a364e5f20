"""The cheapest alignments of two strings, in which neighbouring characters may also be reordered.

ChERRANT always pairs two equal characters, working back from the ends. So the shared ending costs nothing,
and within the shared beginning a cost is a difference of lengths: only the part between needs a table.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, islice
from math import inf
from random import Random
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

KEPT, MISSING, REDUNDANT, SUBSTITUTED, REORDERED = "=MRSW"

MOST_CELLS = 250_000
"""Past this many pairs of characters in the part that differs, plain Levenshtein gives one alignment."""
MOST_ALIGNMENTS = 256
_FAR_APART = 10  # with lengths that differ by more, ChERRANT takes only the first alignment

_Cell = tuple[int, int]


class Run(NamedTuple):
    """`source[start:end]` becomes `target[first:last]`."""

    kind: str
    start: int
    end: int
    first: int
    last: int


def alignments(source: str, target: str, substitution: Callable[[str, str], float]) -> Iterator[list[Run]]:
    """Yield each cheapest alignment up to the shared ending. Neighbouring changes are one run."""
    ending = Postfix.similarity(source, target)
    source, target = source[: len(source) - ending], target[: len(target) - ending]
    shared = Prefix.similarity(source, target)
    if (len(source) - shared) * (len(target) - shared) > MOST_CELLS:
        return iter([list(_plain_runs(source, target))])
    return islice(_Table(source, target, shared, substitution).paths(), MOST_ALIGNMENTS)


class _Table:
    """A cell is a number of source characters and one of target characters."""

    def __init__(self, source: str, target: str, shared: int, cost: Callable[[str, str], float]) -> None:
        self._source, self._target, self._shared, self._substitution = source, target, shared, cost
        self._reorderings: dict[_Cell, int] = {}
        """The length of the reordering that is a cheapest way to a cell."""
        self._rows = self._fill(source[shared:], target[shared:])
        self._runs_to = cache(self._find_runs)

    def paths(self) -> Iterator[list[Run]]:
        waiting: list[tuple[_Cell, list[Run]]] = [((len(self._source), len(self._target)), [])]
        while waiting:
            cell, later = waiting.pop()
            if cell == (0, 0):
                yield later
                continue
            after_change = bool(later) and later[0].kind not in (KEPT, REORDERED)
            for run in reversed(self._runs_to(cell, after_change)):
                waiting.append(((run.start, run.first), [run, *later]))

    def _fill(self, source: str, target: str) -> list[list[float]]:
        # Two stretches hold the same characters if these sums differ equally at their starts and ends.
        sums, others = ([0, *accumulate(map(_weight, each))] for each in (source, target))
        # For each diagonal, where each difference was last met since the cost last stood still.
        met = {j: {-others[j]: 0} for j in range(len(target) + 1)}
        rows: list[list[float]] = [list(range(len(target) + 1))]
        for i, old in enumerate(source, 1):
            above, row = rows[-1], [float(i)]
            met[-i] = {sums[i]: i}
            for j, new in enumerate(target, 1):
                difference = sums[i] - others[j]
                cost = corner = above[j - 1]
                if old != new:
                    cost = min(corner + self._substitution(old, new), row[-1] + 1, above[j] + 1)
                    size = i - met[j - i].get(difference, i)
                    if size and (reordered := rows[i - size][j - size] + (size - 1)) <= cost:
                        cost = reordered
                        self._reorderings[i + self._shared, j + self._shared] = size
                if cost == corner:
                    met[j - i] = {}
                met[j - i][difference] = i
                row.append(cost)
            rows.append(row)
        return rows

    def _cost(self, i: int, j: int) -> float:
        if min(i, j) <= self._shared:
            return abs(i - j) if min(i, j) >= 0 else inf
        return self._rows[i - self._shared][j - self._shared]

    def _is_match(self, i: int, j: int) -> bool:
        return i > 0 and j > 0 and self._source[i - 1] == self._target[j - 1]

    def _find_runs(self, cell: _Cell, after_change: bool) -> list[Run]:
        """The runs that can end at `cell`. One change does not border on another, but takes it in."""
        end, last = i, j = cell
        while self._is_match(i, j):
            i, j = i - 1, j - 1
        if i < end:
            return [Run(KEPT, i, end, j, last)]
        size = self._reorderings.get(cell)
        runs = [Run(REORDERED, end - size, end, last - size, last)] if size else []
        waiting, seen = ([] if after_change else self._steps_back(*cell)), set()
        while waiting:
            if (i_j := waiting.pop()) not in seen:
                seen.add(i_j)
                if i_j == (0, 0) or i_j in self._reorderings or self._is_match(*i_j):
                    runs.append(_change(i_j[0], end, i_j[1], last))
                waiting += self._steps_back(*i_j)
        return runs

    def _steps_back(self, i: int, j: int) -> list[_Cell]:
        """The cells from which a substitution, insertion or deletion is a cheapest way here."""
        only_first = abs(len(self._source) - len(self._target)) > _FAR_APART
        if self._is_match(i, j) or (only_first and (i, j) in self._reorderings):
            return []
        substitution = self._substitution(self._source[i - 1], self._target[j - 1]) if i and j else inf
        steps = {(i - 1, j - 1): substitution, (i, j - 1): 1, (i - 1, j): 1}
        cheapest = [cell for cell, cost in steps.items() if self._cost(*cell) + cost == self._cost(i, j)]
        return cheapest[:1] if only_first else cheapest


def _change(start: int, end: int, first: int, last: int) -> Run:
    return Run(
        MISSING if start == end else REDUNDANT if first == last else SUBSTITUTED, start, end, first, last
    )


def _plain_runs(source: str, target: str) -> Iterator[Run]:
    i = j = 0
    for start, first, size in Levenshtein.editops(source, target).as_matching_blocks():
        if (i, j) != (start, first):
            yield _change(i, start, j, first)
        i, j = start + size, first + size
        yield Run(KEPT, start, i, first, j)


@cache
def _weight(character: str) -> int:
    return Random(ord(character)).getrandbits(60)
