"""Several systems in one table, with paired intervals."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from gector_d.errors import InputError
from gector_d.files import write_text
from gector_d.scoring.analysis import tables
from gector_d.scoring.analysis.systems import System, named, score_systems
from gector_d.scoring.bootstrap import Runs
from gector_d.scoring.edit_scorer import EditScorer
from gector_d.scoring.scorer import Scorer


@dataclass(frozen=True)
class Standings:
    """Systems' scores on one test set. Printing it gives a table; `by_type` adds one of F0.5 by type."""

    systems: Sequence[System]
    """The first is the baseline."""
    scorer: Scorer[Any] = field(repr=False)
    samples: int
    seed: int

    def __str__(self) -> str:
        return self.text()

    def text(self, *, by_type: bool = False) -> str:
        shown = self._tables(partial(tables.as_text, gap="  "), by_type)
        return f"{shown}\n\n{self._note()}\n{self.scorer.signature}"

    def markdown(self, *, by_type: bool = False) -> str:
        return f"{self._tables(tables.as_markdown, by_type)}\n\n{self._note()}\n`{self.scorer.signature}`"

    def latex(self, *, by_type: bool = False) -> str:
        """It needs the booktabs package."""
        return f"% {self._note()}\n% {self.scorer.signature}\n{self._tables(tables.as_latex, by_type)}"

    def as_dict(self) -> dict[str, object]:
        """All the figures, ready for JSON."""
        return {
            "signature": self.scorer.signature,
            "samples": self.samples,
            "seed": self.seed,
            "baseline": self.systems[0].name,
            "systems": [system.as_dict() for system in self.systems],
        }

    def write_html(self, path: str | PathLike[str]) -> None:
        """Write a page that lists the edits of each system's first run, and where the systems differ."""
        from gector_d.scoring.analysis.report import report

        page = report(counting_edits(self.scorer), self.systems, self._note())
        with write_text(Path(path)) as file:
            file.write(page)

    def _tables(self, show: Callable[[tables.Rows], Iterable[str]], by_type: bool) -> str:
        shown = [tables.system_rows(self.systems)]
        if by_type and len(types := tables.type_rows(self.systems)) > 1:
            shown.append(types)
        return "\n\n".join("\n".join(show(rows)) for rows in shown)

    def _note(self) -> str:
        paired = " Differences are from the first system, on the same samples." * (len(self.systems) > 1)
        return f"Intervals are from {self.samples} bootstrap samples (seed {self.seed}).{paired}"


def compare_systems(
    scorer: Scorer[Any],
    systems: Mapping[str, Runs] | Iterable[str | PathLike[str]],
    *,
    samples: int = 1000,
    seed: int = 0,
    check: bool = True,
) -> Standings:
    """Score `systems`, and test each against the first by a paired bootstrap.

    Args:
        scorer: The metric and its references, from `load_scorer`.
        systems: The paths of their outputs, or a mapping from each one's name to its path. In place of a
            path, a mapping can have a list with the output of each training run, and their mean is taken.
        samples: How many times the sentences are resampled.
        seed: The seed of those samples.
        check: Refuse an output that looks misaligned or untokenised.
    """
    return Standings(score_systems(scorer, named(systems), samples, seed, check), scorer, samples, seed)


def counting_edits(scorer: Scorer[Any]) -> EditScorer:
    if not isinstance(scorer, EditScorer):
        raise InputError(f"{scorer.metric} counts no edits for a report to list; use errant, m2 or tags")
    return scorer
