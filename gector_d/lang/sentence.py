"""A sentence as the model reads it, and where its tokens lie in the text."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

# No sentence runs past the end of one of these.
LINE = re.compile("[^\n\r\v\f\x85\u2028\u2029]+")
TOKENISED_LINE = re.compile("[^\n\r]+")


class Sentence(NamedTuple):
    """`tokens[i]` is the normalised form of `text[starts[i]:ends[i]]`."""

    text: str
    tokens: Sequence[str]
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def spaced(cls, tokens: Sequence[str]) -> Sentence:
        """The sentence that has a space between each two of `tokens`."""
        starts = list(accumulate((len(token) + 1 for token in tokens), initial=0))
        return cls(" ".join(tokens), tokens, starts[:-1], [start - 1 for start in starts[1:]])

    def typed(self, index: int) -> str:
        """A token as the writer typed it."""
        return self.text[self.starts[index] : self.ends[index]]

    def gap(self, index: int) -> str:
        """The white space between a token and the one before it. There is none at the sentence's edges."""
        return self.text[self.ends[index - 1] : self.starts[index]] if 0 < index < len(self.tokens) else ""

    def touches(self, index: int) -> bool:
        """Whether a token is written straight after the one before it."""
        return 0 < index < len(self.tokens) and self.ends[index - 1] == self.starts[index]
