import random

import pytest

from gector_d.corpora.m2 import read_m2
from gector_d.errors import InputError
from gector_d.scoring.hypotheses import read_hypotheses, read_sentences

LINES = [f"x{n} w{n} 's a{n} b{n} x{n}c , x{n}d ." for n in range(30)]
SOURCES = read_sentences(LINES)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (LINES[:-1], ": has 29 lines, but there are 30 source sentences"),
        ([*LINES, "more"], ": has 31 lines"),
        ([*LINES[:20], *LINES[21:], ""], ":21: looks like source sentence 22; lines are shifted"),
        ([*LINES[:4], LINES[5], LINES[4], *LINES[6:]], ":5: looks like source sentence 6"),
        (random.Random(0).sample(LINES, len(LINES)), ":1: looks like source sentence"),
        ([line.replace(" ,", ",").replace(" .", ".") for line in LINES], ":1: not tokenised .* 'x0c,'"),
        ([line.replace(" 's", "'s") for line in LINES], ':1: not tokenised .* "w0\'s"'),
        ([line.replace("a", "a@@ ") for line in LINES], ":1: 'a@@' is a subword"),
        (["something else entirely ."] * 30, ":1: 30 of 30 lines have next to nothing in common"),
        ([""] * 30, ":1: 30 of 30 lines"),
    ],
)
def test_refusals(write, lines, message):
    with pytest.raises(InputError, match=r"output\.txt" + message):
        read_hypotheses(write("output.txt", *lines), SOURCES)


@pytest.mark.parametrize(
    "lines",
    [
        [*LINES, "", " "],
        [*LINES[:-1], ""],
        [line.upper() for line in LINES],
        [" ".join(reversed(line.split()[:5])) + " in quite other words ." for line in LINES[:15]]
        + LINES[15:],
        [LINES[9], LINES[9], *LINES[2:]],  # rewritten into a stock phrase
        ["we ran , " * 40] * 10 + LINES[10:],
        ["Dr. " + line for line in LINES],
    ],
)
def test_honest_output_is_taken(lines):
    assert read_hypotheses(lines, SOURCES) == read_sentences(lines[:30])


def test_untokenised_sources_take_untokenised_output():
    assert read_hypotheses(["She goes home."], [("She", "go", "hom.")]) == [("She", "goes", "home.")]


def test_without_the_check_only_the_length_counts():
    assert read_hypotheses(LINES[::-1], SOURCES, check=False) == SOURCES[::-1]
    with pytest.raises(InputError, match="has 1 lines"):
        read_hypotheses(LINES[:1], SOURCES, check=False)


@pytest.mark.parametrize("name", ["train/wi-A.m2", "train/fce.m2", "test/conll14.m2"])
def test_human_corrections_are_taken(corpora, name):
    corpus = list(read_m2(corpora / "en" / name))
    targets = [tuple(sentence.target(0)) for sentence in corpus]
    assert read_hypotheses(targets, [tuple(sentence.source) for sentence in corpus]) == targets
