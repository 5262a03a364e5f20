"""Cutting a run of characters without white space into spaCy's English tokens."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from gector_d.lang.en import tokenizer
from gector_d.lang.generic.literals import CODE_SPAN, LONGEST_WORD, core, is_literal
from gector_d.lang.generic.typography import normalise, straighten

Part = tuple[str, int, int]
"""A token and its range in the chunk."""

_SURROGATE = re.compile("[\ud800-\udfff]")  # stands for a byte that was no character
_PIECES = re.compile(rf"(?P<code>{CODE_SPAN})|[—–―]+|[^—–―`]+(?:(?<=\w)`\w[^—–―`]*)*|`+")


def split_chunk(chunk: str) -> tuple[Part, ...]:
    """The tokens of `chunk`, which cover it. Its only white space may be inside inline code."""
    return _remembered_parts(chunk) if len(chunk) <= LONGEST_WORD else _parts(chunk)


def _parts(chunk: str) -> tuple[Part, ...]:
    parts: list[Part] = []
    start = 0
    for piece in _PIECES.finditer(chunk):
        for text in ["_".join(re.split(r"\s", piece[0]))] if piece["code"] else _cut(straighten(piece[0])):
            parts.append((normalise(text), start, start + len(text)))
            start += len(text)
    return tuple(parts)


_remembered_parts = lru_cache(maxsize=1 << 14)(_parts)


def _cut(piece: str) -> list[str]:
    start, end = core(piece)
    if len(piece) <= LONGEST_WORD and not is_literal(piece[start:end]):
        return list(_spacy_tokens(piece))
    inner = piece[start:end]
    middle = [inner] if len(inner) > LONGEST_WORD or is_literal(inner) else _spacy_tokens(inner)
    return [*_spacy_tokens(piece[:start]), *middle, *_spacy_tokens(piece[end:])]


def _spacy_tokens(text: str) -> Iterator[str]:
    if len(text) > LONGEST_WORD:
        yield text
        return
    start = end = 0
    for token in tokenizer.split(_SURROGATE.sub("\ufffd", text)):
        end += len(token)
        if end == len(text) or not _same_picture(text[end - 1], text[end]):
            yield text[start:end]
            start = end


def _same_picture(left: str, right: str) -> bool:
    """Whether two characters may draw one emoji or accented letter, which spaCy would take apart."""
    first, second = unicodedata.category(left), unicodedata.category(right)
    return second in ("Mn", "Me", "Cf") or (second in ("So", "Sk") and first in ("So", "Sk", "Mn", "Cf"))
