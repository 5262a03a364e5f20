"""A sentence as the model reads it, and where its tokens lie in the text."""

from collections.abc import Sequence
from typing import NamedTuple


class Sentence(NamedTuple):
    """`tokens[i]` is the normalised form of `text[starts[i]:ends[i]]`."""

    text: str
    tokens: Sequence[str]
    starts: Sequence[int]
    ends: Sequence[int]

    def typed(self, index: int) -> str:
        """A token as the writer typed it."""
        return self.text[self.starts[index] : self.ends[index]]

    def gap(self, index: int) -> str:
        """The white space between a token and the one before it. There is none at the sentence's edges."""
        return self.text[self.ends[index - 1] : self.starts[index]] if 0 < index < len(self.tokens) else ""

    def touches(self, index: int) -> bool:
        """Whether a token is written straight after the one before it."""
        return 0 < index < len(self.tokens) and self.ends[index - 1] == self.starts[index]
