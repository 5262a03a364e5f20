"""The edit tags and their names, which are GECToR's wherever GECToR has the tag."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import permutations
from typing import NamedTuple

from gector_d.errors import InputError


class Op(StrEnum):
    """What a tag does. The value is the start of the tag's name."""

    KEEP = "$KEEP"
    DELETE = "$DELETE"
    APPEND = "$APPEND_"
    REPLACE = "$REPLACE_"
    CASE = "$TRANSFORM_CASE_"
    NUMBER = "$TRANSFORM_AGREEMENT_"
    VERB = "$TRANSFORM_VERB_"
    SPLIT = "$TRANSFORM_SPLIT_"
    MERGE = "$MERGE_"
    INFLECT = "$INFLECT_"
    SPELL = "$SPELL"
    UNKNOWN = "@@UNKNOWN@@"
    PADDING = "@@PADDING@@"


class Tag(NamedTuple):
    """An operation and its argument: a word, or which variant of a transform.

    An APPEND or REPLACE with no word stands for a word outside the vocabulary. Like UNKNOWN, it can be
    learnt and predicted, and changes nothing. A SPELL may carry the word that was chosen for it by context,
    which is no part of its name.
    """

    op: Op
    arg: str = ""

    def __str__(self) -> str:
        return self.op.value if self.op is Op.SPELL else self.op + self.arg

    @classmethod
    def parse(cls, name: str) -> Tag:
        if name in _FIXED:
            return _FIXED[name]
        for op in WORD_OPS:
            if name.startswith(op):
                return cls(op, name.removeprefix(op))
        raise InputError(f"unknown tag {name!r}")


Tokens = Sequence[str]
Chain = tuple[Tag, ...]
"""The tags of one position in the order they apply. Position 0 is the start, position i is token i - 1."""

WORD_OPS = (Op.REPLACE, Op.APPEND)
VERB_FORMS = ("VB", "VBZ", "VBD", "VBN", "VBG")

KEEP = Tag(Op.KEEP)
DELETE = Tag(Op.DELETE)
SPLIT = Tag(Op.SPLIT, "HYPHEN")
SPLIT_WORDS = Tag(Op.SPLIT, "WORDS")
SPELL = Tag(Op.SPELL)
UNKNOWN = Tag(Op.UNKNOWN)
PADDING = Tag(Op.PADDING)
PLURAL = Tag(Op.NUMBER, "PLURAL")
SINGULAR = Tag(Op.NUMBER, "SINGULAR")
PAST = Tag(Op.INFLECT, "VBD")
PRESENT = Tag(Op.INFLECT, "VBZ")
MERGE_SPACE = Tag(Op.MERGE, "SPACE")
MERGE_HYPHEN = Tag(Op.MERGE, "HYPHEN")
MERGE_APOSTROPHE = Tag(Op.MERGE, "APOSTROPHE")
SWAP = Tag(Op.MERGE, "SWAP")
MERGES = (MERGE_SPACE, MERGE_HYPHEN, SWAP)
CASES = tuple(Tag(Op.CASE, case) for case in ("LOWER", "CAPITAL", "UPPER", "CAPITAL_1", "UPPER_-1"))
VERBS = tuple(Tag(Op.VERB, f"{old}_{new}") for old, new in permutations(VERB_FORMS, 2))
INFLECTIONS = tuple(Tag(Op.INFLECT, form) for form in (*VERB_FORMS, "JJ", "JJR", "JJS"))

UNCHANGED: Chain = (KEEP,)

WORDLESS = (KEEP, DELETE, *CASES, PLURAL, SINGULAR, *INFLECTIONS, SPELL, SPLIT, *MERGES)
"""The operations of every factorised head, besides REPLACE and APPEND."""

RESPACINGS = (SPLIT_WORDS, MERGE_APOSTROPHE)
"""Further operations, of a head that spells by context: "alot" to "a lot", and "it 's" to "its"."""

_FIXED = {str(tag): tag for tag in (*WORDLESS, *RESPACINGS, *VERBS, UNKNOWN, PADDING)}
