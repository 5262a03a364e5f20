"""Cutting a run of characters without white space into spaCy's English tokens."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from gector_d.lang.generic.literals import CODE_SPAN, LONGEST_WORD, core, is_literal
from gector_d.lang.generic.typography import normalise, straighten

Part = tuple[str, int, int]
"""A token and its range in the chunk."""

# spaCy remembers every string it meets, so the tokenizer is made afresh when it holds this many.
_REMEMBERED = 20_000
# spaCy reads these as "I'd" and "we'd" without the apostrophe.
_NOT_CONTRACTIONS = frozenset({"id", "wed"})
_STAND_INS: dict[str, Any] = {}
_PIECES = re.compile(rf"(?P<code>{CODE_SPAN})|[—–―]+|[^—–―`]+(?:(?<=\w)`\w[^—–―`]*)*|`+")


def split_chunk(chunk: str) -> tuple[Part, ...]:
    """The tokens of `chunk`, which cover it. Its only white space may be inside inline code."""
    return _remembered_parts(chunk) if len(chunk) <= LONGEST_WORD else _parts(chunk)


def keep_spacy_light() -> None:
    """Have spaCy load several times as fast when it is needed, by hiding torch and its own commands from it.

    It then lacks torch pipelines and `spacy.info`, so this is for a program's entry point, not for a library.
    """
    _STAND_INS.update({"torch": None, "spacy.cli.info": SimpleNamespace(info=None)})


def _import_spacy() -> None:
    hidden = _STAND_INS.keys() - sys.modules.keys()
    sys.modules.update({name: _STAND_INS[name] for name in hidden})
    try:
        import_module("spacy")
    finally:
        for name in hidden:
            del sys.modules[name]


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
    if len(text) > LONGEST_WORD or (text.isascii() and text.isalpha() and text not in _tokenizer().rules):
        yield text
        return
    if len(_tokenizer().vocab) > _REMEMBERED:
        _tokenizer.cache_clear()
    held = ""
    # Lone surrogates are legal in a Python string, but not in spaCy.
    for token in _tokenizer()(re.sub("[\ud800-\udfff]", "\ufffd", text)):
        part = text[token.idx : token.idx + len(token)]
        if held and not _same_picture(held[-1], part[0]):
            yield held
            held = ""
        held += part
    if held:
        yield held


def _same_picture(left: str, right: str) -> bool:
    """Whether two characters may draw one emoji or accented letter, which spaCy would take apart."""
    first, second = unicodedata.category(left), unicodedata.category(right)
    return second in ("Mn", "Me", "Cf") or (second in ("So", "Sk") and first in ("So", "Sk", "Mn", "Cf"))


@cache
def _tokenizer() -> Any:
    """The tokenizer of `spacy.blank("en")`, without the word attributes that take most of its time."""
    _import_spacy()
    from spacy.lang.en import English
    from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
    from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex
    from spacy.vocab import Vocab

    rules = English.Defaults
    # These are slow to compile, and no plain word has one.
    infixes = cache(lambda: compile_infix_regex(rules.infixes or ()))
    return Tokenizer(
        Vocab(),
        rules={
            text: tokens
            for text, tokens in rules.tokenizer_exceptions.items()
            if text.lower() not in _NOT_CONTRACTIONS and "’" not in text
        },
        prefix_search=compile_prefix_regex(rules.prefixes or ()).search,
        suffix_search=compile_suffix_regex(rules.suffixes or ()).search,
        infix_finditer=lambda text: () if text.isascii() and text.isalpha() else infixes().finditer(text),
        url_match=rules.url_match,
    )
