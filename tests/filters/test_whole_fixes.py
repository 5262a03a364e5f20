"""A fix is one edit, so that whatever drops it drops all of it."""

import random
from itertools import combinations

import pytest
from scripted import Played, Wild

from gector_d import Corrector, apply_edits
from gector_d.edits.kinds import Kind

CAPITAL, PLURAL = "$TRANSFORM_CASE_CAPITAL", "$TRANSFORM_AGREEMENT_PLURAL"


def changes(text, *rounds, **options):
    edits = Corrector(Played(*rounds), **options).correct(text).edits
    return [(edit.original, edit.replacement) for edit in edits]


@pytest.mark.parametrize(
    ("text", "rounds", "edit"),
    [
        ("Check the id, this id is new.", [{",": "$REPLACE_.", "this": CAPITAL}], (", this", ". This")),
        ("Check the id, this id is new.", [{",": "$REPLACE_."}, {"this": CAPITAL}], (", this", ". This")),
        ("He is play ball.", [{"is": "$DELETE", "play": "$INFLECT_VBZ"}], ("is play", "plays")),
        (
            "He will opens it.",
            [{"will": "$REPLACE_would", "opens": "$INFLECT_VB"}],
            ("will opens", "would open"),
        ),
        ("I like a lot dogs.", [{"lot": "$MERGE_SWAP"}], ("lot dogs", "dogs lot")),
        ("We go often home.", [{"We": "$APPEND_often", "often": "$DELETE"}], ("go often", "often go")),
        ("They lost theyre keys.", [{"they": "$REPLACE_their"}], ("theyre", "their")),
        ("They lost theyre keys.", [{"they": "$REPLACE_their", "re": "$DELETE"}], ("theyre", "their")),
        ("They lost theyre keys.", [{"they": "$REPLACE_their", "re": "$MERGE_SPACE"}], ("theyre", "their")),
        ("He dont go.", [{"nt": "$REPLACE_n't"}, {"do": "$INFLECT_VBZ"}], ("dont", "doesn't")),
        (
            "The thred pool is full.",
            [{"thred": "$REPLACE_three"}, {"pool": PLURAL}, {"is": "$REPLACE_are"}],
            ("thred pool is", "three pools are"),
        ),
        (
            "The dog in my yard is old.",
            [{"dog": PLURAL}, {"is": "$REPLACE_are"}],
            ("dog in my yard is", "dogs in my yard are"),
        ),
    ],
)
def test_changes_that_need_each_other_are_one_edit(text, rounds, edit):
    assert changes(text, *rounds) == [edit]
    for kind in Kind:
        assert changes(text, *rounds, disable=[kind]) in ([], [edit])


@pytest.mark.parametrize(
    ("text", "rounds", "edits"),
    [
        ("She have a egg.", [{"have": "$INFLECT_VBZ", "a": "$REPLACE_an"}], [("have", "has"), ("a", "an")]),
        ("She have a egg.", [{"a": "$REPLACE_an"}, {"have": "$INFLECT_VBZ"}], [("have", "has"), ("a", "an")]),
        (
            "I saw teh dgo.",
            [{"teh": "$REPLACE_the"}, {"dgo": "$REPLACE_dog"}],
            [("teh", "the"), ("dgo", "dog")],
        ),
        ("So he go.", [{"So": "$APPEND_,", "go": "$INFLECT_VBZ"}], [("", ","), ("go", "goes")]),
    ],
)
def test_independent_changes_stay_apart(text, rounds, edits):
    assert changes(text, *rounds) == edits


def test_a_later_change_that_the_model_already_leant_to_stands_alone():
    first = {"dog": PLURAL, "ticket": (PLURAL, 0.49)}
    assert changes("Two dog ate my ticket.", first, {"ticket": (PLURAL, 0.6)}) == [
        ("dog", "dogs"),
        ("ticket", "tickets"),
    ]


def test_a_fix_is_as_sure_as_its_least_sure_change():
    tags = {"will": ("$REPLACE_would", 0.95), "opens": ("$INFLECT_VB", 0.91)}
    assert changes("He will opens it.", tags, min_confidence=0.93) == []
    assert changes("He will opens it.", tags, min_confidence=0.9) == [("will opens", "would open")]


def test_a_guard_that_refuses_one_change_refuses_what_followed_from_it():
    assert changes("My 3 dog is old.", {"3": "$REPLACE_three"}, {"dog": PLURAL}) == []


@pytest.mark.parametrize(
    ("text", "syntax", "original", "replacement"),
    [
        ("> We check the id,\r\n> this id is new.", "text", ",\r\n> this", ".\r\n> This"),
        ("Check the **id**, *this* id is new.", "markdown", ", *this", ". *This"),
        ("Check the id,\n[this](u) id is new.", "markdown", ",\n[this", ".\n[This"),
    ],
)
def test_a_fix_is_one_edit_across_line_ends_and_markup(text, syntax, original, replacement):
    (edit,) = Corrector(Played({",": "$REPLACE_.", "this": CAPITAL})).correct(text, syntax=syntax).edits
    assert (edit.original, edit.replacement) == (original, replacement)


def test_any_subset_applies_and_none_splits_a_fix():
    words = "the dog go , we it is n't a very home to often".split()
    joined = 0
    for seed in range(150):
        chance = random.Random(seed)
        text = "We " + " ".join(chance.choices(words, k=12)).replace(" ,", ",") + "."

        def correct(seed=seed, text=text, **options):
            model = Wild(seed, [*words, "."])
            return Corrector(model, guards=False, thresholds={"rounds": 2}, **options).correct(text).edits

        edits = correct()
        joined += sum(" " in edit.tag for edit in edits)
        for size in range(len(edits) + 1):
            for subset in combinations(edits, size):
                expected = text
                for edit in reversed(subset):
                    assert expected[edit.start : edit.end] == edit.original
                    expected = expected[: edit.start] + edit.replacement + expected[edit.end :]
                assert apply_edits(text, subset) == expected
                assert "  " not in expected
        kind = chance.choice(list(Kind))
        assert correct(disable=[kind]) == [edit for edit in edits if edit.kind is not kind]
    assert joined > 100
