import json
from pathlib import Path

import pytest

from gector_d.corpora.pairs import read_annotated, read_pairs
from gector_d.errors import InputError
from gector_d.lang.zh.tokens import join

DATA = Path(__file__).parents[2] / "data/zh"
END = "|||REQUIRED|||-NONE-|||"


@pytest.fixture
def save(tmp_path):
    def save(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


def texts(path):
    return [[join(each.source), *map(join, each.targets())] for each in read_annotated(path, language="zh")]


def fcgec(*operations, sentence="甲乙丙丁"):
    return json.dumps({"id": {"sentence": sentence, "error_flag": 1, "operation": json.dumps(operations)}})


def writing(pos, tag, label):
    return [{"pos": pos, "tag": tag, "label": label}]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "我有10个书。\t我有10本书。\n"),
        ("a.tsv", "\ufeff我 有 10 个 书 。\t我 有 1 0 本 书 。\r\n\r\n"),
        ("a.para", "id\tsource\ttarget\n7\t我有10个书。\t我有10本书。\t\t\r\n"),
        ("a.m2", f"S 我 有 10 个 书 。\nA 3 4|||S|||本{END}0\n"),
        ("a.m2.char", f"S 我 有 1 0 个 书 。\nT0-A0 我 有 1 0 本 书 。\nA 4 5|||S|||本{END}0\n"),
        ("a.json", "\ufeff" + fcgec({"Modify": writing(4, "MOD_1", "本")}, sentence="我有10个书。")),
    ],
)
def test_every_format_gives_the_same_tokens(save, name, text):
    ((source, target, _),) = read_pairs(save(name, text), language="zh")
    assert (source, target) == ("我 有 10 个 书 。".split(), "我 有 10 本 书 。".split())


@pytest.mark.parametrize(
    ("operations", "targets"),
    [
        ([], "甲乙丙丁"),
        ([{"Switch": [0, 2, 1, 3]}, {"Switch": [1, 0]}], "甲丙乙丁 乙甲丙丁"),
        ([{"Delete": [0, 2]}, {"Delete": [2, 0]}], "乙丁"),
        (
            [{"Insert": writing(-1, "INS_1", "子") + writing(3, "INS_1", ["丑", "寅"])}],
            "子甲乙丙丁丑 子甲乙丙丁寅",
        ),
        ([{"Modify": writing(1, "MOD_2+DEL_1", "子")}], "甲子丁"),
        ([{"Modify": writing(1, "INS_1", "子")}], "甲乙子丙丁"),
        ([{"Switch": [3, 0, 1, 2], "Delete": [1], "Modify": writing(3, "MOD_1", "子")}], "丁乙子"),
    ],
)
def test_fcgec_operations(save, operations, targets):
    assert texts(save("a.json", fcgec(*operations))) == [["甲乙丙丁", *targets.split()]]


def test_para_references(save, caplog):
    path = save("a.para", "1\t我书\t我的书\t我看书\n2\t你好\t没有错误\n3\t乱七\t无法标注\n4\t甲乙\t甲||乙\n")
    assert texts(path) == [["我书", "我的书", "我看书"], ["你好", "你好"], ["乱七"], ["甲乙", "甲||乙"]]
    assert [join(pair.target) for pair in read_pairs(path, 1, language="zh")] == ["我看书"]
    assert "skipped 3 with no reference 1 (line 2, 3, 4)" in caplog.text


def test_cherrant_m2_has_several_alignments_of_one_target(save):
    lines = [
        *(
            "S 好 好 学",
            "T0-A0 好 学",
            f"A 0 1|||R|||-NONE-{END}0",
            "T0-A1 好 学",
            f"A 1 2|||R|||-NONE-{END}0",
        ),
        *(
            "T1 没有错误",
            f"A -1 -1|||noop|||-NONE-{END}1",
            "",
            "S 乱 七",
            "T0 无法标注",
            f"A -1 -1|||NA|||-NONE-{END}0",
        ),
    ]
    assert texts(save("a.m2", "\n".join(lines))) == [["好好学", "好学", "好好学"], ["乱七"]]


def test_an_edit_with_a_mistyped_end_is_left_out_aloud(save, caplog):
    path = save("a.m2", f"S 我 书 好\nA 1 1|||M|||的{END}0\nA 2 33|||S|||很 好{END}0\n")
    assert texts(path) == [["我书好", "我的书好"]]
    assert "a.m2:3: span 2 33 is outside a sentence of 3 tokens, so that edit is left out" in caplog.text


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.para", "我书\t我的书\n", "a.para:1: expected id<TAB>source<TAB>reference"),
        ("a.json", "{", "a.json:1: not JSON"),
        ("a.json", '{"id": {"sentence": "好"}}', "id.operation: Field required"),
        ("a.json", "{}", "holds no sentence pairs"),
        ("a.json", fcgec({"Remove": [1]}), "Remove: unknown key"),
        ("a.json", fcgec({"Delete": [4]}), "'id': position 4 is outside a sentence of 4"),
        ("a.json", fcgec({"Modify": writing(-1, "MOD_1", "子")}), "position -1 is outside"),
        ("a.json", fcgec({"Switch": [0, 0, 1, 2]}), "Switch is not an order"),
        ("a.json", fcgec({"Modify": writing(1, "X", "子")}), "expected a tag such as MOD_2"),
        ("a.json", fcgec({"Insert": writing(1, "INS_1", ["子", "丑"]) * 10}), "more than 1,000 references"),
    ],
)
def test_broken_chinese_corpora(save, name, text, message):
    with pytest.raises(InputError, match=message):
        list(read_pairs(save(name, text), language="zh"))


def test_preparing_commands(run, save, tmp_path):
    corpus, source, target = (
        save("a.tsv", "我再家\t我在家里\n"),
        save("s", "我再家\n"),
        save("t", "我在家里\n"),
    )
    labels = "$START~$KEEP 我~$KEEP 再~$REPLACE_在 家~$APPEND_里\n".replace("~", "SEPL|||SEPR")
    assert run("preprocess", corpus, "--language", "zh").out == labels
    assert run("preprocess", "-s", source, "-t", target, "--language", "zh").out == labels
    assert (
        run("teacher-data", corpus, "--type", "append", "--language", "zh").out
        == "我 再 家 里\t我 在 家 里\n"
    )
    assert "(2 of 2 edit tags)" in run("vocab", corpus, "-o", tmp_path / "v", "--language", "zh").out


@pytest.mark.parametrize("command", ["preprocess", "vocab", "synthesize"])
def test_chinese_is_not_read_as_english(run, tmp_path, command):
    result = run(command, DATA / "dev.tsv", "-o", tmp_path / "out")
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert "is Chinese; give --language zh" in result.err


def test_no_sample_development_sentence_is_trained_on():
    dev, train = ({target for _, target in texts(DATA / name)} for name in ("dev.tsv", "train.tsv"))
    assert (len(dev), len(train)) == (100, 2000)
    assert dev.isdisjoint(train)


@pytest.mark.parametrize(
    ("name", "size"),
    [("nlpcc18.word.m2", 2000), ("nlpcc18.char.m2", 2000), ("fcgec-dev.json", 2000), ("nacgec.para", 5869)],
)
def test_the_published_sets_are_read(corpora, name, size):
    assert len(list(read_pairs(corpora / "zh/test" / name, language="zh"))) == size
