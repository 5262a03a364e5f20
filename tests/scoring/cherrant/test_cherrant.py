import json
from collections import Counter
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gector_d.corpora.m2 import read_m2
from gector_d.errors import InputError
from gector_d.scoring import Counts, load_scorer
from gector_d.scoring.cherrant.alignment import KEPT, MOST_ALIGNMENTS, alignments
from gector_d.scoring.cherrant.costs import Costs
from gector_d.scoring.cherrant.edits import extract_edits
from gector_d.scoring.maxmatch.segmenting import segment_like

PARA = [
    "1\t我书很好。\t我的书很好。\t这书很好。",
    "2\t他再家学习。\t他在家学习。",
    "3\t今天很热。\t没有错误",
    "4\t乱七八。\t无法标注",
]
OUTPUT = ["这书 很好。", "他再家学习。", "今天是很热。", "乱七八糟。"]
plain_costs = cache(Costs)


def described(source, target):
    return [
        f"{e.type} {e.start} {e.end} {e.correction}".strip()
        for e in extract_edits(source, target, plain_costs())
    ]


@pytest.mark.parametrize(
    ("source", "target", "edits"),
    [
        ("我书", "我的新书", ["M 1 1 的新"]),
        ("我的的书", "我的书", ["R 1 2"]),
        ("他再家", "他在家", ["S 1 2 在"]),
        ("他很快跑", "他迅速地跑", ["S 1 3 迅速地"]),
        ("我很也好", "我也很好", ["W 1 3 也很"]),
        ("他学习在图书馆里", "他在图书馆里学习", ["W 1 8 在图书馆里学习"]),
        ("猫追着一只狗", "狗追着一只猫", ["W 0 6 狗追着一只猫"]),
        ("好，我们走吧", "好我们走吧，", ["R 1 2", "M 6 6 ，"]),
        ("好书", "", ["R 0 2"]),
        ("", "好书", ["M 0 0 好书"]),
    ],
)
def test_edits(source, target, edits):
    assert described(source, target) == edits


def test_substitution_costs(write, tmp_path):
    (tmp_path / "cilin").write_bytes("Aa01A01= 人 士 人物\r\nAa02B01# 我\r\nBb03A01@ 猫\r\n".encode("gbk"))
    full = Costs(tmp_path / "cilin", write("confusions", "入 人 八"))
    pairs = ["人士", "人我", "人猫", "人入", "在再", "，！", "，人"]
    expected = [0.75, 1 / 3 + 0.75, 1.75, 2 / 3 + 0.25, 2 / 3 + 0.25, 2 / 3 + 0.5, 2 / 3 + 0.999]
    assert [full.substitution(*pair) for pair in pairs] == pytest.approx(expected)
    assert plain_costs().substitution(*"人入") == pytest.approx(2 / 3 + 0.75)


@given(*[st.text("在再我的，", max_size=16)] * 2)
def test_every_alignment_spells_both_strings(source, target):
    found = list(alignments(source, target, plain_costs().substitution))
    assert found
    for runs in found:
        parts = [(run.kind, source[run.start : run.end], target[run.first : run.last]) for run in runs]
        ending = source.removeprefix("".join(old for _, old, _ in parts))
        assert "".join(new for _, _, new in parts) + ending == target
        assert all((old == new) == (kind == KEPT) for kind, old, new in parts)


@pytest.mark.parametrize(("length", "count"), [(400, MOST_ALIGNMENTS), (5000, 1)])
def test_work_is_bounded(length, count):
    source, target = ("".join(Random(seed).choices("我你他的了", k=length)) for seed in (1, 2))
    assert len(list(alignments(source, target, plain_costs().substitution))) == count


def test_the_command(run, write):
    arguments = "score", write("out", *OUTPUT), "--ref", write("gold.para", *PARA), "--metric", "cherrant"
    *table, signature = run(*arguments).out.splitlines()
    assert table == [
        "           TP      FP      FN       P       R    F0.5",
        "M           0       1       0    0.00  100.00    0.00",
        "S           1       0       1  100.00   50.00   83.33",
        "Total       1       1       1   50.00   50.00   50.00",
        "Total: 1 overcorrections (FP), 1 undercorrections (FN)",
    ]
    assert signature.startswith("cherrant|thesaurus:none|confusions:none|")
    fields = json.loads(run(*arguments, "--json", "--confusions", write("list", "入 人")).out)
    assert (fields["overcorrections"], fields["by_type"]["S"]["undercorrections"]) == (1, 1)
    assert "thesaurus:none" in fields["signature"] and "confusions:none" not in fields["signature"]


