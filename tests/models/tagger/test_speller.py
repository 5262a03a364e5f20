import random

import numpy as np
import pytest

from gector_d.edits.tags import PLURAL, SPELL, SPLIT_WORDS, Op, Tag
from gector_d.lang.en.spelling import near_words
from gector_d.models.tagger import speller
from gector_d.models.tagger.speller import Speller
from gector_d.models.tagger.vocabulary import Vocabulary

VOCABULARY = Vocabulary.of_words(["college", "colleague", "form", "friend", "in"])


def best(token, marked=SPELL, **fits):
    probabilities = np.zeros(len(VOCABULARY), np.float32)
    for word, probability in fits.items():
        probabilities[VOCABULARY.ids[Tag(Op.REPLACE, word.strip("_"))]] = probability
    revised = Speller(VOCABULARY).revise(token, {marked: 1.0}, 1.0, probabilities)
    return max(revised.items(), key=lambda each: each[1], default=None)


def test_the_context_chooses_among_near_words():
    assert best("collegue", college=0.9, colleague=0.1)[0] == Tag(Op.SPELL, "college")
    assert best("Collegue", college=0.1, colleague=0.2, friend=0.7)[0] == Tag(Op.SPELL, "Colleague")


def test_a_word_outside_the_vocabulary_comes_from_the_dictionary():
    assert best("rhinocerous", _=0.9, friend=0.1)[0] == Tag(Op.SPELL, "rhinoceros")


def test_a_lost_space_or_apostrophe_is_one_of_the_choices():
    assert best("infront", in_=0.5, friend=0.5)[0] == SPLIT_WORDS
    assert best("dosen't", friend=1)[0] == SPLIT_WORDS


def test_a_tag_that_cannot_mend_a_non_word_marks_it_as_misspelt():
    assert best("freind", marked=PLURAL, friend=1)[0] == Tag(Op.SPELL, "friend")


def test_a_real_word_is_replaced_only_by_one_that_fits():
    tag, share = best("from", form=0.9, friend=0.1)
    assert (tag, share) == (Tag(Op.REPLACE, "form"), pytest.approx(1, abs=0.05))
    assert best("from", form=0.001, friend=0.999)[1] < 0.2


@pytest.mark.parametrize("token", ["iPhone", "x86", "café", "a" * 40])
def test_what_is_no_plain_word_has_no_choices(token):
    assert best(token, form=1) is None


def test_the_index_misses_no_near_word():
    choose = random.Random(0)
    words = ["".join(choose.choices("abcdefghzé", k=choose.randint(1, 10))) for _ in range(3000)]
    index = speller._Index(words)
    for written in words[:100]:
        assert list(index.near(written).items()) == list(near_words(written, words).items())
    assert speller._Index([]).near("word") == {}
