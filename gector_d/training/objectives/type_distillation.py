"""Type-driven distillation (GECToR-D): a student and its teachers train together.

A teacher reads the source with every edit of its type already made. The loss is each model's own loss plus

    weight * sum over teachers of (KL(T || S) + KL(S || T)) / 2

averaged over the positions that no edit of the teacher's type touched. Gradients reach both sides.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Literal

import numpy as np
import torch
from pydantic import Field, field_validator
from torch import Tensor

from gector_d.edits.partial import EditType, correct_type
from gector_d.edits.tags import Chain, Tokens
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.network import Network
from gector_d.training.inputs import NONE, Labelled, LabelledBatch
from gector_d.training.objectives.base import (
    STUDENT,
    Networks,
    Objective,
    Reading,
    TagLoss,
    divergence,
    own_terms,
)


class TypeDistillation(Objective):
    name: Literal["type-distillation"] = "type-distillation"
    teachers: list[EditType] = Field(default=[EditType.APPEND, EditType.REPLACE], min_length=1)
    weight: float = Field(default=1.0, ge=0)

    @field_validator("teachers")
    @classmethod
    def _distinct(cls, teachers: list[EditType]) -> list[EditType]:
        if len(set(teachers)) < len(teachers):
            raise ValueError("a teacher is named twice")
        return teachers

    @property
    def inputs_key(self) -> str:
        return "+".join(self.teachers)

    @property
    def co_trained(self) -> Sequence[str]:
        return [teacher.value for teacher in self.teachers]

    def inputs(self, source: Tokens, chains: Sequence[Chain], random: Random) -> Sequence[Labelled | None]:
        return [
            Labelled.of(source, chains),
            *(_teacher_input(source, chains, each) for each in self.teachers),
        ]

    def loss(self, networks: Networks, spec: ModelSpec) -> TagLoss:
        return CoTrainingLoss(self.weight, {name: networks[name] for name in (STUDENT, *self.co_trained)})


def _teacher_input(source: Tokens, chains: Sequence[Chain], edit_type: EditType) -> Labelled:
    partial = correct_type(source, chains, edit_type)
    origins = {moved: position for position, moved in enumerate(partial.positions)}
    return Labelled.of(
        partial.tokens, partial.chains, [origins.get(p, NONE) for p in range(len(partial.chains))]
    )


class CoTrainingLoss(TagLoss):
    """The terms are each network's own loss, student first, then the divergence from each teacher."""

    def __init__(self, weight: float, networks: Mapping[str, Network]) -> None:
        _, *teachers = networks
        super().__init__(
            [*own_terms(*networks), *(f"{name} divergence" for name in teachers)], *networks.values()
        )
        self.weight = weight

    def sizes(self, inputs: Sequence[LabelledBatch]) -> list[int]:
        return super().sizes(inputs) + [int((labelled.links != NONE).sum()) for labelled in inputs[1:]]

    def forward(self, inputs: Sequence[LabelledBatch]) -> Tensor:
        readings = [
            Reading.of(network, labelled) for network, labelled in zip(self.networks, inputs, strict=True)
        ]
        terms = [term for reading in readings for term in reading.own_loss()]
        student_tags = readings[0].tags()
        for teacher, labelled in zip(readings[1:], inputs[1:], strict=True):
            unmodified = np.flatnonzero(labelled.links != NONE)
            ours = student_tags[torch.from_numpy(labelled.links[unmodified])]
            theirs = teacher.at(torch.from_numpy(unmodified)).tags()
            terms.append(self.weight * (divergence(theirs, ours) + divergence(ours, theirs)) / 2)
        return torch.stack(terms)
