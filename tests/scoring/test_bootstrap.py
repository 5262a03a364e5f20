import numpy as np
import pytest

from gector_d.errors import InputError
from gector_d.scoring import Gleu, compare, load_scorer

SIZE = 40


def output(right):
    """The first `right` sentences are corrected well and the rest badly."""
    return [f"she {'goes' if n < right else 'went'} to room {n} every day" for n in range(SIZE)]


@pytest.fixture(params=["m2", "gleu"])
def scorer(request, write_m2):
    sources = [f"she go to room {n} every day" for n in range(SIZE)]
    if request.param == "gleu":
        return Gleu(sources, [output(SIZE)])
    return load_scorer("m2", write_m2(*([source, "1 2|R|goes|0"] for source in sources)))


def test_a_clear_gain_is_significant_and_a_slight_one_is_not(scorer):
    clear, slight = (compare(scorer, [output(right)], [output(10)], samples=300) for right in (30, 11))
    assert 0 < clear.interval[0] < clear.difference < clear.interval[1]
    assert clear.p_value == 1 / 301
    assert slight.interval[0] == 0
    assert slight.p_value > 0.2


def test_an_output_does_not_differ_from_itself(scorer):
    result = compare(scorer, [output(20)], [output(20)], samples=50)
    assert (result.difference, result.interval, result.p_value) == (0, (0, 0), 1)


def test_the_seed_fixes_the_result(scorer):
    first, again, other = (compare(scorer, [output(25)], [output(20)], samples=50, seed=n) for n in (1, 1, 2))
    assert first == again
    assert first.interval != other.interval


def test_runs_are_averaged(scorer):
    result = compare(scorer, [output(30), output(20)], [output(10), output(5), output(15)], samples=50)
    ours, theirs = ([scorer.score(output(n)).value for n in runs] for runs in ([30, 20], [10, 5, 15]))
    assert result.difference == pytest.approx(np.mean(ours) - np.mean(theirs))
    assert [score.value for score in result.baselines] == theirs


def test_a_weight_is_a_number_of_copies(scorer):
    statistics = scorer.statistics(output(20))
    weights = np.array([[3.0] * 10 + [0.0] * 20 + [1.0] * 10])
    copies = statistics[:10] * 3 + statistics[30:]
    assert scorer.resample(statistics, weights) == pytest.approx([scorer.aggregate(copies).value])


def test_the_interval_is_the_binomial_one(write_m2):
    scorer = load_scorer("m2", write_m2(*[["a b", "1 2|R|c|0"]] * 400))
    result = compare(scorer, [["a c", "a d"] * 200], [["a d"] * 400])
    assert result.interval == pytest.approx((50 - 1.96 * 2.5, 50 + 1.96 * 2.5), abs=0.6)


def test_both_systems_are_needed(scorer):
    with pytest.raises(InputError, match="a baseline"):
        compare(scorer, [output(1)], [])
