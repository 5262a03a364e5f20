"""What the training loop needs to know of a kind of model."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from torch import nn

from gector_d.edits.tags import Tokens
from gector_d.models.generator.folder import GeneratorSpec
from gector_d.models.tagger.folder import ModelSpec
from gector_d.training.cache import Examples
from gector_d.training.objectives.base import Loss
from gector_d.training.records.checkpoint import Checkpoint, Weights
from gector_d.training.tables import Stage


class Task[AnyNetwork: nn.Module](Protocol):
    """A `TaggerTask` or a `GeneratorTask`. Making one checks the recipe and tokenises its corpora."""

    caches: list[list[Path]]
    """The cache folder for each epoch of each stage."""
    networks: dict[str, AnyNetwork]

    @property
    def spec(self) -> ModelSpec | GeneratorSpec:
        """All of the student but its weights."""

    def add(self, name: str) -> None:
        """Give `networks` a new one, as it is before its first stage. The student comes first."""

    def examples(self, state: Checkpoint) -> Examples[Any]:
        """Those of the current epoch."""

    def loss(self, stage: Stage) -> Loss[AnyNetwork, Any]: ...

    def correct(self, name: str, sentences: Sequence[Tokens]) -> Sequence[Tokens]:
        """What a network makes of the development set."""

    def save(self, folder: Path, best: Mapping[str, Weights]) -> None:
        """Write the model folder, with `best` in place of the weights of the networks that it names."""
