"""English text as sentences of tokens, in the form that the training corpora have."""

import re
from collections.abc import Iterator

from gector_d.files import BOM
from gector_d.lang.en.tokens import split_chunk
from gector_d.lang.generic.literals import CODE, CODE_SPAN
from gector_d.lang.generic.typography import normalise
from gector_d.lang.sentence import LINE, TOKENISED_LINE, Sentence

STOPS = frozenset(".!?")
CLOSING_MARKS = frozenset("\"')]»")

_CHUNK = re.compile(rf"(?:[^\s`{BOM}]+|{CODE_SPAN}|`)++")
# spaCy leaves the full stop on most abbreviations, but not on these.
_ABBREVIATIONS = frozenset(
    "al approx ca cf ch dept ed eds eq esp est etc ex excl fig figs ft hr hrs ibid incl lb lbs max min misc "
    "no nos oz pp ref resp sec sect tel viz vol vols vs".split()
)


def tokenize(line: str) -> list[str]:
    """spaCy's tokens, with ASCII quotes, apostrophes and dashes. Code and addresses stay in one piece."""
    return [token for chunk in _CHUNK.findall(line) for token, _, _ in split_chunk(chunk)]


def sentences(text: str) -> Iterator[Sentence]:
    """The sentences of raw text, with one word for any inline code.

    A sentence ends only at white space, and always at the end of a line.
    """
    for line in LINE.finditer(text):
        tokens: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        for chunk in _CHUNK.finditer(text, *line.span()):
            parts = split_chunk(chunk[0])
            if tokens and not tokens[-1].isalnum() and _ends_before(tokens, chunk[0]):
                yield Sentence(text, tokens, starts, ends)
                tokens, starts, ends = [], [], []
            offset = chunk.start()
            for token, start, end in parts:
                tokens.append(CODE if token[0] == "`" and token.strip("`") else token)
                starts.append(offset + start)
                ends.append(offset + end)
        if tokens:
            yield Sentence(text, tokens, starts, ends)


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


def _ends_before(tokens: list[str], following: str) -> bool:
    """Whether the sentence `tokens` is complete, given the chunk that follows it."""
    tail = [token for token in tokens[-5:] if token not in CLOSING_MARKS]
    if len(tail) < 2 or not any(map(str.isalnum, following)):
        return False
    word, mark = tail[-2:]
    if len(tokens) == 2 and word.isdigit():  # the number of a list item
        return False
    capital = following.lstrip("\"'“‘([")[:1].isupper()
    if mark not in STOPS:
        return capital and mark in ("...", "…")
    return capital or not (tokens[-1] in CLOSING_MARKS or word.lower() in _ABBREVIATIONS)
