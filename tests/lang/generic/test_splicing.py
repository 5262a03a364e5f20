import pytest

from gector_d.edits.changes import Change
from gector_d.edits.edit import apply_edits
from gector_d.edits.extract import extract_tags, first_tag
from gector_d.edits.tags import DELETE, KEEP, Op, Tag
from gector_d.lang.en.language import ENGLISH
from gector_d.lang.en.sentences import sentences
from gector_d.lang.generic.typography import Typography
from gector_d.models.tagger.draft import Choice, Draft


def edits_towards(text, target):
    """The edits of a model that knows the tokens of the right answer."""
    (sentence,) = sentences(text)
    draft = Draft(sentence.tokens)
    while list(draft.tokens) != target.split():
        chains = extract_tags(draft.tokens, target.split(), lambda _, word, __: Tag(Op.REPLACE, word))
        tags = enumerate(map(first_tag, chains))
        assert draft.advance([Choice(position, tag, 0.9) for position, tag in tags if tag != KEEP])
    return ENGLISH.splice(sentence, draft.changes(), Typography.of(text))


WORDS = [
    ("go school", "go to school", "go to school"),
    ("cat sat.", "The cat sat down .", "The cat sat down."),
    ("The the cat sat it.", "the cat sat .", "the cat sat."),
    (
        "(see page) “cat sat”",
        '( please see page two ) " the cat sat down "',
        "(please see page two) “the cat sat down”",
    ),
    ("(the see it) “a cat it”", '( see ) " cat "', "(see) “cat”"),
    ("a\tgo  home\xa0now", "a goes home then", "a\tgoes  home\xa0then"),
    ("a\tb", "a x b", "a\tx b"),
    ("a x\tb", "a b", "a\tb"),
    ("Hello wrld !", "Hello world !", "Hello world !"),
    ("red,gren", "red , green", "red,green"),
    ("cost $5", "cost about $ 5", "cost about $5"),
    ("only I can", "I only can", "I only can"),
    ("every one", "everyone", "everyone"),
    ("  gone\n", "", "  \n"),
]
MARKS = [
    ("Well\tyes", "Well , yes .", "Well,\tyes."),
    ("a, b", "a b", "a b"),
    ("a,b", "a b", "a b"),
    ("a, b", "a and b", "a and b"),
    ("a and b", "a , b", "a, b"),
    ("a, b", "a - b", "a - b"),
    ("a - b", "a ; b", "a; b"),
    ("well known", "well - known", "well-known"),
    ("well-known", "well known", "well known"),
    ("well‑know—yes", "well - known - yes", "well‑known—yes"),
    ("see page two now", "see ( page two ) now", "see (page two) now"),
    ("He said stop.", 'He said , " stop . "', 'He said, "stop."'),
    ("He’s “in” or out now", 'He \'s " in " or " out " now', "He’s “in” or “out” now"),
    ("now, he said", 'now , " he said', 'now," he said'),
    ("“Go”, he said", '" Go , " he said', "“Go,” he said"),
    ("boys hats and girls hats", "boys ' hats and girls ' hats", "boys' hats and girls' hats"),
    ("It’s good now", "It 's ' good ' now", "It’s ‘good’ now"),
]
CONTRACTIONS = [
    ("She don’t", "She does n't", "She doesn’t"),
    ("I can't", "I could n't", "I couldn't"),
    ("I don't", "I can n't", "I can't"),
    ("Don't", "Will n't", "Won't"),
    ("I don't", "I wo n't", "I won't"),
    ("I don't", "I am n't", "I am not"),
    ("I can't go", "I ca go", "I can go"),
    ("Won't go", "Wo not go", "Will not go"),
    ("I can't", "I ca not", "I cannot"),
    ("I can't go", "I ca really n't go", "I can really not go"),
    ("I don't go", "I n't go", "I not go"),
    ("I may go", "I ca go", "I can go"),
    ("I cannot", "I could not", "I could not"),
    ("I cannot", "I can n't", "I can't"),
    ("I cannot", "I cannot", "I cannot"),
    ("I can not", "I cannot", "I cannot"),
    ("I could not", "I can not", "I can not"),
    ("“I” do not", '" I " do n\'t', "“I” don’t"),
    ("I DO NOT", "I DO n't", "I DON'T"),
    ("I dont", "I do n't", "I don't"),
    ("he dont", "he does nt", "he doesn't"),
    ("I cant", "I ca n't", "I can't"),
    ("im here", "I m here", "I'm here"),
    ("im here", "i ' m here", "i'm here"),
    ("im here", "I am here", "I am here"),
    ("I'm here", "I also 'm here", "I also am here"),
    ("It's here", "'s here", "is here"),
    ("It's here", "It here", "It here"),
    ("It's here", "It was here", "It was here"),
    ("Ann book", "Ann 's book", "Ann's book"),
    ("gonna go", "going na go", "going to go"),
    ("I shouldn't've", "I could n't 've", "I couldn't've"),
]


@pytest.mark.parametrize(("text", "target", "expected"), WORDS + MARKS + CONTRACTIONS)
def test_changes_are_typed_as_a_writer_would(text, target, expected):
    assert apply_edits(text, edits_towards(text, target)) == expected


@pytest.mark.parametrize(
    ("text", "target", "alone"),
    [
        ("She have cat", "He has cat", ["He have cat", "She has cat"]),
        ("He dont go", "He does n't go", ["He doesn't go"]),
        ("a b c d", "a d", ["a c d", "a b d"]),
        ("Well he go", "Well , he goes .", ["Well, he go", "Well he goes", "Well he go."]),
    ],
)
def test_each_edit_stands_alone(text, target, alone):
    assert [apply_edits(text, [edit]) for edit in edits_towards(text, target)] == alone


def test_an_edit_covers_whole_written_words():
    (edit,) = edits_towards("She don’t know", "She does n't know")
    assert (edit.original, edit.replacement) == ("don’t", "doesn’t")


def test_a_joint_edit_names_every_tag_and_the_lowest_confidence():
    (sentence,) = sentences("a b")
    changes = [Change(0, 1, (), (DELETE,), 0.9), Change(1, 2, (), (DELETE,), 0.6)]
    (edit,) = ENGLISH.splice(sentence, changes, Typography())
    assert (edit.original, edit.tag, edit.confidence) == ("a b", "$DELETE $DELETE", 0.6)
