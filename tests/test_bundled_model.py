"""The model that ships, through the public interfaces."""

import subprocess
import sys

import numpy as np
import pytest
import torch
from recipes import ROOT

from gector_d import Corrector
from gector_d.corpora.pairs import read_pairs
from gector_d.models.folder import BUNDLED
from gector_d.models.tagger.export.early_exit import LEAST_FLOOR
from gector_d.models.tagger.loading import load_tagger
from gector_d.models.tagger.runtime.torch import TorchRuntime
from gector_d.models.tagger.thaw import thaw
from gector_d.scoring import load_scorer

SAMPLE = [" ".join(pair.source) for pair in read_pairs(ROOT / "data/train.tsv")][::4]
CORRECTED = {
    "She go to school.": "She goes to school.",
    "We bought three ticket.": "We bought three tickets.",
    "She go home.  It rains.": "She goes home.  It rains.",
    "🙂🙂 He have a dog.": "🙂🙂 He has a dog.",
    "The ☃ café  have a menu.": "The ☃ café  has a menu.",
    "She don’t know.": "She doesn’t know.",
    "We went to to the shop.": "We went to the shop.",
    "It takes a hour.": "It takes an hour.",
    "This isthe last step.": "This is the last step.",
    "Thanks alot.": "Thanks a lot.",
    "He stood infront of me.": "He stood in front of me.",
    "Tell me when theyre ready.": "Tell me when they're ready.",
    "It dosn't work.": "It doesn't work.",
    "The printer doen't work.": "The printer doesn't work.",
    "People should'nt have to pay.": "People shouldn't have to pay.",
    "The hike takes a least three hours.": "The hike takes at least three hours.",
    "It is easier to mend it then to replace it.": "It is easier to mend it than to replace it.",
    "Please sumbit the from by Friday.": "Please submit the form by Friday.",
    "The servr usualy retrys faild reqests.": "The server usually retries failed requests.",
    "I will definatly come.": "I will definitely come.",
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
    "This function is called by `close`.",
    "Run automake and then edit the maintscript.",
    "Has your sister had this happen?",
    "These parts are core for the product.",
    "She had had enough.",
    "I know that that is true.",
]


@pytest.fixture(scope="module")
def corrector():
    return Corrector(device="cpu")


@pytest.mark.parametrize(("text", "expected"), [*CORRECTED.items(), *zip(UNCHANGED, UNCHANGED, strict=True)])
def test_sentences(corrector, text, expected):
    result = corrector.correct(text)
    assert result.text == expected
    assert all(text[edit.start : edit.end] == edit.original for edit in result.edits)


def test_an_error_after_600_words_is_reached(corrector):
    start = "We walked along the river and we talked about the weather and " * 50
    assert corrector.correct(start + "we bought three ticket").text.rstrip(".").endswith("three tickets")


def test_a_sentence_gets_the_same_edits_alone_and_among_others(corrector):
    together = list(Corrector(device="cpu").correct_many(SAMPLE))
    assert together == list(map(corrector.correct, SAMPLE))
    assert sum(bool(result.edits) for result in together) > len(SAMPLE) / 2


def test_sparing_most_positions_the_last_block_loses_no_edit():
    tagger, sentences = load_tagger(), [tuple(text.split()) for text in SAMPLE]
    in_full = tagger.predict(sentences, LEAST_FLOOR - 0.01)
    for both in zip(in_full, tagger.predict(sentences, LEAST_FLOOR), strict=True):
        full, spared = ([guess for guess in each.guesses if guess.keep <= 0.5] for each in both)
        assert spared == full
    errors = np.concatenate([each.error for _, each in tagger.read(sentences, 0.5)])
    assert np.mean(errors == 0) > 0.5


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_torch_gives_nearly_the_same_corrections(corrector, device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU: set CUDA_VISIBLE_DEVICES")
    tagger = load_tagger(device=device)
    if device == "cpu":
        tagger.runtime = TorchRuntime(thaw(BUNDLED, tagger.spec))
        tagger.runtime.pads = True
    pairs = zip(Corrector(tagger).correct_many(SAMPLE[:30]), corrector.correct_many(SAMPLE[:30]), strict=True)
    assert sum(ours.text != theirs.text for ours, theirs in pairs) <= 2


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
    assert scorer.score([result.text for result in results]).value >= 55
