"""Each edit says what kind it is, and explains itself."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gector_d.edits.edit import Edit
from gector_d.edits.kinds import Kind

PLURAL = "$TRANSFORM_AGREEMENT_PLURAL"
SINGULAR = "$TRANSFORM_AGREEMENT_SINGULAR"


def edit(original, replacement, tag="$REPLACE_"):
    return Edit(0, len(original), original, replacement, tag, 0.9)


@pytest.mark.parametrize(
    ("original", "replacement", "kind", "explanation"),
    [
        ("", ",", "punctuation", "Add a comma"),
        (" ,", "", "punctuation", "Remove the comma"),
        (", we", ". We", "punctuation", "Use a full stop here"),
        ("", "”", "punctuation", "Add a quotation mark"),
        ("", " ", "punctuation", "Change the spacing"),
        ("", "the ", "missing-word", 'Add the article "the"'),
        ("Car", "The car", "missing-word", 'Add the article "the"'),
        ("", "of ", "missing-word", 'Add the preposition "of"'),
        ("", "to ", "missing-word", 'Add "to"'),
        ("The rich", "Rich", "extra-word", 'Remove the article "the"'),
        ("more ", "", "extra-word", 'Remove "more"'),
        ("a", "an", "wrong-word", 'Use "an" before a vowel sound'),
        ("the", "a", "wrong-word", 'Use the article "a" here'),
        ("on", "in", "wrong-word", 'Use the preposition "in" here'),
        ("then", "than", "wrong-word", 'Use "than" here'),
        ("will", "would", "wrong-word", 'Use "would" here'),
        ("swimming", "to swim", "wrong-word", 'Use "to swim" here'),
        (",", " and", "wrong-word", 'Use "and" here'),
        ("is", "are", "word-form", "Make the verb agree with its subject"),
        ("don’t", "doesn’t", "word-form", "Make the verb agree with its subject"),
        ("explain", "explains", "word-form", "Make the verb agree with its subject"),
        ("is", "was", "word-form", "Use the past tense here"),
        ("go", "went", "word-form", "Use the past tense here"),
        ("ate", "eaten", "word-form", "Use the past participle here"),
        ("open", "opened", "word-form", "Use the past form of the verb"),
        ("swim", "swimming", "word-form", 'Use the "-ing" form here'),
        ("went", "go", "word-form", "Use the plain form of the verb"),
        ("low", "lower", "word-form", "Use the comparative here"),
        ("child", "children", "word-form", "Use the plural here"),
        ("Friend", "Friends", "word-form", "Use the plural here"),
        ("company", "companies.", "word-form", "Use the plural, and add a full stop"),
        ("these", "this", "word-form", "Use the singular here"),
        ("becouse", "because", "spelling", "Check the spelling"),
        ("its", "it’s", "spelling", "Add an apostrophe"),
        ("it's", "its", "spelling", "Remove the apostrophe"),
        ("every one", "everyone", "spelling", "Write this as one word"),
        ("alot", "a lot", "spelling", "Write this as separate words"),
        ("well known", "well-known", "spelling", "Join these words with a hyphen"),
        ("never have", "have\nnever", "word-order", "Change the word order"),
        ("i", "I", "case", "Use a capital letter here"),
        ("Dog", "dog", "case", "Use lower case here"),
        ("tv", "TV", "case", "Write this in capitals"),
        ("", "的", "missing-word", 'Add "的"'),
        ("了", "", "extra-word", 'Remove "了"'),
        ("在", "再", "wrong-word", 'Use "再" here'),
        ("学习认真", "认真学习", "word-order", "Change the word order"),
        ("，", "。", "punctuation", "Use a full stop here"),
    ],
)
def test_an_edit_is_explained_by_its_effect(original, replacement, kind, explanation):
    made = edit(original, replacement)
    assert (made.kind, made.explanation) == (kind, explanation)


@pytest.mark.parametrize(
    ("original", "replacement", "tag", "explanation"),
    [
        ("work", "works", "$INFLECT_VBZ", "Make the verb agree with its subject"),
        ("work", "works", PLURAL, 'Use the "-s" form here'),
        ("work", "works", "$REPLACE_works", 'Use the "-s" form here'),
        ("works", "work", SINGULAR, 'Use the form without "-s" here'),
        ("works", "work", "$INFLECT_VB", "Use the plain form of the verb"),
    ],
)
def test_a_word_that_may_be_a_verb_is_not_called_a_plural(original, replacement, tag, explanation):
    assert edit(original, replacement, tag).explanation == explanation


TEXTS = st.lists(st.sampled_from([*"a An go goes 的 é \u0301 _ 😀 ' ’ - , . ... 1".split(), " ", "\n"])).map(
    "".join
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_any_edit_has_a_kind_and_one_line(original, replacement):
    made = edit(original, replacement)
    assert made.kind in set(Kind)
    assert made.explanation[0].isupper()
    assert "\n" not in made.explanation
