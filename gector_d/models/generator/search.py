"""Batched greedy and beam search for the likeliest output, drafted from the sentence being corrected.

Each pass through the decoder reads a guess at the next few pieces, copied from the source, and scores them
all. Guesses only save passes: the search sees the same probabilities.

Beam search runs after greedy search. Probability only falls as an output grows, so it drops every prefix that
is less likely than the greedy output, and for most sentences that leaves next to nothing.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

import torch

from gector_d.models.generator.network import GeneratorNetwork
from gector_d.models.generator.pieces import Pieces
from gector_d.models.generator.steps import Memory, Step, Stepper
from gector_d.models.kernels import has_bf16, inferring_in_bf16
from gector_d.parallel import chunks

# A pass costs about as much as reading this many more pieces, so that many are worth guessing.
_PASS_PIECES = {"cpu": 32, "cuda": 4096}
_GUESSES = range(1, 24)
_ROOMY = 64  # bytes of GPU memory for each weight
_REACH = 6  # how far from its place in the source a piece is looked for


class Room(NamedTuple):
    """The most that one search takes. A pass has no more rows than `tasks`."""

    tasks: int = 192
    pieces: int = 4096

    @classmethod
    def of(cls, network: GeneratorNetwork) -> Room:
        """A pass takes a GPU about as long for a thousand rows as for one, so it takes more if they fit."""
        if network.device.type == "cuda":
            memory = torch.cuda.get_device_properties(network.device).total_memory
            if memory >= _ROOMY * sum(each.numel() for each in network.parameters()):
                return cls(1536, 32_768)
        return cls()


class Task(NamedTuple):
    prompt: Pieces
    guide: Pieces
    """What the output is expected to copy."""
    limit: int
    """The most pieces to write, the end included."""


class Output(NamedTuple):
    pieces: Pieces
    probabilities: Sequence[float]
    """Of each piece, and then of the end."""


@dataclass(slots=True)
class _Prefix:
    task: int
    memory: Memory
    unread: Pieces
    pieces: tuple[int, ...] = ()
    scores: tuple[float, ...] = (0.0,)
    """The log-probability of each beginning of `pieces`, the empty one first."""
    cursor: int = 0
    """The place in the guide that is expected to come next."""
    options: dict[int, float] = field(default_factory=dict)
    """The log-probabilities of the likeliest next pieces. They are known once `memory` holds `unread`."""
    children: dict[int, _Prefix] = field(default_factory=dict)

    def then(self, piece: int, guide: Pieces) -> _Prefix:
        if piece not in self.children:
            near = range(max(self.cursor - _REACH, 0), min(self.cursor + _REACH, len(guide)))
            found = [place for place in near if guide[place] == piece]
            cursor = min(found, key=lambda place: abs(place - self.cursor), default=self.cursor) + 1
            scores = (*self.scores, self.scores[-1] + self.options[piece])
            self.children[piece] = _Prefix(
                self.task, self.memory, (piece,), (*self.pieces, piece), scores, cursor
            )
        return self.children[piece]


@torch.inference_mode()
def search(network: GeneratorNetwork, tasks: Sequence[Task], beams: int) -> list[Output | None]:
    """The likeliest output that is found for each task, or None if none ends within its limit."""
    device = network.device
    network.eval().select()
    bf16 = has_bf16(device) if device.type == "cuda" else network.searches_in_bf16
    with inferring_in_bf16(network.model, device) if bf16 else nullcontext():
        batch = _Search(network, tasks, beams)
        for width in sorted({1, beams}):
            batch.run(width)
    return [_output(best) if best else None for best in batch.best]


def _output(ended: _Prefix) -> Output:
    steps = zip(ended.scores, ended.scores[1:], strict=False)
    return Output(ended.pieces[:-1], [math.exp(after - before) for before, after in steps])


class _Search:
    def __init__(self, network: GeneratorNetwork, tasks: Sequence[Task], beams: int) -> None:
        self.tasks, self.beams, self.end = tasks, beams, network.layout.end
        self.pass_pieces, self.rows = _PASS_PIECES[network.device.type], Room.of(network).tasks
        self.stepper = Stepper(network, [task.prompt for task in tasks])
        self.roots = [_Prefix(n, self.stepper.memory, unread) for n, unread in enumerate(self.stepper.unread)]
        self.best: list[_Prefix | None] = [None] * len(tasks)

    def run(self, width: int) -> None:
        """Search for every task at once. Those that have read the least go first, so that the rest gather."""
        waiting = defaultdict(list)
        ready = [self._beam(root, width) for root in self.roots]
        while True:
            for beam in ready:
                if unscored := next(beam, None):
                    waiting[unscored[0].memory.length].append((beam, unscored))
            if not waiting:
                return
            group = waiting.pop(min(waiting))
            for prefixes in chunks((prefix for _, unscored in group for prefix in unscored), self.rows):
                self._score(prefixes)
            ready = [beam for beam, _ in group]

    def _beam(self, root: _Prefix, width: int) -> Iterator[list[_Prefix]]:
        """Beam search for one task, which pauses to have prefixes scored."""
        task, live = self.tasks[root.task], [root]
        while live and len(live[0].pieces) < task.limit:
            if unscored := [prefix for prefix in live if not prefix.options]:
                yield unscored
            options = [
                (each.scores[-1] + score, each, piece)
                for each in live
                for piece, score in each.options.items()
            ]
            previous, live = live, []
            for score, prefix, piece in nlargest(width, options, key=lambda option: option[0]):
                if (best := self.best[root.task]) and score <= best.scores[-1]:
                    break
                if piece == self.end:
                    self.best[root.task] = prefix.then(piece, task.guide)
                else:
                    live.append(prefix.then(piece, task.guide))
            if width == self.beams:  # no search will come this way again, so let dead ends be freed
                for prefix in previous:
                    prefix.children.clear()

    def _score(self, prefixes: Sequence[_Prefix]) -> None:
        """Find the options of each prefix, and of its continuations for as long as the guess holds."""
        size = min(max(self.pass_pieces // len(prefixes), _GUESSES.start), _GUESSES.stop)
        steps, guesses = [], []
        for each in prefixes:
            _, guide, limit = self.tasks[each.task]
            guess = guide[each.cursor : each.cursor + min(size, limit - len(each.pieces) - 1)]
            guesses.append(guess)
            steps.append(Step(each.task, each.memory, [*each.unread, *guess], len(guess) + 1))
        logits, memories = self.stepper.run(steps)
        scores, pieces = logits.topk(min(self.beams, logits.shape[1]))
        rows = zip(pieces.tolist(), (scores - logits.logsumexp(1, True)).tolist(), strict=True)
        for prefix, guess, memory in zip(prefixes, guesses, memories, strict=True):
            options = [next(rows) for _ in range(len(guess) + 1)]
            for place, (likely, values) in enumerate(options):
                prefix.options = dict(zip(likely, values, strict=True))
                prefix.memory = memory.cut(len(guess) - place)
                if place == len(guess) or guess[place] not in prefix.options:
                    break
                prefix = prefix.then(guess[place], self.tasks[prefix.task].guide)
