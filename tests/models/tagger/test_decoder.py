import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scripted import Played, Scripted
from strategies import token, tokens

from gector_d.edits.kinds import Kind
from gector_d.edits.tags import PAST, WORDLESS
from gector_d.edits.transforms import transform
from gector_d.lang.en.language import ENGLISH
from gector_d.models.tagger.decoder import Decoder, choose
from gector_d.models.tagger.predictor import Guess, Prediction
from gector_d.models.thresholds import Thresholds


def decode(sentence, script, probability=0.9, **thresholds):
    (draft,) = Decoder(Scripted(script, probability), Thresholds(**thresholds), ENGLISH).decode(
        [sentence.split()]
    )
    return draft


def test_later_rounds_build_on_earlier_ones():
    draft = decode("he goed", {"goed": "$REPLACE_go", "go": "$INFLECT_VBD"})
    (change,) = draft.changes()
    assert change[:3] == (1, 2, ("went",))
    assert list(map(str, change.tags)) == ["$REPLACE_go", "$INFLECT_VBD"]


def test_two_fixes_that_undo_each_other_leave_the_sentence_as_it_was():
    for rounds in (2, 3, 4, 5):
        draft = decode("a", {"a": "$REPLACE_b", "b": "$REPLACE_a"}, rounds=rounds)
        assert (draft.tokens, draft.changes()) == (("a",), [])


@pytest.mark.parametrize(
    ("sentence", "left", "right", "expected"),
    [
        ("it can opened", ("$APPEND_be", 0.86), ("$INFLECT_VB", 0.77), "it can be opened"),
        ("it can opened", ("$APPEND_be", 0.77), ("$INFLECT_VB", 0.86), "it can open"),
        ("now he going", ("$APPEND_is", 0.9), ("$INFLECT_VBZ", 0.6), "now he is going"),
        ("now she gone", ("$APPEND_has", 0.9), ("$INFLECT_VBD", 0.6), "now she has gone"),
        ("my dog bark", ("$TRANSFORM_AGREEMENT_PLURAL", 0.6), ("$INFLECT_VBZ", 0.9), "my dog barks"),
        # These need each other.
        ("it can open", ("$APPEND_be", 0.9), ("$INFLECT_VBN", 0.6), "it can be opened"),
        ("my dog barks", ("$TRANSFORM_AGREEMENT_PLURAL", 0.6), ("$INFLECT_VB", 0.9), "my dogs bark"),
        # GECToR's own tags are applied as it applies them.
        ("it can opened", ("$APPEND_be", 0.86), ("$TRANSFORM_VERB_VBN_VB", 0.77), "it can be open"),
    ],
)
def test_of_two_tags_that_mend_one_error_only_the_likelier_is_made(sentence, left, right, expected):
    words = sentence.split()
    (draft,) = Decoder(Played({words[1]: left, words[2]: right}), Thresholds(), ENGLISH).decode([words])
    assert " ".join(draft.tokens) == expected


def test_a_merge_is_one_change():
    assert [change[:3] for change in decode("x any body y", {"any": "$MERGE_SPACE"}).changes()] == [
        (1, 3, ("anybody",))
    ]


@pytest.mark.parametrize(
    ("thresholds", "changed"),
    [
        ({}, True),
        ({"keep_bias": 0.25}, False),
        ({"keep_bias": 0.25, "delete_bias": 0.1}, True),
        ({"min_tag_probability": 0.7}, False),
        ({"min_tag_probability": 0.7, "by_kind": {Kind.PUNCTUATION: 0.5}}, True),
        ({"by_kind": {Kind.EXTRA_WORD: 0.9}}, True),
        ({"min_error_probability": 0.7}, False),
    ],
)
def test_thresholds(thresholds, changed):
    assert bool(decode("a , b", {",": "$DELETE"}, 0.6, **thresholds).changes()) is changed


def test_repeated_and_finished_sentences_are_not_read_again():
    predictor = Scripted({"go": "$INFLECT_VBZ"})
    Decoder(predictor, Thresholds(), ENGLISH).decode([["go"], ["fine"], [], ["go"]])
    assert predictor.asked == [("go",), ("fine",), ("goes",)]


@settings(max_examples=500)
@given(tokens, st.data())
def test_the_changes_always_give_the_result(sentence, data):
    names = st.sampled_from(WORDLESS[1:]).map(str) | st.builds(
        str.__add__, st.sampled_from(["$APPEND_", "$REPLACE_"]), token
    )
    script = data.draw(st.dictionaries(st.sampled_from(["", *sentence]) | token, names))
    (draft,) = Decoder(Scripted(script), Thresholds(), ENGLISH).decode([sentence])
    result, done = [], 0
    for change in draft.changes():
        assert done <= change.start <= change.end
        result += [*sentence[done : change.start], *change.tokens]
        done = change.end
    assert (*result, *sentence[done:]) == draft.tokens


@pytest.mark.parametrize(
    ("sentence", "present", "keep_tense", "expected"),
    [
        ("he walk home", 0.2, True, "walks"),
        ("he walk home", 0.2, False, "walked"),
        ("we walk home", 0.01, True, "walked"),
        ("he walk and sang", 0.2, True, "walked"),
        ("he walk in 1990", 0.2, True, "walked"),
        ("he walk there yesterday", 0.2, True, "walked"),
    ],
)
def test_a_verb_stays_in_the_present_unless_something_shows_the_past(sentence, present, keep_tense, expected):
    prediction = Prediction(1.0, [Guess(2, 0.1, 0.0, PAST, 0.7, present)])
    (choice,) = choose(sentence.split(), prediction, Thresholds(keep_tense=keep_tense), ENGLISH)
    assert transform("walk", choice.tag) == expected
