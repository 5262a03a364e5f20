"""Telling raw text from tokenised, and giving both the tokens that `correct` would."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple
from unicodedata import normalize

from rapidfuzz.distance import Levenshtein

from gector_d.corpora.characters import characters
from gector_d.corpora.tables import Row
from gector_d.lang.languages import LANGUAGES, Code

_SAMPLE = 500  # rows
_ENDING = r"""(?:[.,;:!?)"”]|n['’]t|['’](?:s|m|d|re|ve|ll))(?!\S)"""
_APART = re.compile(rf"(?<!\S){_ENDING}")
_ATTACHED = re.compile(rf"(?<=\w){_ENDING}")
_FINAL = re.compile(r"[^\W\d]{4}[.!?]\s*$")  # shorter words may be abbreviations
_STOPS = frozenset(".!?")
_LONG = 64  # tokens; a model reads little more at once


class Tokenised(NamedTuple):
    line: int
    source: list[str]
    targets: list[list[str]]
    was_raw: bool


def in_tokens(rows: Iterator[Row], language: Code) -> Iterator[Tokenised]:
    """The rows of one file. Tokenised text is only split at white space, so it stays exactly as it is."""
    sample = list(islice(rows, _SAMPLE))
    sides = [row.source for row in sample], [each for row in sample for each in row.targets]
    all_raw = any(map(is_raw, sides))

    tokenize = partial(raw_tokens, language=language)
    for line, source, targets in chain(sample, rows):
        raw = language != "zh" and (all_raw or _is_plainly_raw([source, *targets]))
        split: Callable[[str], list[str]] = (
            _characters if language == "zh" else tokenize if raw else str.split
        )
        yield Tokenised(line, split(source), list(map(split, targets)), raw)


def raw_tokens(text: str, language: Code = "en") -> list[str]:
    sentences = LANGUAGES[language].sentences(normalize("NFC", " ".join(text.split())))
    return [token for sentence in sentences for token in sentence.tokens]


def is_raw(texts: Sequence[str]) -> bool:
    """Whether punctuation and clitics are mostly joined to the word before them."""
    text = "\n".join(texts)
    return len(_ATTACHED.findall(text)) > len(_APART.findall(text))


def in_sentences(source: list[str], target: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Cut a long pair wherever both sides end a sentence. Whole, it would be too long to train on."""
    left = right = 0
    for block in Levenshtein.opcodes(source, target) if len(source) > _LONG else ():
        for index in range(block.src_start + 1, block.src_end + 1) if block.tag == "equal" else ():
            other = index + block.dest_start - block.src_start
            openings = source[index : index + 1] + target[other : other + 1]
            if source[index - 1] in _STOPS and [each[0].isupper() for each in openings] == [True, True]:
                yield source[left:index], target[right:other]
                left, right = index, other
    yield source[left:], target[right:]


def _is_plainly_raw(texts: Sequence[str]) -> bool:
    """Tells a raw row in a file that is otherwise tokenised."""
    return all(_FINAL.match(text.rstrip()[-5:]) and not _APART.search(text) for text in texts)


def _characters(text: str) -> list[str]:
    return characters(text.split())
