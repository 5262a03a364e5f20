import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import tokens

from gector_d.corpora.pairs import read_pairs
from gector_d.edits.apply import apply_tags
from gector_d.edits.extract import extract_tags
from gector_d.edits.transforms import gector_name, native_name


def edits(source, target, name=native_name):
    chains = extract_tags(source.split(), target.split(), name)
    named = {position: " ".join(map(str, chain)) for position, chain in enumerate(chains)}
    return {position: names for position, names in named.items() if names != "$KEEP"}


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("It rains .", "It rains .", {}),
        ("It is is wet", "It is wet", {3: "$DELETE"}),
        ("is wet", "So it is wet", {0: "$APPEND_So $APPEND_it"}),
        ("I no know .", "I do not know .", {2: "$REPLACE_do $APPEND_not"}),
        ("in paris", "in Paris", {2: "$TRANSFORM_CASE_CAPITAL"}),
        ("the usa", "the USA", {2: "$TRANSFORM_CASE_UPPER"}),
        ("my Dog", "my dog", {2: "$TRANSFORM_CASE_LOWER"}),
        ("an iphone", "an iPhone", {2: "$TRANSFORM_CASE_CAPITAL_1"}),
        ("any body came", "anybody came", {1: "$MERGE_SPACE"}),
        ("a well known man", "a well-known man", {2: "$MERGE_HYPHEN"}),
        ("an ice-cream van", "an ice cream van", {2: "$TRANSFORM_SPLIT_HYPHEN"}),
        ("a car red .", "a red car .", {2: "$MERGE_SWAP"}),
        ("two city", "two cities", {2: "$TRANSFORM_AGREEMENT_PLURAL"}),
        ("one men", "one man", {2: "$TRANSFORM_AGREEMENT_SINGULAR"}),
        ("he go", "he goes", {2: "$INFLECT_VBZ"}),
        ("has went", "has gone", {2: "$INFLECT_VBN"}),
        ("more big than", "bigger than", {1: "$DELETE", 2: "$INFLECT_JJR"}),
        ("Becouse it rains", "Because it rains", {1: "$SPELL"}),
        ("I saw cat", "I saw the cats", {2: "$APPEND_the", 3: "$TRANSFORM_AGREEMENT_PLURAL"}),
        ("a b", "", {1: "$DELETE", 2: "$DELETE"}),
    ],
)
def test_each_kind_of_edit_gets_its_tag(source, target, expected):
    assert edits(source, target) == expected


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("go", "goes", "$TRANSFORM_VERB_VB_VBZ"),
        ("dog", "dogs", "$TRANSFORM_AGREEMENT_PLURAL"),
        ("city", "cities", "$REPLACE_cities"),  # GECToR would make "citys" of the plural tag
        ("becouse", "because", "$REPLACE_because"),
    ],
)
def test_gector_names_mean_the_same_to_gector(source, target, expected):
    assert edits(source, target, gector_name) == {1: expected}


@settings(max_examples=500)
@given(tokens, tokens, st.sampled_from([native_name, gector_name]))
def test_any_pair_round_trips(source, target, name):
    assert apply_tags(source, extract_tags(source, target, name)) == target


@given(st.lists(st.text(max_size=3), max_size=6), st.lists(st.text(max_size=3), max_size=6))
def test_tokens_with_spaces_round_trip(source, target):
    source, target = list(filter(None, source)), list(filter(None, target))
    assert apply_tags(source, extract_tags(source, target)) == target


def test_long_sentences_with_nothing_in_common_round_trip():
    source, target = [f"s{n}" for n in range(3000)], [f"t{n}" for n in range(2000)]
    assert apply_tags(source, extract_tags(source, target)) == target


@pytest.mark.parametrize("name", [native_name, gector_name])
def test_every_wi_and_fce_pair_round_trips(corpora, name):
    pairs = [pair for path in (corpora / "en/train").glob("*.m2") for pair in read_pairs(path)]
    assert len(pairs) > 60_000
    assert [
        p for p in pairs if apply_tags(p.source, extract_tags(p.source, p.target, name)) != p.target
    ] == []
