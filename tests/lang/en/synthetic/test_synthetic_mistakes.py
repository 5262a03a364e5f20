"""A mistake seen in one pair can be made in another sentence, and only real errors are let through."""

from random import Random

import pytest

from gector_d.lang.en.synthetic.guards import is_error
from gector_d.lang.en.synthetic.learn.observe import (
    Difference,
    describe,
    describe_run_on,
    differences,
    joined,
)
from gector_d.lang.en.synthetic.mistakes import Kind, Mistake, make
from gector_d.lang.en.synthetic.mix import literal_tags
from gector_d.lang.en.synthetic.spelling import Misspeller
from gector_d.lang.en.synthetic.words import NAME, NUMBER, classes


def difference(correct, wrong):
    return Difference(0, tuple(correct.split()), tuple(wrong.split()))


def made(mistake, sentence, start=0):
    tokens = sentence.split()
    result = make(mistake, tokens, start, Misspeller([]), Random(0))
    return result and " ".join([*tokens[:start], *result[1], *tokens[result[0] :]])


@pytest.mark.parametrize(
    ("correct", "wrong", "sentence", "expected"),
    [
        ("writes", "write", "carries it", "carry it"),
        ("cities", "city", "women too", "woman too"),
        ("to go", "going", "to swim here", "swimming here"),
        ("English", "english", "Spanish food", "spanish food"),
        ("music", "Music", "history books", "History books"),
        ("football", "foot ball", "bedroom door", None),
        ("football", "foot ball", "homework is", "home work is"),
        ("big dog", "dog big", "big cat", "cat big"),
        ("a lot", "alot", "a lot of", "alot of"),
        ("the", "", "the end", "end"),
        ("", "to", "go", "to go"),
        ("to go", "going", "to London", None),
        ("to go", "going", "to", None),
        ("the", "", "an end", None),
    ],
)
def test_a_mistake_carries_over_to_words_of_its_class(correct, wrong, sentence, expected):
    assert made(describe(difference(correct, wrong)), sentence) == expected


@pytest.mark.parametrize(("correct", "wrong"), [("quickly", ""), ("", "people"), ("a b c d", "e")])
def test_rewordings_are_not_mistakes(correct, wrong):
    assert describe(difference(correct, wrong)) is None


def test_a_name_that_is_also_a_word_keeps_its_capital():
    assert made(Mistake(Kind.LOWER), "in Hyde Park", 2) is None


@pytest.mark.parametrize(
    ("correct", "wrong", "expected"),
    [
        (". It", ", it", Mistake(Kind.LOWER, wrong=(",",))),
        (". It", "it", Mistake(Kind.LOWER)),
        (".", ",", Mistake(Kind.PHRASE, wrong=(",",))),
        (". It", "and", None),
        (";", ",", None),
    ],
)
def test_run_ons(correct, wrong, expected):
    assert describe_run_on(difference(correct, wrong)) == expected


def test_touching_differences_are_grouped_and_placed_in_the_target():
    source, target = "He go school and he can to read".split(), "He goes to school and he can read .".split()
    assert list(map(joined, differences(source, literal_tags(source, target)))) == [
        Difference(1, ("goes", "to"), ("go",)),
        Difference(7, (), ("to",)),
        Difference(8, (".",), ()),
    ]


def test_word_classes():
    assert classes("The children ate 3 apples in Paris .".split()) == [
        *("the", "NNS", "VBD", NUMBER, "NNS", "in", NAME, ".")
    ]
    assert classes(["Tom", "ran"])[0] == NAME
    assert classes(["Children", "ran"])[0] == "NNS"


@pytest.mark.parametrize(
    ("before", "correct", "after", "wrong", "expected"),
    [
        ("He", "has", "a dog", "have", True),
        ("It is", "not", "far", "no", True),
        ("It is", "not", "far", "", False),
        ("It is", "", "far", "not", False),
        ("I want", "anything", "", "nothing", False),
        ("I have", "two", "dogs", "three", False),
        ("I have", "12", "dogs", "", False),
        ("I have", "one", "dog", "a", False),
        ("The", "colour", "fades", "color", False),
        ("We", "realize", "it", "realise", False),
        ("I met", "Maria", "", "Mariah", False),
        ("I saw", "his", "dog", "her", False),
        ("It is", "very", "far", "", False),
        ("They", "walked", "home", "walk", False),
        ("They", "walked", "home yesterday", "walk", True),
        ("They", "want", "to go", "wanted", False),
        ("They want to", "go", "", "went", True),
        ("", ".", "", "", False),
    ],
)
def test_only_real_errors_pass(before, correct, after, wrong, expected):
    start = len(before.split())
    tokens = f"{before} {correct} {after}".split()
    assert is_error(tokens, start, start + len(correct.split()), tuple(wrong.split())) is expected
