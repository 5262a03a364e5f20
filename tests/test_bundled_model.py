"""The model that ships, through the public interfaces."""

import subprocess
import sys

import pytest
from recipes import ROOT

from gector_d import Corrector
from gector_d.scoring import load_scorer
from gector_d.tagger.folder import BUNDLED

CORRECTED = {
    "She go to school.": "She goes to school.",
    "We bought three ticket.": "We bought three tickets.",
    "She go home.  It rains.": "She goes home.  It rains.",
    "🙂🙂 He have a dog.": "🙂🙂 He has a dog.",
    "The ☃ café  have a menu.": "The ☃ café  has a menu.",
    "She don’t know.": "She doesn’t know.",
}
UNCHANGED = [
    "The subtenants signed the addendum.",
    "Deploy it with kubectl on macOS.",
    "The colour of the centre is grey.",
    "The color of the center is gray.",
    "echo $START now",
    "$DELETE_ALL",
    "<s>",
    "-1",
    "- faster startup",
    "It returns a `Node`.",
]


@pytest.fixture(scope="module")
def corrector():
    return Corrector()


@pytest.mark.parametrize(("text", "expected"), [*CORRECTED.items(), *zip(UNCHANGED, UNCHANGED, strict=True)])
def test_sentences(corrector, text, expected):
    result = corrector.correct(text)
    assert result.text == expected
    assert all(text[edit.start : edit.end] == edit.original for edit in result.edits)


def test_an_error_after_600_words_is_reached(corrector):
    start = "We walked along the river and we talked about the weather and " * 50
    assert corrector.correct(start + "we bought three ticket").text.rstrip(".").endswith("three tickets")


def test_a_sentence_gets_the_same_edits_alone_and_among_others(corrector):
    lines = (ROOT / "data/train.tsv").read_text(encoding="utf-8").splitlines()[::4]
    texts = [line.split("\t")[0] for line in lines]
    together = list(corrector.correct_many(texts))
    assert together == list(map(corrector.correct, texts))
    assert sum(bool(result.edits) for result in together) > len(texts) / 2


def test_the_command_keeps_all_else_and_never_loads_torch(tmp_path):
    script = (
        "import atexit, sys, gector_d.cli as cli; atexit.register(lambda: print('torch' in sys.modules)); "
    )
    text = b"\xef\xbb\xbf\tShe go to school.\r\n\r\nIt  rains."
    command = [sys.executable, "-c", script + "cli.main()", "correct"]
    result = subprocess.run(command, input=text, capture_output=True, cwd=tmp_path, check=True)
    assert (result.stdout.rstrip(), result.stderr) == (text.replace(b"go", b"goes") + b"False", b"")


def test_it_fits_in_60_megabytes():
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) <= 60_000_000


def test_bea_dev(corpora):
    pytest.importorskip("en_core_web_sm", reason="ERRANT needs spaCy's English model")
    scorer = load_scorer("errant", corpora / "en/dev/bea.m2")
    results = Corrector(tokenized=True).correct_many(map(" ".join, scorer.sources))
    assert scorer.score([result.text for result in results]).value >= 52
