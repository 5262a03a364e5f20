"""Scoring corrections: statistics for each sentence, then totals. Only building `Errant` loads spaCy."""

from gector_d.scoring.analysis.standings import Standings, compare_systems
from gector_d.scoring.analysis.systems import System
from gector_d.scoring.bootstrap import Comparison, compare
from gector_d.scoring.cherrant import Cherrant
from gector_d.scoring.counts import Counts
from gector_d.scoring.errant import Errant
from gector_d.scoring.gleu import Gleu
from gector_d.scoring.maxmatch import MaxMatch
from gector_d.scoring.metrics import load_scorer
from gector_d.scoring.scorer import Score, Scorer

__all__ = [
    "Cherrant",
    "Comparison",
    "Counts",
    "Errant",
    "Gleu",
    "MaxMatch",
    "Score",
    "Scorer",
    "Standings",
    "System",
    "compare",
    "compare_systems",
    "load_scorer",
]
