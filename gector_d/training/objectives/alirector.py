"""Alirector: a corrector learns from two aligners, which see its draft beside the source.

`align` trains an aligner by negative log-likelihood. `alirector` then trains the corrector on

    NLL + beta * (alpha * KL(forward || corrector) + (1 - alpha) * KL(reverse || corrector))

with the divergences at temperature tau, all averaged over the pieces of the gold target and its end.
The aligners are frozen.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

import torch
from pydantic import Field
from torch import Tensor
from torch.nn import functional

from gector_d.models.generator.network import GeneratorNetwork
from gector_d.training.inputs import Sentences
from gector_d.training.objectives.base import Loss, Objective, divergence


class Align(Objective):
    name: Literal["align"] = "align"
    order: Literal["forward", "reverse"] = "forward"

    @property
    def trains(self) -> str:
        return self.order


class Alirector(Objective):
    name: Literal["alirector"] = "alirector"
    alpha: float = Field(default=0.5, ge=0, le=1)
    beta: float = Field(default=1.0, ge=0, allow_inf_nan=False)
    tau: float = Field(default=1.0, gt=0, allow_inf_nan=False)

    @property
    def teachers(self) -> Mapping[str, float]:
        """The weight of each aligner that has any."""
        weights = {"forward": self.beta * self.alpha, "reverse": self.beta * (1 - self.alpha)}
        return {name: weight for name, weight in weights.items() if weight}


class WritingLoss(Loss[GeneratorNetwork, Sentences]):
    """The negative log-likelihood of the targets, plus the weighted divergence from each of any teachers."""

    def __init__(
        self,
        learner: GeneratorNetwork,
        teachers: Sequence[tuple[GeneratorNetwork, float]] = (),
        tau: float = 1,
    ) -> None:
        super().__init__(["likelihood", *(f"{each.role} divergence" for each, _ in teachers)], learner)
        self.teachers = teachers  # not submodules, so that processes exchange no gradients for them
        self.tau = tau

    def sizes(self, inputs: Sentences) -> list[int]:
        return [sum(len(target) + 1 for target in inputs.targets)] * len(self.terms)

    def forward(self, inputs: Sentences) -> Tensor:
        (learner,) = self.networks
        with torch.no_grad():
            taught = [
                (self._softened(_logits(each.eval(), inputs)), weight) for each, weight in self.teachers
            ]
        # Adapters share one model, so the learner goes last and leaves it in the state to be trained in.
        logits = _logits(learner.train(self.training), inputs)
        labels = [piece for target in inputs.targets for piece in (*target, learner.layout.end)]
        loss = functional.cross_entropy(logits, torch.tensor(labels, device=logits.device), reduction="sum")
        own = self._softened(logits) if taught else logits
        return torch.stack([loss, *(weight * divergence(theirs, own) for theirs, weight in taught)])

    def _softened(self, logits: Tensor) -> Tensor:
        return functional.log_softmax(logits / self.tau, -1)


def _logits(network: GeneratorNetwork, inputs: Sentences) -> Tensor:
    pairs = zip(inputs.sources, inputs.drafts or inputs.sources, strict=True)
    logits: Tensor = network([network.layout.prompt(network.role, *pair) for pair in pairs], inputs.targets)
    return logits
