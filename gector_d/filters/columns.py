"""A row of a plain-text table reads as one sentence to the model, which would join its cells up."""

from collections.abc import Sequence

from gector_d.edits.changes import Change
from gector_d.lang.generic.spacing import is_word
from gector_d.lang.sentence import Sentence


def within_cells(sentence: Sentence, changes: Sequence[Change]) -> Sequence[Change]:
    """`changes`, or in a row of three or more cells, only those that put one word for another."""
    gaps = map(sentence.gap, range(len(sentence.tokens)))
    if sum("\t" in gap or "   " in gap for gap in gaps) < 2:
        return changes
    return [change for change in changes if _replaces_word(sentence, change)]


def _replaces_word(sentence: Sentence, change: Change) -> bool:
    if not change.end - change.start == len(change.tokens) == 1:
        return False
    old, new = sentence.tokens[change.start], change.tokens[0]
    return is_word(old) and is_word(new) and old.lower() != new.lower()
