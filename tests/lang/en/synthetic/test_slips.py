from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gector_d.corpora.pairs import read_pairs
from gector_d.edits.apply import apply_tags
from gector_d.lang.en.synthetic.misspelling_lists import read_misspellings
from gector_d.lang.en.synthetic.slips import Slips
from gector_d.models.tagger.vocabulary import Vocabulary

SENTENCES = [pair.target for pair in read_pairs(Path(__file__).parents[4] / "data/train.tsv")]
ODD = st.sampled_from("the a an it 's n't do is I `code` café İ 42 ' , x have been used THE iPhone".split())


@pytest.fixture(scope="module")
def slips():
    return Slips(2)


def test_tags_undo_every_slip(slips):
    vocabulary, random = Vocabulary.of_words([]), Random(0)
    changed = 0
    for target in SENTENCES[:200]:
        source = slips.corrupt(target, random)
        assert apply_tags(source, vocabulary.extract(source, target)) == list(target)
        changed += source != list(target)
    assert 160 < changed < 200


@given(st.lists(ODD, max_size=8), st.integers(0, 999))
def test_any_tokens_give_tokens_and_code_is_kept(slips, tokens, seed):
    written = slips.corrupt(tokens, Random(seed))
    assert all(token and " " not in token for token in written)
    assert written.count("`code`") == tokens.count("`code`")


def test_each_everyday_kind_is_made(slips):
    random, target = Random(0), "It is easier to fix an error than it 's to hide".split()
    written = "\n".join(" ".join(slips.corrupt(target, random)) for _ in range(1500))
    for slip in ("to to", "a error", "error then", " its ", "easier fix", "It are", "tofix"):
        assert slip in written


def test_a_list_with_arrows(tmp_path):
    path = tmp_path / "typos.txt"
    path.write_text("abandonned->abandoned\n")
    assert [sorted(each[:2]) for each in read_misspellings(path)] == [["abandoned", "abandonned"]]
