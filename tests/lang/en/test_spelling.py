import pytest

from gector_d.edits.apply import apply_tags
from gector_d.edits.tags import KEEP
from gector_d.lang.en.spelling import near_words
from gector_d.models.tagger.vocabulary import Vocabulary

BY_CONTEXT = Vocabulary.of_words(["in", "on", "form"])


@pytest.mark.parametrize(
    ("source", "target", "tags"),
    [
        ("This isthe end", "This is the end", ["$TRANSFORM_SPLIT_WORDS"]),
        ("when theyre ready", "when they 're ready", ["$TRANSFORM_SPLIT_WORDS"]),
        ("Its here", "It 's here", ["$TRANSFORM_SPLIT_WORDS"]),
        ("it dosnt work", "it does n't work", ["$TRANSFORM_SPLIT_WORDS"]),
        ("of it 's own", "of its own", ["$MERGE_APOSTROPHE"]),
        ("on the box", "in the box", ["$REPLACE_in"]),
    ],
)
def test_spaces_and_apostrophes_take_one_tag(source, target, tags):
    chains = BY_CONTEXT.extract(source.split(), target.split())
    assert [str(tag) for chain in chains for tag in chain if tag != KEEP] == tags
    assert apply_tags(source.split(), chains) == target.split()


@pytest.mark.parametrize(("written", "word"), [("from", "form"), ("collegue", "colleague"), ("Teh", "The")])
def test_a_slip_of_the_keys_is_labelled_with_its_word(written, word):
    _, (tag,) = BY_CONTEXT.extract([written], [word])
    assert (tag.op.name, tag.arg) == ("SPELL", word)
    assert BY_CONTEXT.label(tag) >= len(BY_CONTEXT)


def test_a_regular_ending_is_one_slip():
    assert near_words("carrys", ["carries", "carrots", "carried"]) == {"carries": 1, "carrots": 2}
    assert near_words("shelfs", ["shelves", "shelved"]) == {"shelves": 1}


def test_a_vocabulary_without_the_newer_tags_is_never_asked_for_them():
    older = Vocabulary.of_words(["is", "the", "college"], by_context=False)
    chains = older.extract("isthe colege".split(), "is the college".split())
    assert {tag for chain in chains for tag in chain} <= set(older.tags)
