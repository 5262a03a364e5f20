"""Kinds of edit, as a writer would name them. Each can have its own threshold."""

from collections.abc import Iterable
from enum import StrEnum

from gector_d.edits.tags import SWAP, Op, Tag
from gector_d.errors import InputError


class Kind(StrEnum):
    PUNCTUATION = "punctuation"
    MISSING_WORD = "missing-word"
    EXTRA_WORD = "extra-word"
    WRONG_WORD = "wrong-word"
    WORD_FORM = "word-form"
    WORD_ORDER = "word-order"
    SPELLING = "spelling"
    CASE = "case"


def kinds_named(names: Iterable[str]) -> frozenset[Kind]:
    """The kinds that a user has asked to disable."""
    names = list(names)
    if unknown := [name for name in names if name not in list(Kind)]:
        raise InputError(f"disable: {unknown[0]!r} is not a kind of edit; choose from {', '.join(Kind)}")
    return frozenset(map(Kind, names))


_KINDS = {
    Op.APPEND: Kind.MISSING_WORD,
    Op.DELETE: Kind.EXTRA_WORD,
    Op.CASE: Kind.CASE,
    Op.NUMBER: Kind.WORD_FORM,
    Op.VERB: Kind.WORD_FORM,
    Op.INFLECT: Kind.WORD_FORM,
    Op.SPELL: Kind.SPELLING,
    Op.SPLIT: Kind.SPELLING,
    Op.MERGE: Kind.SPELLING,
}


def kind_of(token: str, tag: Tag) -> Kind:
    """The kind of edit that `tag`, which is not KEEP, makes on `token`."""
    if tag == SWAP:
        return Kind.WORD_ORDER
    touched = {Op.APPEND: tag.arg, Op.DELETE: token, Op.REPLACE: token + tag.arg}.get(tag.op)
    if touched and not any(map(str.isalnum, touched)):
        return Kind.PUNCTUATION
    return _KINDS.get(tag.op, Kind.WRONG_WORD)
