import csv
import io
import json

import pyarrow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from gector_d.corpora.delimited import read_csv, read_tsv
from gector_d.corpora.pairs import read_annotated, read_pairs
from gector_d.errors import InputError
from gector_d.scoring.tags import TagScorer

RAW = [("Two dog ran.", "Two dogs ran."), ('He say, "don’t go".', 'He says, "don’t go".')]
TOKENS = [
    ("Two dog ran .", "Two dogs ran ."),
    ('He say , " do n\'t go " .', 'He says , " do n\'t go " .'),
]
SOURCES, TARGETS = map(list, zip(*RAW, strict=True))


@pytest.fixture
def read(tmp_path):
    def read(name, text, *arguments, **options):
        (tmp_path / name).write_bytes(text.encode())
        pairs = read_pairs(tmp_path / name, *arguments, **options)
        return [(" ".join(source), " ".join(target)) for source, target, _ in pairs]

    return read


def table(*rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def records(*names):
    return [dict(zip(names, pair, strict=True)) for pair in RAW]


@pytest.mark.parametrize(("name", "delimiter"), [("a.csv", ","), ("a.csv", ";"), ("a.txt", "\t")])
@pytest.mark.parametrize(
    "rows",
    [
        RAW,
        [(" Source ", "TARGET "), *RAW],
        [("target", "source"), *(pair[::-1] for pair in RAW)],
        [["Our corrections"], ["Exported", "2024-05-01"], [], ("text", "correction"), *RAW, ("", "")],
        [("id", "correctedSentence", "Original text", ""), *((7, new, old, "") for old, new in RAW)],
        [("src", "tgt"), RAW[0], ("src", "tgt"), [cell.replace(" ", "\r\n") for cell in RAW[1]]],
    ],
)
def test_tables_go_by_the_names_of_their_columns(read, name, delimiter, rows):
    assert read(name, "\ufeff" + table(*rows, delimiter=delimiter)) == TOKENS


@pytest.mark.parametrize(
    "content",
    [
        records("original_text", "correct_text"),
        records("text", "correction"),
        RAW,
        {"version": 1, "data": records("input", "output")},
        dict(zip("ab", records("source", "target"), strict=True)),
        {"source": SOURCES, "target": TARGETS},
        {"source": dict(enumerate(SOURCES)), "target": dict(enumerate(TARGETS))},
        {"columns": ["source", "target"], "index": [0, 1], "data": RAW},
        [{"sentence": old, "corrections": [new, old]} for old, new in RAW],
        [{"src": old.split(), "tgt": new.split()} for old, new in TOKENS],
    ],
)
def test_shapes_of_json(read, content):
    assert read("a.json", "\ufeff" + json.dumps(content, indent=1).replace("\n", "\r\n")) == TOKENS


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_json_lines(read, name):
    assert read(name, "\n\n".join(map(json.dumps, records("src", "tgt")))) == TOKENS


def test_parquet(tmp_path, caplog):
    columns = {"id": [1, 2, 3], "fixed": [*TARGETS, None], "text": [*SOURCES, "Lost."]}
    parquet.write_table(pyarrow.table(columns), tmp_path / "a.parquet")
    assert [(" ".join(old), " ".join(new)) for old, new, _ in read_pairs(tmp_path / "a.parquet")] == TOKENS
    assert "skipped 1 with no correction (line 3)" in caplog.text


@pytest.mark.parametrize("columns", [("satz", "Korrektur"), (3, 1), ("3", "1")])
def test_columns_by_option(read, columns):
    text = table(("Korrektur", "Nr", "Satz"), *((new, 1, old) for old, new in RAW))
    assert read("a.csv", text, columns=columns) == TOKENS


def test_numbered_columns_need_no_header(read):
    assert read("a.csv", table(*((1, *pair, "x") for pair in RAW)), columns=(2, 3)) == TOKENS


def test_a_file_without_the_named_columns_is_read_as_usual(read, caplog):
    assert read("a.csv", table(("source", "target"), *RAW), columns=("old", "new")) == TOKENS
    assert "has no columns 'old', 'new', so 'source', 'target' are read" in caplog.text


def test_several_corrections_are_annotators_and_a_blank_one_is_none(read, tmp_path, caplog):
    text = table(("source", "ref0", "ref1"), ("a b", "a c", "a d"), ("e f", "e g", ""), ("h i", " ", ""))
    assert read("a.csv", text, 1) == [("a b", "a d")]
    assert "skipped 1 with no reference 1 (line 3)" in caplog.text
    assert "skipped 1 with no correction (line 4)" in caplog.text
    assert TagScorer(read_annotated(tmp_path / "a.csv")).score(["a d", "e g", "h j"]).counts == (2, 0, 0)


def test_tokenised_text_stays_as_it_is_and_raw_rows_among_it_are_split(read):
    kept = ("A well-known cat , etc. sit .", "A well-known cat , etc. sits .")
    text = table(kept, ("Two dog walked.", "Two dogs walked."), delimiter="\t")
    assert read("a.tsv", text) == [kept, ("Two dog walked .", "Two dogs walked .")]


def test_quotation_marks_that_no_spreadsheet_wrote_are_text(read):
    assert read("a.tsv", '"Go home."\t"Go home," I say.\n"Stop.\t"Stop!\nNow."\tNow!"\n') == [
        ('" Go home . "', '" Go home , " I say .'),
        ('" Stop .', '" Stop !'),
        ('Now . "', 'Now ! "'),
    ]


def test_a_long_raw_paragraph_is_cut_where_both_sides_end_a_sentence(read):
    old, new = (f"{verb} home. " * 30 for verb in ("He go", "He goes"))
    pairs = read("a.csv", table((old + "Yes. No.", new + "Yes, no.")))
    assert pairs == [*[("He go home .", "He goes home .")] * 30, ("Yes . No .", "Yes , no .")]


@pytest.mark.parametrize(
    ("name", "text", "columns", "message"),
    [
        ("a.csv", table(("Satz", "Neu"), *RAW), (), "a.csv:1: no source and correction among the columns 'S"),
        ("a.csv", table(("text_b", "text_a"), *RAW), (), "among the columns 'text_b', 'text_a'; name"),
        ("a.csv", "source,text,correction\nweb,a,b\n", (), "columns 'source', 'text' may be the source"),
        ("a.csv", "text,correct,correction\na,0,b\n", (), "may be the correction"),
        ("a.csv", "text,correct\n" + "He go home.,0\n" * 3, (), "a.csv:2: 'He go home.', '0' are no sent"),
        ("a.csv", "old,new\na,b\n", ("old", "knew"), "has no column named 'knew', among 'old', 'new'"),
        ("a.csv", "src,tgt\na,b\n", (1, 3), "has only the columns"),
        ("a.csv", "a,b\n", ("a",), "expected the source's and then a different one"),
        ("a.csv", "src,tgt\nYes, he go.,Yes.\n", (), "a.csv:2: has 3 cells, not 2"),
        ("a.csv", 'src,tgt\na,b\n"c,d\ne,f\n', (), "a.csv:3: not CSV"),
        ("a.csv", "src,tgt\n", (), "holds no sentence pairs"),
        ("a.jsonl", '{"src": "a", "tgt": "b"}\n{"src":\n', (), "a.jsonl:2: not JSON"),
        ("a.jsonl", '{"src": "a", "tgt": true}', (), "a.jsonl:1: expected text, not True"),
        ("a.jsonl", '{"src": "a", "tgt": "\\ud83d"}', (), "a.jsonl:1: has half of a character"),
        ("a.json", '["a", "b"]', (), "a.json:1: expected a source and its correction, not 'a'"),
        ("a.json", '{"train": [{}], "dev": [{}]}', (), "several lists of pairs"),
        ("a.json", '{"src": ["a"], "tgt": []}', (), "differ in length"),
        pytest.param("a.json", "[" * 100_000, (), "too deeply nested", id="deep"),
        ("a.parquet", "src,tgt", (), "a.parquet: not Parquet"),
    ],
)
def test_what_is_ambiguous_or_broken_is_refused(read, name, text, columns, message):
    with pytest.raises(InputError, match=message):
        read(name, text, columns=columns)


cells = st.text('ab ,;"\n', max_size=6).map(lambda text: f"x{text}y")


@settings(derandomize=True)
@given(st.lists(st.tuples(cells, cells), max_size=4), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_is_read_back(rows, delimiter):
    rows = [("src", "tgt"), *rows]
    lines = iter(table(*rows, delimiter=delimiter).splitlines())
    found = read_tsv(lines) if delimiter == "\t" else read_csv(lines, "a.csv")
    assert [[*map(str.split, row.cells)] for row in found] == [[*map(str.split, row)] for row in rows]


def test_commands_take_columns(run, tmp_path):
    (tmp_path / "a.csv").write_text("new,old\nTwo dogs.,Two dog.\n")
    result = run("teacher-data", tmp_path / "a.csv", "--type", "delete", "--columns", "old, new")
    assert result.out == "Two dog .\tTwo dogs .\n"
    result = run("synthesize", tmp_path / "a.csv", "--columns", "old,new", "--rate", 0, "-o", "-")
    assert result.out == "Two dogs .\tTwo dogs .\n"
