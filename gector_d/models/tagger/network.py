"""The tagger in torch: a Hugging Face encoder, the detection head and a tag head."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from gector_d.errors import InputError
from gector_d.files import replacing, write_text
from gector_d.models.folder import ENCODER, TORCH_WEIGHTS
from gector_d.models.kernels import safe_attention
from gector_d.models.pretrained import config_json, read_config, untrained
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.heads import FactorisedHead, FlatHead
from gector_d.models.tagger.shapes import shrink_to
from gector_d.models.tagger.vocabulary import Head

INCORRECT = 1
"""The detection head's class for a position that needs an edit."""


class Network(nn.Module):
    def __init__(self, encoder: Any, spec: ModelSpec) -> None:
        super().__init__()
        if hasattr(encoder, "pooler"):
            encoder.pooler = None
        self.encoder: Any = encoder
        hidden_size = encoder.config.hidden_size
        self.detector = nn.Linear(hidden_size, 2)
        head = FlatHead if spec.settings.head is Head.FLAT else FactorisedHead
        self.head: FlatHead | FactorisedHead = head(hidden_size, spec.vocabulary)

    def forward(self, pieces: Tensor, mask: Tensor | None, starts: Tensor) -> Tensor:
        """The hidden state of each position of a `Batch`, [positions, hidden size]."""
        with safe_attention():
            states: Tensor = self.encoder(input_ids=pieces, attention_mask=mask).last_hidden_state
        return states.flatten(0, 1).index_select(0, starts)

    def predict(
        self, pieces: Tensor, mask: Tensor | None, starts: Tensor, barred: Tensor, floor: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The `Output` for a `Batch`."""
        return self.judge(self(pieces, mask, starts), barred, floor)

    def judge(self, hidden: Tensor, barred: Tensor, floor: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The `Output` for the hidden states of some positions."""
        return self.errors(hidden), *self.head.likely_edits(hidden, barred, floor)

    def errors(self, hidden: Tensor) -> Tensor:
        """The detection head's probability that each position is incorrect."""
        return torch.softmax(self.detector(hidden).float(), -1)[:, INCORRECT]

    def lowest(self, layers: int) -> Iterator[nn.Parameter]:
        """The weights of the encoder's first `layers` layers, and of the embeddings under them.

        Weights come in the order in which they are used, and those of a layer have its number in their names.
        """
        for name, weight in self.encoder.named_parameters() if layers else ():
            if str(layers) in name.split("."):
                return
            yield weight

    def load_state_dict(self, state_dict: Mapping[str, Any], *options: Any, **named: Any) -> Any:
        """Take on `state_dict`, which may be that of this network after pruning."""
        shrink_to(self, state_dict)
        return super().load_state_dict(state_dict, *options, **named)

    @classmethod
    def load(cls, folder: Path, spec: ModelSpec) -> Network:
        """Load strictly: every weight in the file must be one of the network's, and none may be missing."""
        if spec.settings.weights != "torch":
            raise InputError(f"{folder}: is an exported model; name the folder that it was exported from")
        network = cls(untrained(read_config(folder / ENCODER)), spec)
        try:
            network.load_state_dict(load_file(folder / TORCH_WEIGHTS))
        except RuntimeError as error:
            raise InputError(f"{folder}: the weights do not fit the model's settings: {error}") from error
        return network.eval()

    def save(self, folder: Path, spec: ModelSpec, weights: dict[str, Tensor] | None = None) -> None:
        """Write the model folder, with `weights` in place of the network's own if they are given."""
        weights = weights or self.state_dict()
        with replacing(folder / TORCH_WEIGHTS) as path:
            save_file({name: weight.contiguous() for name, weight in weights.items()}, path)
        with write_text(folder / ENCODER) as file:
            file.write(config_json(self.encoder.config))
        spec.save(folder)
