"""Where Chinese sentences end."""

from collections.abc import Iterator

from gector_d.edits.tags import Tokens
from gector_d.lang.sentence import LINE, TOKENISED_LINE, Sentence
from gector_d.lang.zh.tokens import locate

_FULL_STOPS = frozenset("。｡")
_STOPS = _FULL_STOPS.union("！？!?")
_OPENER_OF = dict(zip("”’」』）)》〉】", "“‘「『（(《〈【", strict=True))
_OPENERS = frozenset(_OPENER_OF.values())
_CANNOT_BEGIN = _STOPS.union(_OPENER_OF, "，、；：…,;:")
# A quotation, aside or title of up to this many tokens stays in one sentence.
_LONGEST_ENCLOSED = 80


def sentences(text: str) -> Iterator[Sentence]:
    """The sentences of raw text. One ends after 。, ！ or ？, and always at the end of a line."""
    for line in LINE.finditer(text):
        _, tokens, starts, ends = locate(text, *line.span())
        first = 0
        for last in _boundaries(tokens):
            yield Sentence(text, tokens[first:last], starts[first:last], ends[first:last])
            first = last


def tokenised_sentences(text: str) -> Iterator[Sentence]:
    """The sentences of text that has one on each line, whether or not it is segmented."""
    located = (locate(text, *line.span()) for line in TOKENISED_LINE.finditer(text))
    return (sentence for sentence in located if sentence.tokens)


def _boundaries(tokens: Tokens) -> Iterator[int]:
    """The index after each sentence's last token."""
    enclosed = _enclosed(tokens)
    ended = in_quotes = False
    for index, token in enumerate(tokens):
        closes = token in _OPENER_OF or (token == '"' and in_quotes)
        if ended and not (closes or token in _CANNOT_BEGIN or index in enclosed):
            yield index
        in_quotes ^= token == '"'
        # A sentence often goes on after a quoted question or cry, but not after a quoted full stop.
        ended = token in _STOPS or (ended and closes and tokens[index - 1] not in _STOPS - _FULL_STOPS)
    if tokens:
        yield len(tokens)


def _enclosed(tokens: Tokens) -> set[int]:
    """The indices that follow an opening mark, up to the one that closes it."""
    inside: set[int] = set()
    opened: dict[str, int] = {}
    for index, token in enumerate(tokens):
        if token in _OPENERS:
            opened[token] = index
        elif token in _OPENER_OF:
            start = opened.pop(_OPENER_OF[token], index)
            if index - start <= _LONGEST_ENCLOSED:
                inside.update(range(start + 1, index + 1))
    return inside
