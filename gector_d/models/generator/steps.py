"""Running a decoder onward from any prefix that it has read, by keeping attention's keys and values."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import DynamicCache, EncoderDecoderCache

from gector_d.models.generator.copying import Encoded
from gector_d.models.generator.network import GeneratorNetwork
from gector_d.models.generator.pieces import Pieces
from gector_d.parallel import chunks

_ENCODED_AT_ONCE = 12


class Memory(NamedTuple):
    """The keys and values of a prefix. Prefixes share their earlier parts, so branching is free."""

    length: int = 0
    earlier: Memory | None = None
    latest: Tensor | None = None
    """[2 x layers, heads, positions, size], for what follows `earlier`. It may run on past `length`."""

    def cut(self, pieces: int) -> Memory:
        return Memory(self.length - pieces, self.earlier, self.latest)

    def parts(self) -> list[Tensor]:
        parts, memory = [], self
        while memory.earlier is not None and memory.latest is not None:
            parts.append(memory.latest[:, :, : memory.length - memory.earlier.length])
            memory = memory.earlier
        return parts[::-1]


class Step(NamedTuple):
    """Read `pieces` after `memory` for one of the prompts, and score what may follow the last `scored`."""

    prompt: int
    memory: Memory
    pieces: Pieces
    scored: int


class Stepper:
    """The steps of one call have memories of one length, so that no model needs masks or position numbers."""

    def __init__(self, network: GeneratorNetwork, prompts: Sequence[Pieces]) -> None:
        self._network = network
        self._encoded = _encoded(network, prompts) if network.encodes else None
        self._cross: Tensor | None = None
        self.memory = Memory()
        """What the decoder has read of every prompt."""
        self.unread = [network.layout.start or prompt for prompt in prompts]
        """What it has yet to read of each. The first call has a step for each prompt, in order."""
        if not network.layout.start and len(prompts) > 1:
            columns = zip(*(prompt[:-1] for prompt in prompts), strict=False)
            if shared := [each[0] for each in takewhile(lambda column: len(set(column)) == 1, columns)]:
                _, (self.memory,) = self.run([Step(0, self.memory, shared, 1)])
                self.unread = [prompt[len(shared) :] for prompt in prompts]

    def run(self, steps: Sequence[Step]) -> tuple[Tensor, list[Memory]]:
        """The logits of the scored places, end to end, and each step's memory with its pieces added."""
        length = steps[0].memory.length
        own = _cache(_gathered([step.memory for step in steps]) if length else None)
        cache: DynamicCache | EncoderDecoderCache = own
        rows = torch.tensor([step.prompt for step in steps], device=self._network.device)
        encoded = Encoded(*(each[rows] for each in self._encoded)) if self._encoded else None
        if crosses := bool(self._network.layout.start):
            cross = _cache(None if self._cross is None else self._cross.index_select(1, rows))
            cache = EncoderDecoderCache(own, cross)
        logits = self._network.score(
            [step.pieces for step in steps], [step.scored for step in steps], encoded, cache
        )
        if crosses and self._cross is None:
            self._cross = _stacked(cross, 0)
        latest = _stacked(own, length).unbind(1)
        return logits, [
            Memory(length + len(step.pieces), step.memory, each.clone())
            for step, each in zip(steps, latest, strict=True)
        ]


def _encoded(network: GeneratorNetwork, prompts: Sequence[Pieces]) -> Encoded:
    """On a CPU it takes a few prompts at a time, to read less padding."""
    size = _ENCODED_AT_ONCE if network.device.type == "cpu" else len(prompts)
    fields = zip(*map(network.encode, chunks(prompts, size)), strict=True)
    return Encoded(
        *(pad_sequence([row for part in each for row in part], batch_first=True) for each in fields)
    )


def _gathered(memories: Sequence[Memory]) -> Tensor:
    parts = [memory.parts() for memory in memories]
    layers, heads, _, size = parts[0][0].shape
    states = parts[0][0].new_empty(len(parts), layers, heads, memories[0].length, size)
    for row, own in zip(states, parts, strict=True):
        torch.cat(own, 2, out=row)
    return states.transpose(0, 1)


def _cache(states: Tensor | None) -> DynamicCache:
    """A cache that holds `states`, [2 x layers, rows, heads, positions, size], without copying them."""
    cache = DynamicCache()
    for number, (keys, values) in enumerate(() if states is None else states.unflatten(0, (-1, 2))):
        cache.update(keys[:, :, :0], values[:, :, :0], number)
        layer: Any = cache.layers[number]
        layer.keys, layer.values = keys, values
    return cache


def _stacked(cache: DynamicCache, start: int) -> Tensor:
    return torch.stack([each[:, :, start:] for keys, values, *_ in cache for each in (keys, values)])
