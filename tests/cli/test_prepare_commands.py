import pytest

from gector_d.models.tagger.vocabulary import Vocabulary

LABELS = (
    "$STARTSEPL|||SEPR$KEEP ISEPL|||SEPR$KEEP noSEPL|||SEPR$REPLACE_doSEPL__SEPR$APPEND_not "
    "knowSEPL|||SEPR$KEEP .SEPL|||SEPR$KEEP\n"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "src").write_text("I no know .\n")
    (tmp_path / "tgt").write_text("I do not know .\n")
    return tmp_path


def test_a_second_run_replaces_the_output(run, folder):
    for _ in range(2):
        assert run("preprocess", "-s", "src", "-t", "tgt", "--output_file", "out").status == 0
    assert (folder / "out").read_text() == LABELS


def test_many_pairs_keep_their_order(run, folder):
    (folder / "a.tsv").write_text("".join(f"n{number}\tn{number}\n" for number in range(9000)))
    lines = run("preprocess", "a.tsv").out.splitlines()
    assert [line.split()[1] for line in lines] == [f"n{number}SEPL|||SEPR$KEEP" for number in range(9000)]


def test_pairs_that_the_format_cannot_hold_are_counted(run, folder):
    (folder / "a.tsv").write_text("xSEPL|||SEPRy\tx\nI no know .\tI do not know .\nx\tSEPL__SEPR\n")
    result = run("preprocess", "a.tsv")
    assert result.out == LABELS
    assert "skipped 2 with a separator of the label format in the text (line 1, 3)" in result.err


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        (b"", ["nowhere.m2"], "nowhere.m2: No such file"),
        (b"a\nb\n", ["-s", "src", "-t", "bad"], "src has 1 lines but bad has 2"),
        (b"caf\xe9\n", ["-s", "src", "-t", "bad"], "bad:1: not UTF-8"),
        ("a\n".encode("utf-16"), ["-s", "src", "-t", "bad"], "bad:1: not UTF-8"),
        (b"", ["-s", "src", "-t", "./src"], "the same file"),
        (b"", ["-s", "src"], "both --source and --target"),
        (b"", ["-s", "src", "-t", "out"], "is also an input"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_output_alone(run, folder, content, arguments, cause):
    (folder / "bad").write_bytes(content)
    (folder / "out").write_text("earlier\n")
    result = run("preprocess", *arguments, "-o", "out")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert cause in result.err
    assert (folder / "out").read_text() == "earlier\n"
    assert sorted(path.name for path in folder.iterdir()) == ["bad", "out", "src", "tgt"]


@pytest.mark.parametrize(
    ("edit_type", "source"),
    [
        ("append", "Well he go to the park very today"),
        ("delete", "Well he go to park today"),
        ("replace", "Well he goes to park very today"),
    ],
)
def test_teacher_data(run, folder, edit_type, source):
    (folder / "a.tsv").write_text("Well he go to park very today\tWell he goes to the park today\n")
    assert (
        run("teacher-data", "a.tsv", "--type", edit_type).out == f"{source}\tWell he goes to the park today\n"
    )


def test_vocab_keeps_the_commonest_and_reports_coverage(run, folder):
    (folder / "a.tsv").write_text("x\tx the\ny\ty the\nz\tz an\nhe go\the goes\n")
    assert "coverage 75.0% (3 of 4" in run("vocab", "a.tsv", "--size", 1).out
    assert Vocabulary.load(folder / "vocab").words == ["", "the"]
    assert "coverage 50.0% (2 of 4" in run("vocab", "a.tsv", "--head", "flat", "--size", 3).out
    assert (folder / "vocab/labels.txt").read_text().split() == [
        "$KEEP", "$DELETE", "$APPEND_the", "@@UNKNOWN@@", "@@PADDING@@"
    ]  # fmt: skip
