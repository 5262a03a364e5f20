"""What learned and built-in profiles do to sentences."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gector_d.corpora.pairs import Pair, read_pairs
from gector_d.errors import InputError
from gector_d.lang.en.synthetic.builtin import builtin_profile
from gector_d.lang.en.synthetic.corrupt import Corrupter
from gector_d.lang.en.synthetic.learn import learn
from gector_d.lang.en.synthetic.mix import CORRECT, EDITS, PAIRS, count_tags, literal_tags

TRAIN = Path(__file__).parents[4] / "data/train.tsv"


def taught(*lessons):
    """A profile learned from (source, target, how many times)."""
    return learn(Pair(source.split(), target.split()) for source, target, n in lessons for _ in range(n))


def outcomes(profile, sentence, rate=1.0):
    corrupter, rng = Corrupter(profile, rate), Random(0)
    return Counter(" ".join(corrupter.corrupt(sentence.split(), rng)) for _ in range(1000))


def test_an_error_is_made_in_its_context_at_its_rate():
    profile = taught(
        ("It depends of you", "It depends on you", 60),
        ("It depends on you", "It depends on you", 140),
        ("We sat on chairs", "We sat on chairs", 200),
    )
    assert outcomes(profile, "It depends on you")["It depends of you"] == pytest.approx(300, abs=50)
    assert outcomes(profile, "It depends on you", 0.5)["It depends of you"] == pytest.approx(150, abs=40)
    assert outcomes(profile, "We sat on chairs")["We sat on chairs"] > 995


def test_inflections_reach_words_that_the_corpus_lacks():
    profile = taught(("He write it", "He writes it", 50), ("He writes it", "He writes it", 50))
    assert set(outcomes(profile, "He carries it")) == {"He carries it", "He carry it"}


def test_a_result_that_is_usually_right_is_seldom_made():
    lessons = [("I saw a dog", "I saw the dog", 10), ("I saw the dog", "I saw the dog", 90)]
    lessons += [("He sat in the bus", "He sat on the bus", 100)]
    plain = outcomes(taught(*lessons), "I saw the dog")["I saw a dog"]
    doubted = outcomes(taught(*lessons, ("I saw a dog", "I saw a dog", 5000)), "I saw the dog")["I saw a dog"]
    assert doubted < 0.7 * plain


def test_errors_bunch_as_they_do_in_the_corpus():
    target = "He has a dog and she has a cat and it has a ball"
    bad = target.replace("has", "have")
    bunched = taught((bad, target, 30), (target, target, 60))
    spread = taught((target.replace("has", "have", 1), target, 90))
    assert bunched.evenness < 2 < spread.evenness


def test_sentences_are_run_together():
    corrupter = Corrupter(
        taught(("I ran , it was fun .", "I ran . It was fun .", 200), ("a egg", "an egg", 2))
    )
    sentences = ["We swam .", "It was cold .", "They left .", "Why ?", "It is late ."]
    pairs = corrupter.corrupt_all(map(str.split, sentences), Random(0))
    assert [(" ".join(source), " ".join(target)) for source, target in pairs] == [
        ("We swam , it was cold .", "We swam . It was cold ."),
        *((sentence, sentence) for sentence in sentences[2:]),
    ]


def test_essays_in_capitals_are_left_out():
    profile = taught(("HE HAVE IT", "He has it", 50), ("an dog", "a dog", 5))
    assert profile.mix[PAIRS] == 5


def test_a_corpus_without_errors_is_refused():
    with pytest.raises(InputError, match="no recurring errors"):
        taught(("All is well", "All is well", 5))


@pytest.fixture(scope="module", params=["built-in", "learned"])
def corrupter(request):
    return Corrupter(builtin_profile() if request.param == "built-in" else learn(read_pairs(TRAIN)), rate=10)


FIXED = {
    "not",
    "never",
    "42",
    "seven",
    "Xiaoling",
    "iPhone",
    "kubectl",
    "$START",
    "☃",
    "*",
    "<edge>",
    "<gap>",
}
WORDS = sorted(
    FIXED | set("The the He he It a is has can to go goes went cars colour center in , . ?".split())
)


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1), max_size=5), st.integers())
def test_any_text_keeps_its_targets_negations_numbers_names_and_dialect(corrupter, sentences, seed):
    pairs = list(corrupter.corrupt_all(sentences, Random(seed)))
    assert [token for _, target in pairs for token in target] == [
        token for each in sentences for token in each
    ]
    fixed = {word.lower() for word in FIXED - {"*"}}
    for source, target in pairs:
        assert source and all(token.split() == [token] for token in source)
        written, meant = (Counter(map(str.lower, side)) for side in (source, target))
        assert all(written[word] == meant[word] for word in fixed)
        assert not written["color"] and not written["centre"]


def test_the_mix_follows_write_and_improve(corpora):
    pairs = list(read_pairs(corpora / "en/train/wi-C.m2"))
    profile = learn(pairs)
    mix = Counter()
    for source, target in Corrupter(profile).corrupt_all((pair.target for pair in pairs), Random(0)):
        mix.update(count_tags(source, literal_tags(source, target)))
    assert mix[CORRECT] / mix[PAIRS] == pytest.approx(profile.mix[CORRECT] / profile.mix[PAIRS], abs=0.1)
    for kind in ("APPEND word", "DELETE word", "INFLECT", "NUMBER", "CASE", "SPELL"):
        assert 0.5 < (mix[kind] / mix[EDITS]) / (profile.mix[kind] / profile.mix[EDITS]) < 2, kind
