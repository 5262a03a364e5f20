import gzip
from pathlib import Path

import pytest

from gector_d import parallel
from gector_d.corpora.pairs import read_pairs

DATA = Path(__file__).parents[2] / "data"
SENTENCE = "Yesterday he bought an apple in the market"


@pytest.fixture
def clean(tmp_path):
    path = tmp_path / "clean.txt"
    path.write_text(f"{SENTENCE}\n" * 200)
    return path


def test_the_seed_decides_the_output_and_the_cores_do_not(run, clean, monkeypatch):
    def output(seed, cores):
        monkeypatch.setattr(parallel, "cores", lambda: cores)
        return run("synthesize", *[clean] * 30, "--tokenized", "--seed", seed, "-o", "-").out.splitlines()

    lines = output(1, cores=1)
    assert len(lines) == 6000
    assert lines[:2000] != lines[2000:4000]
    assert lines == output(1, cores=3) != output(2, cores=1)


def test_raw_text_is_tokenised_and_blank_lines_are_skipped(run):
    result = run("synthesize", "-", "--rate", 0, "-o", "-", stdin="I don’t know.\r\n\n a\tb\n".encode())
    assert result.out == "I do n't know .\tI do n't know .\na b\ta b\n"


def test_gzip_in_and_out_and_a_second_run_replaces(run, tmp_path):
    clean, output = tmp_path / "clean.txt.gz", tmp_path / "out.tsv.gz"
    clean.write_bytes(gzip.compress(b"He has a dog .\n"))
    for _ in range(2):
        assert run("synthesize", clean, "--tokenized", "-o", output).status == 0
    assert [pair.target for pair in read_pairs(output)] == [["He", "has", "a", "dog", "."]]


@pytest.mark.parametrize("name", ["train.tsv", "dev.m2"])
def test_a_corpus_gives_its_corrected_side(run, name):
    lines = run("synthesize", DATA / name, "--rate", 0, "-o", "-").out.splitlines()
    assert [line.split("\t")[0].split() for line in lines] == [
        pair.target for pair in read_pairs(DATA / name)
    ]


def test_the_mix_is_shown_beside_the_corpus(run, clean, tmp_path):
    corpus = tmp_path / "corpus.tsv"
    corpus.write_text("in market\tin the market\nin the market\tin the market\n" * 20)
    result = run("synthesize", clean, "--tokenized", "--learn-from", corpus, "-o", "-")
    rows = [" ".join(line.split()) for line in result.err.splitlines()]
    assert rows[:2] == ["synthetic corpus", "APPEND word (% of tags) 100.0 100.0"]
    assert rows[-1] == "Wrote 200 pairs to -"


def test_listed_misspellings_are_used(run, clean, tmp_path):
    listed = tmp_path / "list.dat"
    listed.write_text("$market\nmarkit\n")
    arguments = ("synthesize", clean, "--tokenized", "--rate", 10, "-o", "-")
    assert "markit" not in run(*arguments).out
    assert "markit" in run(*arguments, "--misspellings", listed).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["clean.txt", "missing.txt"], "missing.txt: No such file"),
        (["clean.txt", "--learn-from", "missing.m2"], "missing.m2: No such file"),
        (["clean.txt", "--misspellings", "clean.txt"], "clean.txt:1: expected '$word'"),
        (["clean.txt", "empty.txt"], "empty.txt: holds no sentences"),
        (["clean.txt", "latin.txt"], "latin.txt:2: not UTF-8"),
        (["clean.txt", "--rate", "-1"], "--rate must be 0 or more"),
        (["clean.txt", "--rate", "nan"], "--rate must be 0 or more"),
        (["out.tsv"], "out.tsv: is also an input"),
    ],
)
def test_bad_input_leaves_the_output_alone(run, clean, monkeypatch, arguments, message):
    monkeypatch.chdir(clean.parent)
    Path("empty.txt").write_text("\n \n")
    Path("latin.txt").write_bytes(b"tea\ncaf\xe9\n")
    Path("out.tsv").write_text("old\told\n")
    result = run("synthesize", *arguments, "--tokenized", "-o", "out.tsv")
    assert result.status == 2
    assert result.err.startswith(f"gector-d: {message}") and result.err.count("\n") == 1
    assert Path("out.tsv").read_text() == "old\told\n"
