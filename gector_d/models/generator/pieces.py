"""Between a sentence's tokens and the pieces that a generator reads and writes."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Container, Sequence
from itertools import accumulate
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field
from tokenizers import Tokenizer

from gector_d.edits.tags import Tokens
from gector_d.lang.languages import LANGUAGES, Code
from gector_d.lang.zh import tokens as chinese

Pieces = Sequence[int]
Role = Literal["student", "forward", "reverse"]
"""The corrector, and the aligners: the forward one reads the source and then the draft."""

UNKNOWN = "\ufffd"
"""In decoded text: a piece that is not text, or stands for something that the vocabulary lacks."""
_MAX_TOKEN_CHARACTERS = 40


class Layout(BaseModel):
    """The pieces that go round a model's sentences."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    correct: tuple[list[int], list[int]]
    """Before and after the corrector's source."""
    align: tuple[list[int], list[int], list[int]]
    """Before, between and after an aligner's two sentences."""
    discard: Literal["source", "draft"] | None = None
    """The aligners read the other sentence twice, in place of this one."""
    markers: list[list[int]] = []
    """If it has these, the corrector reads a template in place of its source."""
    start: list[int]
    """What the decoder starts with. A decoder-only model has nothing here: it goes on from its prompt."""
    end: int
    unknown: int
    max_pieces: int = Field(default=128, ge=32)
    """Longer sentences are corrected in parts."""

    def prompt(self, role: Role, source: Pieces, draft: Pieces = ()) -> list[int]:
        if role == "student":
            before, after = self.correct
            return [*before, *source, *after]
        pair = [draft if self.discard == "source" else source, source if self.discard == "draft" else draft]
        first, second = pair if role == "forward" else reversed(pair)
        before, between, after = self.align
        return [*before, *first, *between, *second, *after]


def longest_output(source_pieces: int) -> int:
    """An output that has not ended after this many pieces is unfinished."""
    return source_pieces * 3 // 2 + 8


class BaseCodec(ABC):
    """A tokenizer may fold case, normalise or lose characters, so `decode` need not undo `encode`."""

    def __init__(self, unknown: int, language: Code, special: Container[int], size: int) -> None:
        self.unknown, self.language = unknown, language
        self._special, self._size = special, size

    @abstractmethod
    def pieces(self, text: str) -> list[int]: ...

    @abstractmethod
    def text(self, pieces: Pieces) -> str: ...

    @abstractmethod
    def _spaced(self, words: Tokens) -> str: ...

    def encode(self, tokens: Tokens) -> list[int]:
        words = [token[:_MAX_TOKEN_CHARACTERS] for token in tokens]
        text = chinese.join(words) if self.language == "zh" else self._spaced(words)
        # Lone surrogates are legal in a Python string, but not in the tokenizer.
        return self._plain(self.pieces(text.encode(errors="replace").decode()))

    def decode(self, pieces: Pieces, whole: Container[str] = ()) -> list[str]:
        """The tokens of `pieces`. Those in `whole` are not cut any further."""
        text, tokenize = self.text(pieces), LANGUAGES[self.language].tokenize
        if self.language == "zh":
            return tokenize(text)
        return [
            token
            for word in text.split()
            for token in ([word] if word in whole or UNKNOWN in word else tokenize(word))
        ]

    def extents(self, pieces: Pieces, tokens: Tokens) -> list[int]:
        """For each place between `tokens`, ends included, how many of their `pieces` lie wholly before it."""
        ends = [len("".join(self.text(pieces[:count]).split())) for count in range(1, len(pieces) + 1)]
        # A piece that is only a space belongs to the token after it.
        return [
            min(bisect_left(ends, place) + 1, bisect_right(ends, place)) if place else 0
            for place in accumulate(map(len, tokens), initial=0)
        ]

    def _plain(self, pieces: Pieces) -> list[int]:
        return [self.unknown if each in self._special or each >= self._size else each for each in pieces]


class Codec(BaseCodec):
    """That of our own generators, which read a space before every token."""

    def __init__(self, tokenizer: Tokenizer, unknown: int, language: Code) -> None:
        self.tokenizer = tokenizer
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # so that "<s>" in a user's text is text
        special = {n for n, token in tokenizer.get_added_tokens_decoder().items() if token.special}
        super().__init__(unknown, language, special, tokenizer.get_vocab_size())

    def __reduce__(self) -> tuple[type[Codec], tuple[Tokenizer, int, Code]]:
        return Codec, (self.tokenizer, self.unknown, self.language)

    def pieces(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def _spaced(self, words: Tokens) -> str:
        return "".join(f" {word}" for word in words)

    def text(self, pieces: Pieces) -> str:
        text: str = self.tokenizer.decode(self._plain(pieces), skip_special_tokens=False)
        return text.replace(str(self.tokenizer.id_to_token(self.unknown)), UNKNOWN)
