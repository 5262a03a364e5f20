"""Each edit says what kind it is, and explains itself."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scripted import Played

from gector_d import Corrector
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
        (
            ", we",
            ". We",
            "punctuation",
            "These are two sentences, so they need a full stop between them, not a comma",
        ),
        ("", "”", "punctuation", "Add a quotation mark"),
        ("", " ", "punctuation", "Change the spacing or the order of the marks"),
        ("", "the ", "missing-word", 'Add "the"'),
        ("Car", "The car", "missing-word", 'Add "the"'),
        ("", "of ", "missing-word", 'Add "of"'),
        ("", "to ", "missing-word", 'Add "to"'),
        ("The rich", "Rich", "extra-word", "No article is needed here"),
        ("more ", "", "extra-word", 'Remove "more"'),
        ("a", "an", "wrong-word", '"An" goes before a vowel sound'),
        ("the", "a", "wrong-word", 'Use "a" here'),
        ("on", "in", "wrong-word", 'Use "in" here'),
        ("then", "than", "wrong-word", '"Than" makes a comparison'),
        ("will", "would", "wrong-word", 'Use "would" here'),
        ("swimming", "to swim", "word-form", 'Use "to swim" here'),
        (",", " and", "wrong-word", 'Use "and" here'),
        ("is", "are", "word-form", "A verb must agree with its subject"),
        ("don’t", "doesn’t", "word-form", "A verb must agree with its subject"),
        ("explain", "explains", "word-form", "A verb must agree with its subject"),
        ("is", "was", "word-form", "Use the past tense here"),
        ("go", "went", "word-form", "Use the past tense here"),
        ("ate", "eaten", "word-form", "Use the past participle here"),
        ("open", "opened", "word-form", "Use the past form of the verb"),
        ("swim", "swimming", "word-form", 'Use the "-ing" form here'),
        ("went", "go", "word-form", 'Use "go" here'),
        ("low", "lower", "word-form", "Use the comparative here"),
        ("child", "children", "word-form", "Use the plural here"),
        ("Friend", "Friends", "word-form", "Use the plural here"),
        ("company", "companies.", "word-form", "Use the plural here"),
        ("these", "this", "word-form", '"This" goes with a singular noun'),
        ("becouse", "because", "spelling", 'The spelling is "because"'),
        ("its", "it’s", "spelling", '"It\'s" is short for "it is" or "it has"'),
        ("it's", "its", "spelling", '"Its" means "belonging to it"'),
        ("every one", "everyone", "spelling", '"everyone" is one word'),
        ("alot", "a lot", "spelling", '"a lot" is written as separate words'),
        ("well known", "well-known", "spelling", 'Write this as "well-known"'),
        ("never have", "have\nnever", "word-order", "Change the word order"),
        ("i", "I", "case", 'The pronoun "I" is always a capital'),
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
        ("work", "works", "$INFLECT_VBZ", "A verb must agree with its subject"),
        ("work", "works", PLURAL, 'Use "works" here'),
        ("work", "works", "$REPLACE_works", 'Use "works" here'),
        ("works", "work", SINGULAR, 'Use "work" here'),
        ("works", "work", "$INFLECT_VB", "A verb must agree with its subject"),
    ],
)
def test_a_word_that_may_be_a_verb_is_not_called_a_plural(original, replacement, tag, explanation):
    assert edit(original, replacement, tag).explanation == explanation


@pytest.mark.parametrize(
    ("text", "tags", "explanation"),
    [
        ("She often go.", {"go": "$INFLECT_VBZ"}, '"She" is singular, so the verb takes -s'),
        ("The dogs is old.", {"is": "$REPLACE_are"}, '"dogs" is plural, so it takes "are"'),
        ("The price of eggs are high.", {"are": "$REPLACE_is"}, "A verb must agree with its subject"),
        ("We can goes.", {"goes": "$INFLECT_VB"}, 'After "can", a verb takes its plain form'),
        ("I got two big ticket.", {"ticket": PLURAL}, 'After "two", a noun is plural'),
        ("It takes a hour.", {"a": "$REPLACE_an"}, '"hour" begins with a vowel sound, so it takes "an"'),
        ("The the cat sat.", {"the": "$DELETE"}, '"the" is written twice'),
        (
            "He will opens it.",
            {"will": "$REPLACE_would", "opens": "$INFLECT_VB"},
            'After "would", a verb takes its plain form',
        ),
    ],
)
def test_the_sentence_shows_the_rule(text, tags, explanation):
    assert [each.explanation for each in Corrector(Played(tags)).correct(text).edits] == [explanation]


TEXTS = st.lists(st.sampled_from([*"a An go goes 的 é \u0301 _ 😀 ' ’ - , . ... 1".split(), " ", "\n"])).map(
    "".join
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_any_edit_has_a_kind_and_one_line(original, replacement):
    made = edit(original, replacement)
    assert made.kind in set(Kind)
    assert made.explanation[0].isupper() or made.explanation[0] == '"'
    assert "\n" not in made.explanation
