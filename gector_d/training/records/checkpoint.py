"""Everything that a killed run needs to go on exactly as if it had not been, in one file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from gector_d.errors import InputError
from gector_d.files import replacing

FORMAT_VERSION = 2
FORMAT_1 = "format 1"

Weights = dict[str, Tensor]


@dataclass
class Checkpoint:
    """Batches and dropout are seeded by the place in the run, so no random state needs saving."""

    fingerprint: dict[str, str]
    """Of the recipe and the data. That of format 1 is one hash, kept under `FORMAT_1`."""
    stage: int = 0
    history: list[dict[str, Any]] = field(default_factory=list)
    """Every evaluation so far."""
    networks: dict[str, Weights] = field(default_factory=dict)
    student_id: str = ""
    """Names the student as its last stage left it, in every run that reuses that stage."""

    # The rest is about the current stage alone.
    epoch: int = 0
    batch: int = 0
    updates: int = 0
    unfrozen_updates: int = 0
    cuts: int = 0
    """Of a stage that prunes."""
    seconds: float = 0.0
    optimizer: dict[str, Any] | None = None
    best: Weights | None = None
    """The stage's network at its best evaluation."""
    best_f05: float = 0.0
    stale: int = 0
    """Evaluations since the best."""

    def for_next_stage(self) -> Checkpoint:
        return Checkpoint(self.fingerprint, self.stage + 1, self.history, student_id=self.student_id)

    def save(self, path: Path) -> None:
        with replacing(path) as scratch:
            torch.save({"format_version": FORMAT_VERSION, **vars(self)}, scratch)

    @classmethod
    def load(cls, path: Path) -> Checkpoint:
        try:
            fields = torch.load(path, map_location="cpu", weights_only=True)
        except Exception as error:  # a damaged pickle can raise anything
            raise InputError(f"{path}: damaged checkpoint; delete it to train from the start") from error
        version = fields.pop("format_version", None)
        if version == 1:
            fields["fingerprint"] = {FORMAT_1: fields["fingerprint"]}
        elif version != FORMAT_VERSION:
            raise InputError(f"{path}: format version {version}, but this release reads 1 and 2")
        return cls(**fields)