@pytest.mark.parametrize("metric", ["cherrant", "m2", "tags"])
@pytest.mark.parametrize(
    "output", ["他们在图书馆学习了。", "他 们 在 图 书 馆 学 习 了 。", "他们 在 图书馆 学习 了 。"]
)
def test_spaces_in_the_output_do_not_matter(write_m2, metric, output):
    scorer = load_scorer(metric, write_m2(["他们 再 图书官 学习 。", "1 2|S|在|0", "2 3|S|图书馆|0"]))
    score = scorer.score([output])
    assert score.counts == Counts(2, 1, 0)
    assert ("segmented-by" in score.signature) == (metric == "m2" and "他们 " not in output)


def test_output_is_simplified_and_may_say_that_there_is_no_error(write):
    scorer = load_scorer("cherrant", write("gold.tsv", "他再学习。\t他在学习。", "好。\t好。"))
    assert scorer.score(["他在學習。", "没有错误"]).counts == Counts(1, 0, 0)


def test_the_source_may_have_marks_of_another_width(write):
    gold, output = write("gold.tsv", "他说:好\t他说:好"), ["他说：好"]
    assert load_scorer("cherrant", gold).score(output).counts == Counts(0, 1, 0)
    assert load_scorer("cherrant", gold, source=write("source", *output)).score(output).counts == Counts()
    with pytest.raises(InputError, match="source:1: differs from the source sentence"):
        load_scorer("cherrant", gold, source=write("source", "她说:好"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("out --ref gold.para", "errant is for English"),
        ("out --ref gold.m2", "errant is for English"),
        ("out --ref out --source out --metric gleu", "is unsegmented Chinese"),
        ("out --ref gold.m2 --metric m2 --thesaurus out", "only cherrant takes a thesaurus"),
        ("out --ref gold.para --metric cherrant --thesaurus out", "out: not GBK text"),
        ("out --ref gold.para --metric cherrant --thesaurus absent", "absent: No such file"),
        ("swapped --ref gold.para --metric cherrant", "lines are shifted or out of order"),
    ],
)
def test_bad_chinese_input(run, write, write_m2, tmp_path, monkeypatch, arguments, message):
    write("gold.para", *PARA), write("out", *OUTPUT), write("swapped", *OUTPUT[::-1]), write_m2(["我 很 好"])
    monkeypatch.chdir(tmp_path)
    result = run("score", *arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("它的味很好吃", "它 的 味 很 好吃"),
        ("它的味道很好吃", "它 的 味道 很 好吃"),
        ("它的味非常好吃", "它 的 味 非 常 好吃"),
        ("", ""),
    ],
)
def test_segmenting(text, words):
    assert segment_like(text, ["它 的 味 很 好吃".split(), "它 的 味道 很 好吃".split()]) == tuple(
        words.split()
    )


def test_cherrants_own_example(corpora):
    folder = corpora / "scoring/cherrant"
    lists = {"thesaurus": folder / "cilin.txt", "confusions": folder / "confusion_dict.txt"}
    scorer = load_scorer("cherrant", folder / "demo.ref.m2.char", source=folder / "demo.input", **lists)
    score = scorer.score(folder / "demo.hyp")
    assert (score.counts, round(score.value, 2)) == (Counts(8, 19, 35), 26.49)


def test_every_edit_of_cherrants_nlpcc_references_is_found_again(corpora):
    costs = Costs(corpora / "scoring/cherrant/cilin.txt", corpora / "scoring/cherrant/confusion_dict.txt")
    for sentence in read_m2(corpora / "zh/test/nlpcc18.char.m2"):
        for annotator, edits in sentence.edits.items():
            listed = [*edits, *sentence.realigned.get(annotator, ())]
            expected = Counter(e._replace(correction=e.alternatives[0].replace(" ", "")) for e in listed)
            source, target = "".join(sentence.source), "".join(sentence.target(annotator))
            assert Counter(extract_edits(source, target, costs)) == expected
