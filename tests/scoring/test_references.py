import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gector_d.errors import InputError
from gector_d.scoring import load_scorer

SOURCE = ["She go to school every day .", "I do n't have two cat at home .", "It is fine ."]
OUTPUT = ["She goes to the school every day .", *SOURCE[1:]]
TARGET = ["She goes to school every day .", "I do n't have two cats at home .", "It is fine ."]


def raw(lines):
    return [line.replace(" .", ".").replace(" n't", "n't") for line in lines]


@pytest.fixture(params=["errant", "m2", "tags", "gleu"])
def metric(request):
    if request.param == "errant":
        request.getfixturevalue("annotator")
    return request.param


def test_plain_references_score_as_their_m2_does(metric, write, write_m2):
    gold = write_m2([SOURCE[0], "1 2|R:VERB:SVA|goes|0"], [SOURCE[1], "5 6|R:NOUN:NUM|cats|0"], [SOURCE[2]])
    expected = load_scorer(metric, gold.rename(gold.with_name("gold.txt"))).score(OUTPUT)
    score = load_scorer(metric, str(write("ref", *TARGET)), source=str(write("src", *SOURCE))).score(OUTPUT)
    assert (score.value, score.counts, score.by_type) == (expected.value, expected.counts, expected.by_type)
    assert metric == "gleu" or score.counts == (1, 1, 1)


def test_raw_text_is_tokenised_on_every_side(metric, write):
    expected = load_scorer(metric, TARGET, source=SOURCE).score(OUTPUT)
    table = write("pairs.csv", "a,b", *map(",".join, zip(raw(SOURCE), raw(TARGET), strict=True)))
    plain = load_scorer(metric, raw(TARGET), source=raw(SOURCE))
    for scorer in plain, load_scorer(metric, table, columns=["a", "b"], source=raw(SOURCE)):
        assert scorer.score(raw(OUTPUT)).value == scorer.score(OUTPUT).value == expected.value
        assert scorer.signature == expected.signature + "|tokenised-by:gector-d"


def test_a_blank_reference_is_named_and_counts_for_nothing(metric, caplog):
    scorer = load_scorer(metric, [TARGET[0], "", TARGET[2]], source=SOURCE)
    assert scorer.score([TARGET[0], "I have a cat at home .", TARGET[2]]).value == pytest.approx(100)
    assert "skipped 1 with no correction (line 2)" in caplog.text


@pytest.mark.parametrize("metric", ["m2", "tags"])
@given(
    st.lists(
        st.lists(st.sampled_from(["a", "b", "||", "-NONE-"]), min_size=1, max_size=7), min_size=3, max_size=3
    )
)
def test_any_one_of_the_references_is_a_perfect_output(metric, sentences):
    source, *targets = ([each] for each in sentences)
    scorer = load_scorer(metric, *targets, source=source)
    assert [scorer.score(target).counts[1:] for target in targets] == [(0, 0)] * 2


@pytest.mark.parametrize("metric", ["cherrant", "m2", "tags"])
def test_plain_chinese_references(run, write, metric):
    sources = [f"第{number}天我们在公园体息。" for number in "一二三四五六七八九十百千"]
    targets = [each.replace("体", "休") for each in sources]
    files = (
        write("out", *targets[:9], *sources[9:]),
        "--source",
        write("src", *sources),
        "--ref",
        write("ref", *targets),
    )
    fields = json.loads(run("score", *files, "--metric", metric, "--json").out)
    assert (fields["tp"], fields["fp"], fields["fn"]) == (9, 0, 3)


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        (TARGET[:2], "ref: has 2 lines, but there are 3"),
        ([TARGET[1], TARGET[0], TARGET[2]], "ref:1: looks like source sentence 2"),
        (raw(TARGET), "ref:1: not tokenised like the source"),
        ([TARGET[0] + " go" * 500, *TARGET[1:]], "src:1: a sentence of 507 tokens is over the limit"),
    ],
)
def test_references_that_do_not_fit_their_source_are_refused(write, reference, message):
    with pytest.raises(InputError, match=message):
        load_scorer("errant", write("ref", *reference), source=write("src", *SOURCE))
