from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Indel, Levenshtein

from gector_d.scoring import load_scorer
from gector_d.scoring.maxmatch.lattice import build_lattice


@pytest.mark.parametrize(
    ("source", "gold", "hypothesis", "counts"),
    [
        ("a b c", ["1 2|R|x|0"], "a x c", (1, 0, 0)),
        ("a b c", ["1 2|R|x|0"], "a b c", (0, 0, 1)),
        ("a b c", ["1 2|R|x|0"], "a y c", (0, 1, 1)),
        ("a b c", ["1 2|R|x|0"], "a B c", (0, 1, 1)),
        ("a b c", ["1 2|R|x|0"], "", (0, 1, 1)),
        ("a b c", ["1 2|R|x||y|0"], "a y c", (1, 0, 0)),
        ("a b c", ["1 2|U|-NONE-|0"], "a c", (1, 0, 0)),
        ("a b c", ["1 2|U||0"], "a c", (1, 0, 0)),
        ("", ["0 0|M|x|0"], "x", (1, 0, 0)),
        # The same change is read as one edit or two, as the annotator wrote it.
        ("a b c", ["1 2|R|x b|0"], "a x b c", (1, 0, 0)),
        ("a b c", ["1 3|R|x y|0"], "a x y", (1, 0, 0)),
        ("a b c", ["1 2|R|x|0", "2 3|R|y|0"], "a x y", (2, 0, 0)),
        ("a b c", ["1 2|U||0", "2 2|M|x|0"], "a x c", (2, 0, 0)),
        ("a a b", ["0 1|U||0"], "a b", (1, 0, 0)),
        ("a a b", ["1 2|U||0"], "a b", (1, 0, 0)),
        # One edit spans two unchanged tokens at most.
        ("a b c d", [], "x b c y", (0, 1, 0)),
        ("a b c d e", [], "x b c d y", (0, 2, 0)),
        ("a b c d", ["0 4|R|x b c y|0"], "x b c y", (1, 0, 0)),
        ("a b c d e", ["0 5|R|x b c d y|0"], "x b c d y", (0, 2, 1)),
        # Each gold edit counts once, and one that changes nothing is never made.
        ("a b", ["1 1|M|x|0"], "a x x b", (1, 1, 0)),
        ("a b", ["1 1|M|x|0", "1 1|M|y|0"], "a x y b", (2, 0, 0)),
        ("a b c", ["0 1|Um|a|0"], "a b x", (0, 1, 1)),
        # The most favourable annotator is taken.
        ("a b c", ["1 2|R|x|0", "1 2|R|y|1"], "a y c", (1, 0, 0)),
        ("a b c", ["1 2|R|x|0", "-1 -1|noop|-NONE-|1"], "a b c", (0, 0, 0)),
        ("a b c", ["0 1|R|x|0", "1 2|R|x|0", "1 2|R|y|1"], "a b c", (0, 0, 1)),
    ],
)
def test_counts(write_m2, source, gold, hypothesis, counts):
    assert load_scorer("m2", write_m2([source, *gold])).score([hypothesis]).counts == counts


@pytest.mark.parametrize("repeats", [40, 400])
def test_repetitive_output(write_m2, repeats):
    gold = write_m2(["we run , and then we sat down .", "1 2|R|ran|0", "6 7|R|lay|0"])
    assert load_scorer("m2", gold).score(["we ran , " * repeats]).counts == (1, 1, 1)


@given(*[st.lists(st.sampled_from("abc"), max_size=6).map(tuple)] * 2)
def test_the_lattice_holds_the_nodes_of_all_cheapest_paths(source, hypothesis):
    lattice = build_lattice(source, hypothesis)
    assert set(lattice) == {
        (i, j)
        for i in range(len(source) + 1)
        for j in range(len(hypothesis) + 1)
        for cost in (Levenshtein.distance, Indel.distance)
        if cost(source[:i], hypothesis[:j]) + cost(source[i:], hypothesis[j:]) == cost(source, hypothesis)
    }
    assert all(before < after for before, after in pairwise(lattice))


@pytest.mark.parametrize(
    ("system", "counts"), [("gector-2024", (1218, 407, 1508)), ("t5-11b", (1638, 672, 1259))]
)
def test_official_counts_on_conll14(corpora, system, counts):
    scorer = load_scorer("m2", corpora / "en/test/conll14.m2")
    assert scorer.score(corpora / f"scoring/{system}.conll14.txt").counts == counts
