"""The metrics by name. A new one is a module with a `Scorer`, and an entry here."""

from os import PathLike
from pathlib import Path
from typing import Any

from gector_d.errors import InputError
from gector_d.scoring.errant import Errant
from gector_d.scoring.gleu import Gleu
from gector_d.scoring.maxmatch import MaxMatch
from gector_d.scoring.scorer import Scorer
from gector_d.scoring.tags import TagScorer

METRICS: dict[str, type[Scorer[Any]]] = {"errant": Errant, "m2": MaxMatch, "gleu": Gleu, "tags": TagScorer}


def load_scorer(
    metric: str, *references: str | PathLike[str], source: str | PathLike[str] | None = None
) -> Scorer[Any]:
    """A scorer for one M2 file (`errant`, `m2`), or for files of references and their `source` (`gleu`)."""
    if metric not in METRICS:
        raise InputError(f"unknown metric {metric!r}; choose from {', '.join(METRICS)}")
    return METRICS[metric].from_files(list(map(Path, references)), Path(source) if source else None)
