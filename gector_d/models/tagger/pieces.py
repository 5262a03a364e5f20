"""From a sentence's tokens to the pieces that its encoder reads."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field
from tokenizers import Tokenizer

from gector_d.edits.tags import Tokens

_REMEMBERED_WORDS = 25_000
_MAX_WORD_CHARACTERS = 100


class Scheme(BaseModel):
    """How a model lays a sentence out. Each position is read at its first piece."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    prefix: list[int] = Field(min_length=1)
    start: int = 0
    """The index in `prefix` of the piece that stands for the start of the sentence."""
    suffix: list[int]
    padding: int
    blank: int
    """Stands for a word that the tokenizer makes nothing of."""
    space: str = " "
    """Put before each word that is tokenised."""
    max_word_pieces: int = Field(default=10, ge=1)
    max_pieces: int = Field(default=128, ge=32)
    """Longer sentences are read in overlapping windows."""


class Encoded(NamedTuple):
    pieces: list[int]
    starts: list[int]
    """The index in `pieces` of each position: the start, then each token."""


class Window(NamedTuple):
    """`tokens[start:end]` is read as a sentence, and trusted for the sentence's positions in `trusted`."""

    start: int
    end: int
    trusted: range


class PieceEncoder:
    def __init__(self, tokenizer: Tokenizer, scheme: Scheme) -> None:
        self.tokenizer = tokenizer
        self.scheme = scheme
        self._known: dict[str, list[int]] = {}
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # so that "<s>" in a user's text is text

    def __reduce__(self) -> tuple[type[PieceEncoder], tuple[Tokenizer, Scheme]]:
        return PieceEncoder, (self.tokenizer, self.scheme)

    def word(self, word: str) -> list[int]:
        pieces = self._known.get(word)
        if pieces is None:
            if len(self._known) >= _REMEMBERED_WORDS:
                self._known.clear()
            # Lone surrogates are legal in a Python string, but not in the tokenizer.
            text = self.scheme.space + word[:_MAX_WORD_CHARACTERS].encode(errors="replace").decode()
            ids = self.tokenizer.encode(text, add_special_tokens=False).ids
            pieces = self._known[word] = ids[: self.scheme.max_word_pieces] or [self.scheme.blank]
        return pieces

    def encode(self, tokens: Tokens) -> Encoded:
        pieces = list(self.scheme.prefix)
        starts = [self.scheme.start]
        for token in tokens:
            starts.append(len(pieces))
            pieces += self.word(token)
        return Encoded(pieces + self.scheme.suffix, starts)

    def windows(self, tokens: Tokens) -> Iterator[Window]:
        """Cover every position once with windows that fit `max_pieces`, leaving context on both sides."""
        room = self.scheme.max_pieces - len(self.scheme.prefix) - len(self.scheme.suffix)
        before = [0, *accumulate(len(self.word(token)) for token in tokens)]
        start = end = trusted_from = 0
        while True:
            end = max(end, start + 1)
            while end < len(tokens) and before[end + 1] - before[start] <= room:
                end += 1
            if end >= len(tokens):
                yield Window(start, len(tokens), range(trusted_from, len(tokens) + 1))
                return
            margin = (end - start) // 5
            trusted_to = max(end - margin + 1, trusted_from)
            yield Window(start, end, range(trusted_from, trusted_to))
            start, trusted_from = end - 2 * margin, trusted_to
