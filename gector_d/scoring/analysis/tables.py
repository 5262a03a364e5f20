"""Systems as rows of cells, and rows of cells as text, Markdown or LaTeX."""

import re
from collections.abc import Iterator, Sequence

from gector_d.scoring.analysis.systems import System
from gector_d.scoring.counts import Counts
from gector_d.scoring.scorer import Score

type Rows = Sequence[Sequence[str]]
"""The first row is the heading, and the first column names the rows. The other cells are our own figures."""

COUNTS = "TP", "FP", "FN", "P", "R", "F0.5"
_NARROWEST = 7
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&$!#{}:@]")
_LATEX = str.maketrans(
    {mark: "\\" + mark for mark in "#$%&_{}"}
    | {mark: f"{{{mark}}}" for mark in "[*"}  # after `\\`, they would be its options
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def count_cells(counts: Counts) -> list[str]:
    return [*map(str, counts), *(f"{share:.2f}" for share in (counts.precision, counts.recall, counts.f05))]


def score_rows(totals: Sequence[tuple[str, Score]], by_type: bool) -> Rows:
    """The counts of single outputs, below those of each type in the first."""
    first = totals[0][1]
    rows = [["", *(COUNTS if first.counts else [first.name.upper()])]]
    rows += ([kind, *count_cells(counts)] for kind, counts in first.by_type.items() if by_type)
    for label, total in totals:
        rows.append([label, *(count_cells(total.counts) if total.counts else [f"{total.value:.2f}"])])
    return rows


def system_rows(systems: Sequence[System]) -> Rows:
    first = systems[0].scores[0]
    heading = ["System", *(["P", "R", "F0.5"] if first.counts else [first.name.upper()]), "95% interval"]
    rows = [heading + ["Difference", "95% interval", "p"] * (len(systems) > 1)]
    for system in systems:
        row = [
            system.name,
            *(f"{each:.2f}" for each in (system.shares() if first.counts else [system.value])),
        ]
        row.append("{:.2f} to {:.2f}".format(*system.interval))
        if test := system.comparison:
            row += (
                f"{test.difference:+.2f}",
                "{:+.2f} to {:+.2f}".format(*test.interval),
                f"{test.p_value:.3g}",
            )
        rows.append(row + [""] * (len(rows[0]) - len(row)))
    return rows


def type_rows(systems: Sequence[System]) -> Rows:
    """Each system's F0.5 for each type of edit. A type that it neither made nor missed has none."""
    own = [{kind for score in system.scores for kind in score.by_type} for system in systems]
    rows = [["F0.5", *(system.name for system in systems)]]
    for kind in sorted(set().union(*own)):
        cells = (
            f"{each.shares(kind).f05:.2f}" * (kind in has) for each, has in zip(systems, own, strict=True)
        )
        rows.append([kind, *cells])
    return rows


def as_text(rows: Rows, gap: str = " ") -> Iterator[str]:
    rows = [list(map(printable, row)) for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        padded = (cell.rjust(max(width, _NARROWEST)) for cell, width in zip(cells, widths, strict=True))
        yield gap.join([name.ljust(first), *padded]).rstrip()


def as_markdown(rows: Rows) -> Iterator[str]:
    heading, *body = ([_MARKDOWN.sub(r"\\\g<0>", printable(cell)) for cell in row] for row in rows)
    for row in heading, ["---", *["---:"] * (len(heading) - 1)], *body:
        yield f"| {' | '.join(row)} |"


def as_latex(rows: Rows) -> Iterator[str]:
    """A `tabular` with the rules of booktabs."""
    heading, *body = ([printable(cell).translate(_LATEX) for cell in row] for row in rows)
    yield from (rf"\begin{{tabular}}{{l{'r' * (len(heading) - 1)}}}", r"\toprule")
    yield from (" & ".join(heading).replace("F0.5", "F$_{0.5}$") + r" \\", r"\midrule")
    for name, *cells in body:
        yield " & ".join([name, *(re.sub(r"(?<!e)-", "$-$", cell) for cell in cells)]) + r" \\"
    yield from (r"\bottomrule", r"\end{tabular}")


def printable(text: str) -> str:
    """Text that stays on its line, and gives a terminal no commands."""
    return _UNPRINTABLE.sub("\ufffd", text)
