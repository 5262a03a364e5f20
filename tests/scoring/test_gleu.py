from math import exp

import pytest

from gector_d.errors import InputError
from gector_d.scoring import Gleu, load_scorer


@pytest.mark.parametrize(
    ("hypothesis", "expected"),
    [
        ("a b c d e x", 1),
        ("a b c d e y", (5 / 6 * 4 / 5 * 3 / 4 * 2 / 3) ** 0.25),
        ("a b c d e f", (4 / 6 * 3 / 5 * 2 / 4 * 1 / 3) ** 0.25),  # keeping an error costs more
        ("a b c d e", exp(1 - 6 / 5)),
        ("a b c", 0),
        ("", 0),
    ],
)
def test_values(hypothesis, expected):
    assert Gleu(["a b c d e f"], [["a b c d e x"]]).score([hypothesis]).value == pytest.approx(100 * expected)


def test_references_are_drawn_not_pooled():
    scorer = Gleu(["a b c d"], [["a b c x"], ["a b c y"]])
    first, second = scorer.score(["a b c x"]).value, scorer.score(["a b c y"]).value
    assert first + second == pytest.approx(100)
    assert 45 < first < 55


def test_references_must_read_hypotheses(write):
    with pytest.raises(InputError, match=r"ref\.txt: has 1 lines, but there are 2 source sentences"):
        load_scorer("gleu", write("ref.txt", "a"), source=write("source.txt", "a", "b", ""))


@pytest.mark.parametrize("others", [[], [["a b c d", "e f g x"]]])
def test_a_blank_reference_is_named_and_does_not_count(caplog, others):
    scorer = Gleu(["a b c d", "e f g h"], [["a b c d", ""], *others])
    assert scorer.score(["a b c d", "e f g x"]).value == pytest.approx(100)
    assert "skipped 1 with no correction (line 2)" in caplog.text


def test_published_score_of_the_jfleg_source(corpora):
    folder = corpora / "en/dev"
    scorer = load_scorer("gleu", *(folder / f"jfleg.ref{n}" for n in range(4)), source=folder / "jfleg.src")
    assert round(scorer.score(folder / "jfleg.src").value, 2) == 38.21
