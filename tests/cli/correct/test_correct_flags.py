import json
import sys

import pytest
from scripted import Scripted

from gector_d import Corrector
from gector_d.corpora.m2 import read_m2

MODELS = {
    None: {"go": "$REPLACE_goes", "the": "$DELETE", "goes": "$APPEND_back", "two": "$REPLACE_three"},
    "swapper": {"“": "$DELETE", "only": "$MERGE_SWAP", "": "$APPEND_Yes"},
    "deleter": {"the": "$DELETE"},
    "idle": {},
}


@pytest.fixture(autouse=True)
def scripted(monkeypatch):
    monkeypatch.setattr("gector_d.models.loading.find_model", str, raising=False)
    monkeypatch.setattr("gector_d.models.loading.load_tagger", lambda name, _: Scripted(MODELS[name], 0.6))


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--rounds 1", "goes to top two"),
        ("--iteration_count 1", "goes to top two"),
        ("--n_iteration=1 --no-guards", "goes to top three"),
        ("--rounds 2 --batch_size 1", "goes back to top two"),
        ("--keep-bias 0.3", "go to the top two"),
        ("--keep_confidence 0.3", "go to the top two"),
        ("--additional_confidence 0.3 --additional_del_confidence 0.2", "go to top two"),
        ("--rounds 1 --additional_del_confidence -0.3", "goes to the top two"),
        ("--tag-threshold 0.7 --delete-bias 0.2", "go to top two"),
        ("--sentence-threshold 0.7 --delete-bias 0.2", "go to the top two"),
        ("--min_error_probability 0.7 --delete-bias 0.2", "go to the top two"),
        (
            "--min-error-probability 0.55 --keep-bias -0.4 --delete-bias -0.1 --rounds 1",
            "goes to the top two",
        ),
        ("--min_error_prob 0.7", "go to the top two"),
        ("--restore_dir deleter", "go to top two"),
        ("--model deleter --model idle", "go to the top two"),
        ("--model_path deleter idle --weights 2 1.5 -", "go to top two"),
        ("--model deleter --weights 1 --model idle --weights 2", "go to the top two"),
    ],
)
def test_flags(run, flags, expected):
    assert run("correct", *flags.split(), stdin=b"We go to the top two.") == (0, f"We {expected}.", "")


@pytest.mark.parametrize("flags", [("--input_file", "--output_file"), ("--input", "--out")])
def test_gectors_files_are_tokenised(run, tmp_path, flags):
    source, output = tmp_path / "my {input}", tmp_path / "out"
    source.write_text("Pass the salt , not the.\n")
    assert run("correct", flags[0], source, flags[1], output).status == 0
    assert output.read_text() == "Pass salt , not the.\n"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--model_path --trace", "--model_path: needs a value"),
        ("--model_path idle deleter --weights 1", "weights: expected 2"),
        ("--keep_confidence 2", "--keep-bias"),
        ("--device tpu", "--device"),
        ("--beams 0", "--beams"),
        ("--disable typos", "--disable"),
        ("--check --in-place", "--check: cannot be used with --in-place"),
        ("--in-place -o out", "--in-place: cannot be used with --output"),
        ("--interactive --format diff", "--interactive: cannot be used with --format"),
        ("--markdown --tokenized", "--markdown: cannot be used with --tokenized"),
        ("--format m2 --disable case", "--format m2: cannot be used with --disable"),
        ("--in-place", "stdin: cannot be rewritten"),
    ],
)
def test_bad_flags(run, flags, cause):
    status, out, err = run("correct", *flags.split())
    assert (status, out, cause in err) == (2, "", True)


@pytest.mark.parametrize(
    ("flags", "device", "search"),
    [
        ("", "auto", {}),
        ("--device cpu --beams 4", "cpu", {"beams": 4}),
        ("--device cuda --two-pass", "cuda", {"two_pass": True}),
    ],
)
def test_the_device_and_the_search_reach_the_corrector(run, monkeypatch, flags, device, search):
    given = {}
    monkeypatch.setattr(
        "gector_d.corrector.Corrector", lambda **options: given.update(options) or Corrector()
    )
    assert run("correct", *flags.split()).status == 0
    assert (given["device"], given["search"]) == (device, search)


def test_batch_size_bounds_what_is_decoded_together():
    model = Scripted({})
    results = Corrector(model, batch_size=2).correct_many(f"It is {number}." for number in range(9))
    next(results)
    assert len(model.asked) == 2


def test_trace_shows_each_round_on_standard_error(run):
    _, out, err = run("correct", "--trace", "--rounds", 2, stdin=b"We go to the bed.\nFine.\n")
    assert out == "We goes back to bed.\nFine.\n"
    assert err.splitlines() == [
        "round 1: We go[$REPLACE_goes 0.60] to the[$DELETE 0.60] bed .",
        "round 2: We goes[$APPEND_back 0.60] to bed .",
        "result:  We goes back to bed .",
        "result:  Fine .",
    ]


def test_m2_has_a_block_for_each_line_with_tokens_as_typed(run):
    text = "Use `a b`. Al only ’s fine.\n\n"
    assert run("correct", "--format", "m2", "--model", "swapper", "--rounds", 1, stdin=text.encode()).out == (
        "S Use `a b` . Al only ’s fine .\n"
        "A 0 0|||M:MISSING-WORD|||Yes|||REQUIRED|||-NONE-|||0\n"
        "A 4 4|||M:MISSING-WORD|||Yes|||REQUIRED|||-NONE-|||0\n"
        "A 5 7|||R:WORD-ORDER|||’s only|||REQUIRED|||-NONE-|||0\n\n"
        "S \nA -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0\n\n"
    )


def test_m2_holds_the_edits_of_the_text_and_scorers_read_it(run, tmp_path, monkeypatch, capsysbinary):
    source, text, m2 = tmp_path / "source", tmp_path / "text", tmp_path / "edits.m2"
    source.write_text("We go to the bed .\nFine .\n")
    for output, name in ((text, "text"), (m2, "m2")):
        run("correct", "--input_file", source, "--rounds", 2, "--format", name, "-o", output)
    assert [" ".join(each.target(0)) for each in read_m2(m2)] == text.read_text().splitlines()
    score = json.loads(run("score", text, "--ref", m2, "--metric", "m2", "--json").out)
    assert (score["tp"], score["fp"], score["fn"]) == (3, 0, 0)
    compare = pytest.importorskip("errant.commands.compare_m2")
    monkeypatch.setattr(sys, "argv", ["errant_compare", "-hyp", str(m2), "-ref", str(m2), "-cat", "3"])
    compare.main()
    assert b"\n3\t0\t0\t1.0" in capsysbinary.readouterr().out
