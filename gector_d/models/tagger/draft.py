"""A sentence on its way through the rounds, which remembers where each of its tokens came from."""

from itertools import groupby
from typing import NamedTuple

from gector_d.edits.apply import rewrite
from gector_d.edits.changes import Change
from gector_d.edits.tags import UNCHANGED, Op, Tag, Tokens


class Choice(NamedTuple):
    """A tag that the decoder applies at a position of the current tokens."""

    position: int
    tag: Tag
    probability: float


class Round(NamedTuple):
    tokens: tuple[str, ...]
    choices: list[Choice]


class Draft:
    def __init__(self, source: Tokens) -> None:
        self.source = self.tokens = tuple(source)
        self.rounds: list[Round] = []
        """The tokens before each round that changed them, and the tags applied."""
        self._origins = list(range(len(source) + 1))  # the source position behind each current position
        self._history: dict[int, list[Choice]] = {}
        self._tied: set[int] = set()  # source positions that a merge or swap joined to the one before

    def advance(self, choices: list[Choice]) -> bool:
        """Apply one round's tags. Return whether that led to a sentence that has not been seen before."""
        chains = [UNCHANGED] * len(self._origins)
        for choice in choices:
            chains[choice.position] = (choice.tag,)
        runs = rewrite(self.tokens, chains)
        tokens = tuple(token for run in runs for token in run)
        if tokens == self.tokens:
            return False
        for choice in choices:
            origin = self._origins[choice.position]
            self._history.setdefault(origin, []).append(choice)
            if choice.tag.op is Op.MERGE and choice.position < len(self.tokens):
                self._tied.update(range(origin + 1, self._origins[choice.position + 1] + 1))
        self.rounds.append(Round(self.tokens, choices))
        self._origins = [0, *(origin for origin, run in zip(self._origins, runs, strict=True) for _ in run)]
        self.tokens = tokens
        return all(tokens != earlier.tokens for earlier in self.rounds)

    def changes(self) -> list[Change]:
        """The net changes to the source, each trimmed of tokens that stay."""
        if self.tokens == self.source:
            return []
        runs = {
            origin: [token for _, token in run]
            for origin, run in groupby(zip(self._origins[1:], self.tokens, strict=True), lambda each: each[0])
        }
        changes = []
        end = 0
        for first in sorted(self._history):
            if first < end:
                continue
            end = first + 1
            while end in self._tied:
                end += 1
            tokens = [token for origin in range(first, end) for token in runs.get(origin, ())]
            choices = [choice for origin in range(first, end) for choice in self._history.get(origin, ())]
            changes.append(self._trimmed(max(first - 1, 0), end - 1, tokens, choices))
        return [change for change in changes if change.tokens or change.start < change.end]

    def trace(self) -> str:
        """A line for each round, with each tag and its probability after its token, then the result."""
        lines = []
        for number, (tokens, choices) in enumerate(self.rounds, 1):
            items = ["", *tokens]
            for position, tag, probability in choices:
                items[position] += f"[{tag} {probability:.2f}]"
            lines.append(f"round {number}: {' '.join(items).lstrip()}")
        return "\n".join([*lines, f"result:  {' '.join(self.tokens)}"])

    def _trimmed(self, start: int, end: int, tokens: list[str], choices: list[Choice]) -> Change:
        while start < end and tokens and tokens[0] == self.source[start]:
            start, tokens = start + 1, tokens[1:]
        while start < end and tokens and tokens[-1] == self.source[end - 1]:
            end, tokens = end - 1, tokens[:-1]
        tags = tuple(choice.tag for choice in choices)
        return Change(start, end, tuple(tokens), tags, min(choice.probability for choice in choices))
