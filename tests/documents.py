"""What the tests of the syntaxes share."""

import random

from scripted import Scripted, Wild

from gector_d import Corrector
from gector_d.edits.edit import apply_edits
from gector_d.formats.ignores import IgnoreComments
from gector_d.formats.syntaxes import SYNTAXES

NEW_WORDS = [
    *"the The a x i amp n't 's , , . . : ; ! ? \" ' ( ) - -- 1 1. 2) é “".split(),
    *'* _ ` ~ # > < [ ] | \\ & % $ { } @ ^ :: """ <b> &amp;'.split(),
]


def corrected(text, syntax, script=None, guards=False):
    corrector = Corrector(Scripted(script or {"go": "$INFLECT_VBZ"}), guards=guards, thresholds={"rounds": 1})
    return corrector.correct(text, syntax=syntax).text


def read(text, syntax):
    """The lines that the model is given."""
    return [
        " ".join(line.split()) for line in SYNTAXES[syntax].read(text, IgnoreComments({})).text.splitlines()
    ]


def assert_only_prose_is_edited(expected, syntax):
    """Each "goes" is prose, and was "go" in the source. Each "go" is not."""
    windows = "\ufeff" + expected.replace("\n", "\r\n")
    for each in (expected, windows, expected.replace("\n", "\r")):
        assert corrected(each.replace("goes", "go"), syntax) == each


def assert_structure_is_kept(texts, syntax, skeleton, rounds=20):
    """`skeleton` gives all but the prose of a text, whatever is predicted and whichever edits are made."""
    count = 0
    for seed, text in enumerate(texts * rounds):
        corrector = Corrector(Wild(seed, NEW_WORDS), guards=False, thresholds={"rounds": 2})
        edits = corrector.correct(text, syntax=syntax).edits
        chance, expected = random.Random(seed), skeleton(text)
        for share in (1, 0.5) if edits else ():
            edited = apply_edits(text, [edit for edit in edits if chance.random() < share])
            assert skeleton(edited) == expected, (text, edited)
        count += len(edits)
    assert count > len(texts) * rounds / 4
