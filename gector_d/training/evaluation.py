"""Correcting the development set during training."""

from typing import NamedTuple

from gector_d.scoring.counts import Counts
from gector_d.scoring.tags import TagScorer
from gector_d.tagger.decoder import Decoder
from gector_d.tagger.folder import ModelSpec
from gector_d.tagger.network import Network
from gector_d.tagger.predictor import Tagger
from gector_d.tagger.torch_runtime import TorchRuntime


class Evaluation(NamedTuple):
    """Percentages, by `TagScorer`."""

    precision: float
    recall: float
    f05: float
    edit_rate: float
    """Edits made for each hundred tokens."""

    def __str__(self) -> str:
        return "precision {:.1f}, recall {:.1f}, F0.5 {:.1f}, edit rate {:.1f}%".format(*self)


def evaluate(network: Network, spec: ModelSpec, dev: TagScorer) -> Evaluation:
    decoder = Decoder(Tagger(spec, TorchRuntime(network)), spec.settings.thresholds)
    statistics = dev.statistics([draft.tokens for draft in decoder.decode(dev.sources)], check=False)
    counts = Counts.total(tally.counts for tally in dev.choose(statistics))
    edit_rate = 100 * (counts.tp + counts.fp) / max(sum(map(len, dev.sources)), 1)
    return Evaluation(counts.precision, counts.recall, counts.f05, edit_rate)
