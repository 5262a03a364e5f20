"""A generator in torch: a whole Hugging Face model, or one LoRA adapter of a model that several share."""

import copy
import inspect
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from gector_d.errors import InputError, needs_extra
from gector_d.models.generator.copying import Copier, Encoded
from gector_d.models.generator.folder import Lora
from gector_d.models.generator.pieces import Layout, Pieces, Role
from gector_d.models.kernels import fuse_activations, import_bitsandbytes, safe_attention


class GeneratorNetwork(nn.Module):
    def __init__(self, model: Any, layout: Layout, role: Role = "student", lora: Lora | None = None) -> None:
        super().__init__()
        self.model: Any = model
        self.layout, self.role, self.lora = layout, role, lora
        self.copier: Copier | None = None
        self.source_dropout = 0.0
        self.searches_in_bf16 = False
        """Even on a CPU, where it is much faster, but lets a result depend on the rest of its batch."""
        fuse_activations(model)
        # transformers 5 has renamed this argument.
        takes = inspect.signature(model.forward).parameters
        self._cache_argument = "cache" if "cache" in takes else "past_key_values"
        self._adapter = f"{role}_adapter"
        if lora:
            with suppress(ModuleNotFoundError):
                import_bitsandbytes()  # before peft does
            with needs_extra("train"):
                from peft import LoraConfig
            earlier = list(getattr(model, "peft_config", {}).values())
            targets = earlier[0].target_modules if earlier else "all-linear"
            config = LoraConfig(
                r=lora.rank, lora_alpha=lora.alpha, lora_dropout=lora.dropout, target_modules=targets
            )
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Already found a `peft_config`")
                model.add_adapter(config, self._adapter)
            for weight in self._own().values():
                weight.data = weight.data.float()

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @property
    def encodes(self) -> bool:
        """Whether `score` needs the encoded prompts."""
        return bool(self.layout.start or self.copier)

    def add_copier(self) -> None:
        self.copier = Copier(self.model.get_output_embeddings().in_features).to(self.device)

    def twin(self, role: Role) -> GeneratorNetwork:
        """A network for `role` with a copy of these weights. Adapters go on sharing their base."""
        twin = GeneratorNetwork(
            self.model if self.lora else copy.deepcopy(self.model), self.layout, role, self.lora
        )
        twin.source_dropout, twin.searches_in_bf16 = self.source_dropout, self.searches_in_bf16
        twin.copier = copy.deepcopy(self.copier)
        twin.load_state_dict(self.state_dict())
        return twin

    def select(self) -> None:
        """Make this network's adapter the one that the base model uses and trains."""
        if self.lora:
            self.model.set_adapter(self._adapter)

    def forward(self, prompts: Sequence[Pieces], targets: Sequence[Pieces]) -> Tensor:
        """The logits of each target's pieces and of its end, end to end, whatever the prompts' lengths."""
        self.select()
        starts = [self.layout.start or prompt for prompt in prompts]
        rows = [[*start, *target] for start, target in zip(starts, targets, strict=True)]
        encoded = self.encode(prompts) if self.encodes else None
        return self.score(rows, [len(target) + 1 for target in targets], encoded)

    def encode(self, prompts: Sequence[Pieces]) -> Encoded:
        """Read prompts, with the encoder if any. In training, Dropout-Src zeroes whole embeddings."""
        pieces, mask = self._padded(prompts)
        if not self.layout.start:
            with safe_attention():
                return Encoded(self.model.base_model(input_ids=pieces, use_cache=False)[0], mask, pieces)
        encoder = self.model.get_encoder()
        dropping = encoder.get_input_embeddings().register_forward_hook(
            lambda _, __, embeddings: functional.dropout1d(embeddings, self.source_dropout, self.training)
        )
        with dropping, safe_attention():
            return Encoded(encoder(input_ids=pieces, attention_mask=mask)[0], mask, pieces)

    def score(
        self,
        rows: Sequence[Pieces],
        counts: Sequence[int],
        encoded: Encoded | None,
        cache: Any = None,
    ) -> Tensor:
        """Run the decoder over `rows`, and give the logits that follow the last `counts` pieces of each.

        Rows are padded on the right, where a causal model cannot see, so they need no mask.
        """
        pieces, _ = self._padded(rows)
        ends = [(number * pieces.shape[1] + len(row)) for number, row in enumerate(rows)]
        places = [place for end, count in zip(ends, counts, strict=True) for place in range(end - count, end)]
        wanted = torch.tensor(places, dtype=torch.long, device=pieces.device)
        inputs: dict[str, Any] = {"input_ids": pieces}
        if encoded and self.layout.start:
            inputs = {
                "decoder_input_ids": pieces,
                "attention_mask": encoded.mask,
                "encoder_outputs": (encoded.states,),
            }
        states: list[Tensor] = []

        def pick(_: nn.Module, arguments: tuple[Tensor, ...]) -> Tensor:
            """The output layer is a large part of the work, so it gets only the wanted positions."""
            states.append(arguments[0])
            return arguments[0].flatten(0, 1)[wanted][None]

        with self.model.get_output_embeddings().register_forward_pre_hook(pick), safe_attention():
            output = self.model(**inputs, use_cache=cache is not None, **{self._cache_argument: cache})
        logits: Tensor = output.logits.squeeze(0).float()
        if self.copier:
            logits = self.copier(logits, states[0], wanted, encoded)
        return logits

    def state_dict(self) -> dict[str, Tensor]:  # type: ignore[override]
        """This network's own weights: tied ones once, and of an adapted model only the adapter's."""
        return {name: weight.detach() for name, weight in self._own().items()}

    @torch.no_grad()
    def load_state_dict(self, weights: Mapping[str, Tensor]) -> None:  # type: ignore[override]
        own = self._own()
        if {name: each.shape for name, each in own.items()} != {
            name: each.shape for name, each in weights.items()
        }:
            raise InputError("the weights do not fit the model's settings")
        for name, weight in own.items():
            weight.copy_(weights[name])

    def _own(self) -> dict[str, Tensor]:
        copier = self.copier.state_dict(prefix="copier.", keep_vars=True) if self.copier else {}
        weights = self.model.state_dict(keep_vars=True)
        if self.lora:
            part = f".{self._adapter}."
            return {name.replace(part, "."): each for name, each in weights.items() if part in name} | copier
        first_names = {id(each): name for name, each in reversed(weights.items())}
        return {name: each for name, each in weights.items() if first_names[id(each)] == name} | copier

    def _padded(self, rows: Sequence[Pieces]) -> tuple[Tensor, Tensor]:
        width = max(map(len, rows))
        pieces = torch.tensor([[*row, *[self.layout.end] * (width - len(row))] for row in rows])
        mask = torch.arange(width) < torch.tensor([len(row) for row in rows])[:, None]
        return pieces.to(self.device), mask.to(self.device)
