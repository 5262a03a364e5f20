"""Kinds of harm that a trained model does to raw text, replayed with scripted tags."""

import pytest
from scripted import Scripted

from gector_d import Corrector

CAPITAL, LOWER = "$TRANSFORM_CASE_CAPITAL", "$TRANSFORM_CASE_LOWER"


def corrected(text, script, **options):
    return Corrector(Scripted(script), thresholds={"rounds": 1}, **options).correct(text).text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I think its going to rain.", "I think its going to rain."),
        ("“Its a good idea.”", "“Its a good idea.”"),
        ("I know its cold.", "I know its cold."),
        ("I know its is cold.", "I know it is cold."),
        ("I know its works.", "I know it works."),
        ("I like its.", "I like it."),
        ("Is its cold?", "Is it cold?"),
    ],
)
def test_its_keeps_its_verb(text, expected):
    assert corrected(text, {"its": "$REPLACE_it", "Its": "$REPLACE_It"}) == expected


@pytest.mark.parametrize(
    ("text", "half", "rest", "expected"),
    [
        ("It rained, we left.", {"we": CAPITAL}, {",": "$REPLACE_."}, "It rained. We left."),
        ("It rained, we left.", {",": "$REPLACE_."}, {"we": CAPITAL}, "It rained. We left."),
        ("It rained we left.", {"rained": "$APPEND_."}, {"we": CAPITAL}, "It rained. We left."),
        ("Raises an error.", {"Raises": LOWER}, {"": "$APPEND_It"}, "It raises an error."),
        ("I ask the questionit is.", {"questionit": "$REPLACE_question"}, None, None),
        ("I read thebook.", {"thebook": "$REPLACE_the"}, None, None),
        ("I like it alot.", {"alot": "$REPLACE_a"}, None, None),
        ("Particularly, we use it.", {"Particularly": "$REPLACE_In"}, None, None),
    ],
)
def test_half_a_fix_is_dropped(text, half, rest, expected):
    assert corrected(text, half) == text
    if rest:
        assert corrected(text, half | rest) == expected


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("la universidad es muy grande y tiene muchos estudiantes", {"la": CAPITAL, "grande": "$APPEND_,"}),
        ("je pense que le message est important", {"message": "$INFLECT_VBG", "important": "$APPEND_."}),
        ("Die Information ist also nicht so wichtig wie man denkt.", {"man": "$REPLACE_men"}),
        ("while i < n and not done:", {"i": CAPITAL}),
        ("if a is None: return b", {"if": CAPITAL, "return": "$INFLECT_VBZ"}),
        ("It returns None or False here.", {"None": LOWER, "False": LOWER}),
        ("Note that setuptools has a flag.", {"has": "$REPLACE_have"}),
        ("kubectl is a tool.", {"kubectl": CAPITAL}),
        ("We went by them selves.", {"them": "$REPLACE_themselves"}),
        ("I asked where is the train.", {"is": "$DELETE"}),
        ("You must restart it.", {"must": "$DELETE"}),
        ("Mark it as autouse here.", {"autouse": "$REPLACE_autos"}),
        ("It is requeued at once.", {"requeued": "$REPLACE_requested"}),
        ("It fails in typeck now.", {"typeck": "$REPLACE_type"}),
        ("greeting = the first word", {"greeting": "$REPLACE_greetings"}),
        ("Contact us", {"us": "$APPEND_."}),
    ],
)
def test_refused(text, script):
    assert corrected(text, script) == text
    assert corrected(text, script, guards=False) != text


@pytest.mark.parametrize(
    ("text", "script", "expected"),
    [
        ("The Rio de la Plata are wide.", {"are": "$REPLACE_is"}, "The Rio de la Plata is wide."),
        ("if x < 3, it stop.", {"stop": "$INFLECT_VBZ"}, "if x < 3, it stops."),
        ("The repos has a flag.", {"has": "$REPLACE_have"}, "The repos have a flag."),
        ("the dog barks at me", {"the": CAPITAL, "me": "$APPEND_."}, "The dog barks at me."),
        ("I read the Times in may.", {"the": CAPITAL, "may": CAPITAL}, "I read The Times in May."),
        ("We recommand it.", {"recommand": "$REPLACE_recommend"}, "We recommend it."),
        (
            "We stood infront of it.",
            {"infront": "$REPLACE_front", "stood": "$APPEND_in"},
            "We stood in front of it.",
        ),
        ("It has `x` method.", {"has": "$APPEND_the"}, "It has the `x` method."),
        ("SHE IS TEACHER.", {"IS": "$APPEND_a"}, "SHE IS A TEACHER."),
        ("NASA API", {"NASA": "$APPEND_'s"}, "NASA's API"),
    ],
)
def test_allowed(text, script, expected):
    assert corrected(text, script) == expected


@pytest.mark.parametrize("gap", ["\t", "    "])
def test_cells_are_not_joined_into_a_sentence(gap):
    script = {"ann": CAPITAL, "30": "$APPEND_,", "enginer": "$REPLACE_engineer", "London": "$APPEND_."}
    row = gap.join(["ann", "30", "is an enginer", "London"])
    assert corrected(row, script) == row.replace("enginer", "engineer")
