"""A project's words are offered for their misspellings."""

import pytest
from scripted import Played

from gector_d import Corrector

WORDS = ["Kubernetes", "Postgres", "linter", "Zod", "JavaScript", "go live", "webhook", "Marta", "Marte"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Kubernets", "Kubernetes"),
        ("kuberentes", "Kubernetes"),
        ("KUBERNETS", "KUBERNETES"),
        ("Postgress", "Postgres"),
        ("JavaScrpt", "JavaScript"),
        ("Webhok", "Webhook"),
    ],
)
def test_a_slip_is_mended(written, expected):
    (edit,) = Corrector(Played(), words=WORDS).correct(f"We use {written} here.").edits
    assert (edit.original, edit.replacement, edit.kind) == (written, expected, "spelling")


@pytest.mark.parametrize(
    "word",
    "kubernetes webhooks linted linger Zodd winter Marti `Kubernets` kubernets.io Kubernets_v2".split(),
)
def test_other_words_stay(word):
    assert not Corrector(Played(), words=WORDS).correct(f"We use {word} here.").edits


def test_the_models_own_guess_gives_way_with_what_followed_from_it():
    model = Played({"go": "$INFLECT_VBZ", "webhok": "$REPLACE_webs"}, {"is": "$REPLACE_are"})
    result = Corrector(model, words=WORDS).correct("It go to where the webhok is.")
    assert result.text == "It goes to where the webhook is."


def test_spelling_can_be_disabled():
    assert not Corrector(Played(), words=WORDS, disable=["spelling"]).correct("We use Kubernets.").edits
