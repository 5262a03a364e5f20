import gzip

import pytest
from hypothesis import given
from strategies import tokens

from gector_d.corpora.labels import format_labels, parse_labels
from gector_d.corpora.pairs import read_pairs, read_parallel
from gector_d.edits.apply import apply_tags
from gector_d.edits.extract import extract_tags
from gector_d.edits.transforms import gector_name
from gector_d.errors import InputError

M2 = """\
S The the cat sit on mat
A 1 2|||U:DET||||||REQUIRED|||-NONE-|||0
A 3 4|||R:VERB|||sits||sat|||REQUIRED|||-NONE-|||0
A 5 5|||M:DET|||the|||REQUIRED|||-NONE-|||0
A 0 1|||U:DET|||-NONE-|||REQUIRED|||-NONE-|||1

S Fine here
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S Odd blorp
A 1 2|||UNK|||blorp blorp|||REQUIRED|||-NONE-|||0
"""
TSV = "He go\tHe goes\nGone\t\n\tNew\n"
SAVED_AS = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "odd spaces": lambda text: text.replace(" ", " \u00a0").replace("\n", " \n"),
    "no final newline": lambda text: text[:-1],
}


def read(path, text, **options):
    path.write_bytes(gzip.compress(text.encode()) if path.suffix == ".gz" else text.encode())
    return [(" ".join(source), " ".join(target)) for source, target, _ in read_pairs(path, **options)]


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("suffix", ["", ".gz"])
def test_m2_and_tsv_however_saved(tmp_path, save, suffix):
    assert read(tmp_path / f"a.m2{suffix}", save(M2)) == [
        ("The the cat sit on mat", "The cat sits on the mat"),
        ("Fine here", "Fine here"),
        ("Odd blorp", "Odd blorp"),
    ]
    assert read(tmp_path / f"a.tsv{suffix}", save(TSV)) == [("He go", "He goes"), ("", "New")]


def test_a_spreadsheets_header_and_quoting_are_undone(tmp_path):
    text = '"Source"\t"Target"\n"He go"\t""" Go ! "" he said"\n" Hi "\t"\nsource\ttarget\n'
    assert read(tmp_path / "a.tsv", text) == [
        ("He go", '" Go ! " he said'),
        ('" Hi "', '"'),
        ("source", "target"),
    ]


def test_an_edit_outside_its_sentence_is_named_and_left_out(tmp_path, caplog):
    end = "|||REQUIRED|||-NONE-|||0\n"
    assert read(tmp_path / "a.m2", f"S a b c\nA 4 4|||M|||.{end}A 0 1|||R|||A{end}") == [("a b c", "A b c")]
    assert "a.m2:2: span 4 4 is outside a sentence of 3 tokens" in caplog.text


def test_parallel_files_may_be_raw_and_have_gaps(tmp_path, caplog):
    (tmp_path / "s").write_text("Two dog ran.\nHe go.\n")
    (tmp_path / "t").write_text("Two dogs ran.\n\n")
    pairs = list(read_parallel(tmp_path / "s", tmp_path / "t"))
    assert pairs == [(["Two", "dog", "ran", "."], ["Two", "dogs", "ran", "."], 1)]
    assert "t: skipped 1 with no correction (line 2)" in caplog.text


def test_another_annotator(tmp_path):
    assert read(tmp_path / "a.m2", M2, annotator=1)[0][1] == "the cat sit on mat"
    with pytest.raises(InputError, match=r"no annotator 2, only \[0, 1\]"):
        read(tmp_path / "a.m2", M2, annotator=2)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.m2", "A 0 1|||R|||x|||REQUIRED|||-NONE-|||0\n", "a.m2:1: not M2"),
        ("a.m2", "S a b\nA 0 1|||R|||x\n", "a.m2:2: broken M2 edit"),
        ("a.tsv", "a\tb\nno tab\n", "a.tsv:2: expected a source, a separator and a correction"),
        ("a.tsv", "1\ta\tb\n", "a.tsv:1: no source and correction among the columns '1', 'a', 'b'"),
        ("a.tsv", "\n \n", "holds no sentence pairs"),
        ("a.txt", "Just a sentence .\n", "must be named .m2, .tsv, .csv"),
        ("a.txt", "$STARTSEPL|||SEPR$KEEP aSEPL|||SEPR$FROB\n", r"a.txt:1: unknown tag '\$FROB'"),
    ],
)
def test_broken_corpora_name_the_line_and_cause(tmp_path, name, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / name, text)


def test_parallel_files_may_differ_in_blank_lines_at_the_end(tmp_path):
    (tmp_path / "s").write_text("a\n\nc\n\n\n")
    (tmp_path / "t").write_text("A\nB\nC")
    assert list(read_parallel(tmp_path / "s", tmp_path / "t")) == [
        (["a"], ["A"], 1),
        ([], ["B"], 2),
        (["c"], ["C"], 3),
    ]


def test_label_files_are_read_by_gectors_rules(tmp_path):
    line = (
        "$STARTSEPL|||SEPR$KEEP itSEPL|||SEPR$TRANSFORM_AGREEMENT_PLURAL aSEPL|||SEPR$KEEPSEPL__SEPR$APPEND__"
    )
    assert read(tmp_path / "a.txt", line) == [("it a", "its a _")]


@given(tokens, tokens)
def test_label_lines_round_trip(source, target):
    read_source, chains = parse_labels(format_labels(source, extract_tags(source, target, gector_name)))
    assert (read_source, apply_tags(read_source, chains)) == (source, target)
