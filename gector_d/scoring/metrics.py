"""The metrics by name. A new one is a module with a `Scorer`, and an entry here."""

from os import PathLike
from pathlib import Path
from typing import Any

from gector_d.corpora.columns import Columns
from gector_d.errors import InputError
from gector_d.scoring.cherrant import Cherrant
from gector_d.scoring.cherrant.costs import Costs
from gector_d.scoring.errant import Errant
from gector_d.scoring.gleu import Gleu
from gector_d.scoring.hypotheses import Text
from gector_d.scoring.maxmatch import MaxMatch
from gector_d.scoring.scorer import Scorer
from gector_d.scoring.tags import TagScorer

_File = str | PathLike[str]

METRICS: dict[str, type[Scorer[Any]]] = {
    "errant": Errant,
    "m2": MaxMatch,
    "gleu": Gleu,
    "tags": TagScorer,
    "cherrant": Cherrant,
}


def load_scorer(
    metric: str,
    *references: Text,
    source: Text | None = None,
    columns: Columns = (),
    thesaurus: _File | None = None,
    confusions: _File | None = None,
) -> Scorer[Any]:
    """A scorer for one corpus, such as an M2 file, or for plain `references` and their `source`.

    A plain text is a path, or a list of sentences. `columns` names a table's source and corrections.
    `thesaurus` and `confusions` are ChERRANT's files, with which `cherrant` gives its figures exactly.
    """
    if metric not in METRICS:
        raise InputError(f"unknown metric {metric!r}; choose from {', '.join(METRICS)}")
    lists = [Path(each) if each else None for each in (thesaurus, confusions)]
    if metric == Cherrant.metric:
        return Cherrant.from_files(references, source, columns, costs=Costs(*lists))
    if any(lists):
        raise InputError(f"only cherrant takes a thesaurus and confusions, not {metric}")
    return METRICS[metric].from_files(references, source, columns)
