"""What the tags that inflect, spell and respace need to know about words."""

from collections.abc import Callable, Collection
from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple, cast

from gector_d.edits.tags import Tag


class Morphology(NamedTuple):
    """The first three take lower-case words."""

    transform: Callable[[str, Tag], str | None]
    """What a number, verb, inflection or spelling tag makes of a word, if it fits."""
    forms: Callable[[str], Collection[str]]
    is_slip: Callable[[str, str], bool]
    """Whether writing one word for another is a matter of spelling."""
    split_words: Callable[[str], tuple[str, ...]]
    merge_apostrophe: Callable[[str, str], str | None]
    before_verbs: Collection[str]
    """After one of these, a word that could be a plural is taken for a verb."""


@cache
def english() -> Morphology:
    """Those tags mean English wherever they stand, as a label file names no language.

    It is opened by name on first use, so that models of other languages never load it.
    """
    return cast("Morphology", resolve_name("gector_d.lang.en.morphology:MORPHOLOGY"))
