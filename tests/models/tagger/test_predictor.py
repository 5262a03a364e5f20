import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tiny import ARCHITECTURES, tiny_model

from gector_d.edits.tags import DELETE, KEEP, PLURAL, Op, Tag
from gector_d.errors import InputError
from gector_d.models.tagger.loading import load_tagger
from gector_d.models.tagger.predictor import Tagger
from gector_d.models.tagger.runtime import Output


@pytest.fixture(scope="module")
def tagger(tmp_path_factory):
    return load_tagger(tiny_model(tmp_path_factory.mktemp("tiny") / "model"))


@given(st.lists(st.text("ab.", min_size=1, max_size=15), max_size=150))
def test_windows_fit_and_trust_each_position_once(tagger, tokens):
    encoder = tagger.spec.encoder
    windows = list(encoder.windows(tokens))
    assert [position for window in windows for position in window.trusted] == list(range(len(tokens) + 1))
    for start, end, trusted in windows:
        assert len(encoder.encode(tokens[start:end]).pieces) <= encoder.scheme.max_pieces
        assert all(start < position <= end or position == start == 0 for position in trusted)


def test_every_position_of_a_long_sentence_is_read(tagger):
    (prediction,) = tagger.predict([("word",) * 600], floor=0)
    assert [guess.position for guess in prediction.guesses] == list(range(601))


def test_special_tokens_in_text_are_text(tagger):
    scheme = tagger.spec.settings.scheme
    assert not {*scheme.prefix, *scheme.suffix} & {*tagger.spec.encoder.word("<s>x</s>")}


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("head", ["flat", "factorised"])
def test_padding_changes_nothing(tmp_path, architecture, head):
    tagger = load_tagger(tiny_model(tmp_path / "model", architecture, head))
    sentences = [("the", "cat", "is", "in", "a", "box"), ("hello",)]
    alone = dict(tagger.distributions(sentences, 0))
    tagger.runtime.pads = True
    for index, padded in tagger.distributions(sentences, 0):
        np.testing.assert_allclose(padded.probabilities, alone[index].probabilities, atol=1e-5)
        np.testing.assert_allclose(padded.probabilities.sum(1), 1, atol=1e-5)


def test_the_factorised_loss_is_that_of_its_distribution(tagger):
    head, size = tagger.runtime.network.head, len(tagger.spec.vocabulary)
    hidden, labels, barred = torch.randn(size, 32), torch.arange(size), torch.full([size], -1)
    expected = -head(hidden, barred).diagonal().sum()
    torch.testing.assert_close(head.loss(hidden, barred, labels), expected)


def test_a_word_is_never_replaced_by_itself(tagger):
    ((_, distribution),) = tagger.distributions([("the", "a")], 0)
    column = distribution.probabilities[:, tagger.spec.vocabulary.ids[Tag(Op.REPLACE, "the")]]
    assert (column > 0).tolist() == [True, False, True]


def test_tags_with_the_same_result_count_together(tagger):
    vocabulary = tagger.spec.vocabulary
    row = np.zeros((1, len(vocabulary)), np.float32)
    for tag, probability in {
        KEEP: 0.1,
        PLURAL: 0.3,
        Tag(Op.INFLECT, "VBZ"): 0.25,
        Tag(Op.APPEND, "to"): 0.35,
    }.items():
        row[0, vocabulary.ids[tag]] = probability

    class Fixed:
        batch_pieces, pads = 100, False

        def run(self, batches, floor):
            return (Output(np.ones(2, np.float32), np.array([1]), row) for _ in batches)

    ((_, (guess,)),) = Tagger(tagger.spec, Fixed()).predict([("work",)], 0.5)
    assert (guess.tag, guess.probability) == (PLURAL, pytest.approx(0.55))


@pytest.mark.parametrize(
    ("device", "cause"), [("cuda", "torch sees no GPU"), ("tpu", "expected auto, cpu, cuda")]
)
def test_a_device_that_is_not_there_is_refused(device, cause, monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    with pytest.raises(InputError, match=cause):
        load_tagger(device=device)


def test_the_copies_of_a_doubled_word_share_one_deletion(tagger, monkeypatch):
    ids = tagger.spec.vocabulary.ids
    rows = np.zeros((2, len(ids)), np.float32)
    rows[:, ids[KEEP]], rows[:, ids[DELETE]] = 0.6, 0.4
    monkeypatch.setattr(tagger, "read", lambda *_: [(0, (np.ones(3), np.array([1, 2]), rows))])
    deletions = [[each.delete for each in tagger.predict([pair], 0)[0].guesses] for pair in ("aa", "ab")]
    np.testing.assert_allclose(deletions, [[0, 0.8], [0.4, 0.4]], atol=1e-6)
