"""Text as sentences of tokens, in any language that spaces its words."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from gector_d.edits.tags import Tokens
from gector_d.files import BOM
from gector_d.lang.generic.literals import CODE, CODE_SPAN
from gector_d.lang.generic.tokens import Part
from gector_d.lang.generic.typography import normalise
from gector_d.lang.sentence import LINE, TOKENISED_LINE, Sentence

STOPS = frozenset(".!?。！？।؟")
CLOSING_MARKS = frozenset("\"')]»")

_CHUNK = re.compile(rf"(?:[^\s`{BOM}]+|{CODE_SPAN}|`)++")


@dataclass(frozen=True)
class Splitter:
    """Cuts text at white space, and each chunk into tokens with `split_chunk`."""

    split_chunk: Callable[[str], Iterable[Part]]
    abbreviations: frozenset[str] | None = None
    """Lower-case words whose full stop ends no sentence. If they are not known, only a capital begins one."""

    def tokenize(self, line: str) -> list[str]:
        """The tokens, with ASCII quotes, apostrophes and dashes. Code and addresses stay in one piece."""
        return [token for chunk in _CHUNK.findall(line) for token, _, _ in self.split_chunk(chunk)]

    def sentences(self, text: str) -> Iterator[Sentence]:
        """The sentences of raw text, with one word for any inline code.

        A sentence ends only at white space, and always at the end of a line.
        """
        for line in LINE.finditer(text):
            tokens: list[str] = []
            starts: list[int] = []
            ends: list[int] = []
            for chunk in _CHUNK.finditer(text, *line.span()):
                if tokens and not tokens[-1].isalnum() and self._ends_before(tokens, chunk[0]):
                    yield Sentence(text, tokens, starts, ends)
                    tokens, starts, ends = [], [], []
                offset = chunk.start()
                for token, start, end in self.split_chunk(chunk[0]):
                    tokens.append(CODE if token[0] == "`" and token.strip("`") else token)
                    starts.append(offset + start)
                    ends.append(offset + end)
            if tokens:
                yield Sentence(text, tokens, starts, ends)

    @staticmethod
    def tokenised_sentences(text: str) -> Iterator[Sentence]:
        """The sentences of text that has one on each line, with white space between its tokens."""
        for line in TOKENISED_LINE.finditer(text):
            if chunks := list(_CHUNK.finditer(text, *line.span())):
                yield Sentence(
                    text,
                    [normalise(chunk[0]) for chunk in chunks],
                    [chunk.start() for chunk in chunks],
                    [chunk.end() for chunk in chunks],
                )

    def _ends_before(self, tokens: Tokens, following: str) -> bool:
        """Whether the sentence `tokens` is complete, given the chunk that follows it."""
        tail = [token for token in tokens[-5:] if token not in CLOSING_MARKS]
        if len(tail) < 2 or not any(map(str.isalnum, following)):
            return False
        word, mark = tail[-2:]
        if len(tokens) == 2 and word.isdigit():  # the number of a list item
            return False
        first = following.lstrip("\"'“‘„«¿¡([")[:1]
        if mark not in STOPS:
            return first.isupper() and mark in ("...", "…")
        if self.abbreviations is None:
            return not (first.islower() or first.isdigit() or (mark == "." and len(word) == 1))
        return first.isupper() or not (tokens[-1] in CLOSING_MARKS or word.lower() in self.abbreviations)
