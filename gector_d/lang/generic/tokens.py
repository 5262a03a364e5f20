"""Cutting a run of characters without white space into tokens. Code and addresses stay in one piece."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from gector_d.lang.generic.literals import CODE_SPAN, LONGEST_WORD, core, is_literal
from gector_d.lang.generic.typography import normalise, straighten

Part = tuple[str, int, int]
"""A token and its range in the chunk."""

_SURROGATE = re.compile("[\ud800-\udfff]")  # stands for a byte that was no character
_PIECES = re.compile(rf"(?P<code>{CODE_SPAN})|[—–―]+|[^—–―`]+(?:(?<=\w)`\w[^—–―`]*)*|`+")
# Over the classes of characters: a hyphen, apostrophe or point inside a word or figure is part of it.
_TOKEN = re.compile(r"w+(?:[-'.]w+)*+|\.+|.", re.DOTALL)
_IN_WORDS = frozenset("Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Cf".split())


def split_at_marks(text: str) -> list[str]:
    """The words and marks of any script, by their Unicode categories."""
    classes = "".join("w" if unicodedata.category(each) in _IN_WORDS else each for each in text)
    return [text[token.start() : token.end()] for token in _TOKEN.finditer(classes)]


class Cutter:
    """`split` cuts a short run of prose, which has ASCII quotes, into strings that add up to it."""

    def __init__(self, split: Callable[[str], Iterable[str]]) -> None:
        self._split = split
        self._remembered_parts = lru_cache(maxsize=1 << 14)(self._parts)

    def cut(self, chunk: str) -> tuple[Part, ...]:
        """The tokens of `chunk`, which cover it. Its only white space may be inside inline code."""
        return self._remembered_parts(chunk) if len(chunk) <= LONGEST_WORD else self._parts(chunk)

    def _parts(self, chunk: str) -> tuple[Part, ...]:
        parts: list[Part] = []
        start = 0
        for piece in _PIECES.finditer(chunk):
            texts = (
                ["_".join(re.split(r"\s", piece[0]))] if piece["code"] else self._cut(straighten(piece[0]))
            )
            for text in texts:
                parts.append((normalise(text), start, start + len(text)))
                start += len(text)
        return tuple(parts)

    def _cut(self, piece: str) -> list[str]:
        start, end = core(piece)
        if len(piece) <= LONGEST_WORD and not is_literal(piece[start:end]):
            return list(self._tokens(piece))
        inner = piece[start:end]
        middle = [inner] if len(inner) > LONGEST_WORD or is_literal(inner) else self._tokens(inner)
        return [*self._tokens(piece[:start]), *middle, *self._tokens(piece[end:])]

    def _tokens(self, text: str) -> Iterator[str]:
        if len(text) > LONGEST_WORD:
            yield text
            return
        start = end = 0
        for token in self._split(_SURROGATE.sub("\ufffd", text)):
            end += len(token)
            if end == len(text) or not _same_picture(text[end - 1], text[end]):
                yield text[start:end]
                start = end


def _same_picture(left: str, right: str) -> bool:
    """Whether two characters may draw one emoji or accented letter, which spaCy would take apart."""
    first, second = unicodedata.category(left), unicodedata.category(right)
    return second in ("Mn", "Me", "Cf") or (second in ("So", "Sk") and first in ("So", "Sk", "Mn", "Cf"))
