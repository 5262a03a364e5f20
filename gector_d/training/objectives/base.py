"""What the training loop asks of an objective, and the terms that objectives are made of."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import ClassVar, Final, NamedTuple

import torch
from pydantic import BaseModel, ConfigDict
from torch import Tensor, nn
from torch.nn import functional

from gector_d.edits.tags import Chain, Tokens
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.heads import FactorisedHead
from gector_d.models.tagger.network import Network
from gector_d.training.inputs import NONE, Labelled, LabelledBatch

STUDENT: Final = "student"
"""The name of the network that a run produces, among those that it trains."""
HEADS = ("tags", "detection")
"""The terms of a tagger's own loss."""

Networks = dict[str, Network]


class Loss[AnyNetwork: nn.Module, Inputs](nn.Module, ABC):
    """A sum of terms, each a mean over the positions of a whole update, however it is split into batches."""

    def __init__(self, terms: Sequence[str], *networks: AnyNetwork) -> None:
        super().__init__()
        self.terms = terms  # their names
        self.networks = networks
        self.trained = nn.ModuleList(networks)

    @abstractmethod
    def sizes(self, inputs: Inputs) -> list[int]:
        """The number of positions that `inputs` add to each term."""

    @abstractmethod
    def forward(self, inputs: Inputs) -> Tensor:
        """Each term's sum over `inputs`."""


class TagLoss(Loss[Network, Sequence[LabelledBatch]]):
    """The first network learns the tags of every input."""

    def sizes(self, inputs: Sequence[LabelledBatch]) -> list[int]:
        return [int((labelled.labels != NONE).sum()) for labelled in inputs for _ in HEADS]

    def forward(self, inputs: Sequence[LabelledBatch]) -> Tensor:
        return torch.cat([Reading.of(self.networks[0], labelled).own_loss() for labelled in inputs])


class Objective(BaseModel):
    """The `objective` table of a stage."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    random: ClassVar[bool] = False
    """Whether `inputs` draws random numbers, and so is run again for each epoch."""

    @property
    def inputs_key(self) -> str:
        """Objectives with the same key make the same inputs, and share a cache."""
        return "source"

    @property
    def trains(self) -> str:
        """The name of the network that the stage evaluates, and leaves at its best."""
        return STUDENT

    @property
    def co_trained(self) -> Sequence[str]:
        """The names of networks that train beside the student. Each starts as a copy of it."""
        return ()

    def check(self, spec: ModelSpec) -> None:
        """Refuse, before any training, a student that this objective cannot train."""

    def inputs(self, source: Tokens, chains: Sequence[Chain], random: Random) -> Sequence[Labelled | None]:
        """The inputs of a pair: always as many, with None for any that this pair lacks."""
        return [Labelled.of(source, chains)]

    def loss(self, networks: Networks, spec: ModelSpec) -> TagLoss:
        return TagLoss(HEADS, networks[STUDENT])


class Reading(NamedTuple):
    """What a network makes of a batch of inputs."""

    network: Network
    hidden: Tensor
    barred: Tensor
    labels: Tensor

    @classmethod
    def of(cls, network: Network, labelled: LabelledBatch) -> Reading:
        weight = network.detector.weight
        pieces, mask, starts, barred, labels = (
            torch.from_numpy(array).to(weight.device) for array in (*labelled.inputs, labelled.labels)
        )
        hidden = network(pieces, mask, starts) if len(pieces) else weight.new_zeros(0, weight.shape[1])
        return cls(network, hidden, barred, labels)

    def at(self, positions: Tensor) -> Reading:
        return Reading(self.network, self.hidden[positions], self.barred[positions], self.labels[positions])

    def tags(self) -> Tensor:
        """The log-probabilities of the tags."""
        log_probabilities: Tensor = self.network.head(self.hidden, self.barred)
        return log_probabilities

    def tag_divergence(self, teacher: Reading, both: bool = False) -> Tensor:
        """KL(teacher || self), plus its reverse if `both`, summed over positions."""
        ours, theirs = self.network.head, teacher.network.head
        if isinstance(ours, FactorisedHead) and isinstance(theirs, FactorisedHead):
            return ours.divergence(self.hidden, self.barred, theirs, teacher.hidden, both)
        given, wanted = self.tags(), teacher.tags()
        return divergence(wanted, given) + (divergence(given, wanted) if both else 0)

    def detection(self) -> Tensor:
        """The log-probabilities of CORRECT and INCORRECT."""
        return functional.log_softmax(self.network.detector(self.hidden).float(), -1)

    def own_loss(self) -> Tensor:
        """GECToR's loss, summed over labelled positions: the cross-entropy of each of `HEADS`."""
        known = self.at(torch.nonzero(self.labels != NONE)[:, 0])
        incorrect = (known.labels != self.network.head.keep).long()
        detection = functional.nll_loss(known.detection(), incorrect, reduction="sum")
        return torch.stack([self.network.head.loss(known.hidden, known.barred, known.labels), detection])


def own_terms(*inputs: str) -> list[str]:
    """The names of the terms of the own loss on each of `inputs`."""
    return [f"{name} {head}" for name in inputs for head in HEADS]


def divergence(log_p: Tensor, log_q: Tensor) -> Tensor:
    """KL(p || q), summed over positions. Gradients reach both sides."""
    return (log_p.exp() * (log_p - log_q)).sum()
