"""The contexts in which mistakes are counted and drawn, from the narrowest to the widest.

Every token has two sites: the gap before it, where spurious words go, and the token itself.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gector_d.edits.tags import Tokens
from gector_d.lang.en.synthetic.mistakes import Mistake
from gector_d.lang.en.synthetic.words import EDGE, classes

ANY = "*"
GAP = "<gap>"
BOUNDARY = "<boundary>"

Context = tuple[str, str, str]
"""What is on the left, at the site and on the right: each a word, a class or ANY."""
Window = tuple[str, str, str, str, str, str]
"""The token before, the token and the token after; then the class of each."""


class Odds(NamedTuple):
    """What happens at a site in one context."""

    rate: float
    """The chance that one of `mistakes` is drawn."""
    trust: float
    """The chance that this context decides, for or against, and no wider one is asked."""
    mistakes: Sequence[Mistake]
    weights: Sequence[float]
    """Cumulative, one for each mistake."""


Table = Mapping[Context, Odds]


def windows(tokens: Tokens) -> list[Window]:
    """The window around each token."""
    words, kinds = [EDGE, *tokens, EDGE], [EDGE, *classes(tokens), EDGE]
    return list(zip(words, words[1:], words[2:], kinds, kinds[1:], kinds[2:], strict=False))


def gap_contexts(window: Window, leftward: bool) -> tuple[Context, ...]:
    """The contexts of the gap before a token. Both sides always count, one of them by its very word."""
    left, word, _, left_class, own_class, _ = window
    nearest = (left, GAP, own_class) if leftward else (left_class, GAP, word)
    return nearest, (left_class, GAP, own_class)


def token_contexts(window: Window, leftward: bool) -> tuple[Context, ...]:
    """The contexts of a token: four of the word, looking harder to one side, then three of its class."""
    left, word, right, left_class, own_class, right_class = window
    return (
        (left, word, right_class) if leftward else (left_class, word, right),
        (left_class, word, right_class),
        (left_class, word, ANY) if leftward else (ANY, word, right_class),
        (ANY, word, ANY),
        (left_class, own_class, right_class),
        (left_class, own_class, ANY),
        (ANY, own_class, ANY),
    )


def boundary_context(first: str) -> Context:
    """The context of the full stop before a sentence that starts with the token `first`."""
    return ANY, BOUNDARY, first
