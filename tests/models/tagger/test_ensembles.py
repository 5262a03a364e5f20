from dataclasses import replace

import numpy as np
import pytest
from scripted import Scripted
from tiny import tiny_model

from gector_d import Corrector, InputError
from gector_d.edits.tags import KEEP
from gector_d.lang.en.language import ENGLISH
from gector_d.models.tagger.ensemble import Average, Vote, combine
from gector_d.models.tagger.loading import load_tagger
from gector_d.models.tagger.predictor import Tagger
from gector_d.models.tagger.vocabulary import Vocabulary

SENTENCES = [("He", "go", "."), ("a", "dog") * 80, ("Hi",)]


@pytest.fixture(scope="module")
def taggers(tmp_path_factory):
    """Two models with different tokenizers and heads. The second has the first's tags in reverse."""
    folder = tmp_path_factory.mktemp("ensemble")
    first, second = (
        load_tagger(tiny_model(folder / "a")),
        load_tagger(tiny_model(folder / "b", "bert", "flat")),
    )
    return first, relabelled(second, second.spec.vocabulary.tags[::-1])


def relabelled(tagger, tags):
    return Tagger(replace(tagger.spec, vocabulary=Vocabulary(tags)), tagger.runtime)


def by_name(tagger, tokens, tags):
    """The sentence's error probability, and each position's probability of each of `tags`."""
    parts = sorted((part for _, part in tagger.read([tokens], 0)), key=lambda part: part.positions[0])
    rows = np.concatenate([part.probabilities for part in parts])
    return max(part.error.max() for part in parts), rows[:, [tagger.spec.vocabulary.ids[tag] for tag in tags]]


def test_probabilities_are_averaged_by_tag_name(taggers, monkeypatch):
    monkeypatch.setattr("gector_d.models.tagger.ensemble._AVERAGED_POSITIONS", 10)
    ensemble, _ = combine(taggers, [3, 1], {}, ENGLISH)
    assert isinstance(ensemble, Average)
    tags = taggers[0].spec.vocabulary.tags
    for tokens, prediction in zip(SENTENCES, ensemble.predict(SENTENCES, 0), strict=True):
        (error, rows), (other_error, other_rows) = (by_name(each, tokens, tags) for each in taggers)
        mean = 0.75 * rows + 0.25 * other_rows
        assert prediction.error == pytest.approx(0.75 * error + 0.25 * other_error, abs=1e-5)
        assert [guess.keep for guess in prediction.guesses] == pytest.approx(
            mean[:, tags.index(KEEP)], abs=1e-5
        )


def test_a_model_averaged_with_itself_or_with_no_weight_is_unchanged(taggers):
    def corrected(models, **options):
        return Corrector(models, thresholds={"min_tag_probability": 0}, **options).correct("He go home.").text

    first, second = taggers
    assert corrected(first) == corrected([first, first]) == corrected([first, second], weights=[1, 0])
    assert corrected(first) not in ("He go home.", corrected(second))


def test_models_with_different_tags_vote(taggers):
    first, second = taggers
    other = relabelled(
        second, [tag._replace(arg="an") if tag.arg == "a" else tag for tag in second.spec.vocabulary.tags]
    )
    assert isinstance(combine([first, other], None, {}, ENGLISH)[0], Vote)


VOTERS = [
    Scripted({"go": "$INFLECT_VBZ", "the": "$DELETE", "to": "$REPLACE_at"}, 0.9),
    Scripted({"go": "$REPLACE_goes", "to": "$REPLACE_in", "goes": "$APPEND_back"}, 0.7),
    Scripted({"the": "$DELETE", "goes": "$APPEND_back"}, 0.6),
]


@pytest.mark.parametrize(
    ("voters", "options", "expected"),
    [
        (3, {"thresholds": {"rounds": 2}}, "She goes back to school."),
        (2, {}, "She goes to the school."),
        (3, {"weights": [3, 1, 1]}, "She goes at school."),
        (3, {"weights": [0.1, 0.2, 0.3]}, "She go to school."),
        (3, {"thresholds": {"min_tag_probability": 0.65}}, "She goes to the school."),
        (3, {"thresholds": {"rounds": 1}}, "She goes to school."),
        (3, {"words": ["go"]}, "She go to school."),
    ],
)
def test_an_edit_needs_over_half_of_the_weight(voters, options, expected):
    assert Corrector(VOTERS[:voters], **options).correct("She go to the school.").text == expected


def test_confidence_is_the_mean_among_supporters():
    (edit,) = Corrector(VOTERS[:2]).correct("She go.").edits
    assert edit.confidence == pytest.approx(0.8)


@pytest.mark.parametrize("weights", [[1], [1, -1], [0, 0], [1, float("nan")], [1, float("inf")]])
def test_bad_weights(weights):
    with pytest.raises(InputError, match="weights: "):
        Corrector(VOTERS[:2], weights=weights)
