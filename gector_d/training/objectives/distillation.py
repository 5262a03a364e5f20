"""Distillation from a trained model (Hinton et al. 2015), to shrink it.

At every position the loss is KL(T || S) on both heads, plus `label_weight` times the student's own loss.
The teacher is frozen. With no weight on the labels, only the corpus's sources matter.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import torch
from pydantic import Field
from torch import Tensor

from gector_d.errors import InputError
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.network import Network
from gector_d.training.inputs import LabelledBatch
from gector_d.training.objectives.base import STUDENT, Networks, Objective, Reading, TagLoss, divergence


class Distillation(Objective):
    name: Literal["distillation"] = "distillation"
    teacher: Path
    label_weight: float = Field(default=0.0, ge=0)

    def check(self, spec: ModelSpec) -> None:
        teacher = ModelSpec.load(self.teacher)
        if teacher.vocabulary.tags != spec.vocabulary.tags:
            raise InputError(f"{self.teacher}: the teacher's tags are not the student's; share a vocabulary")
        pieces = [(each.settings.scheme, each.encoder.tokenizer.get_vocab()) for each in (teacher, spec)]
        if pieces[0] != pieces[1]:
            raise InputError(f"{self.teacher}: the teacher's tokenizer is not the student's")

    def loss(self, networks: Networks) -> TagLoss:
        teacher = Network.load(self.teacher, ModelSpec.load(self.teacher))
        return DistillationLoss(networks[STUDENT], teacher, self.label_weight)


class DistillationLoss(TagLoss):
    def __init__(self, student: Network, teacher: Network, label_weight: float) -> None:
        super().__init__(student)
        self.teacher = teacher.requires_grad_(False)
        self.label_weight = label_weight

    def forward(self, inputs: Sequence[LabelledBatch]) -> Tensor:
        with torch.no_grad():
            teacher = Reading.of(self.teacher.eval(), inputs[0])
            tags, detection = teacher.tags(), teacher.detection()
        student = Reading.of(self.networks[0], inputs[0])
        loss = divergence(tags, student.tags()) + divergence(detection, student.detection())
        if self.label_weight:
            loss = loss + self.label_weight * student.own_loss()
        return loss[None]
