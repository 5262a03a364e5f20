import subprocess
import sys

import pytest

from gector_d.errors import InputError
from gector_d.scoring import load_scorer, maxmatch


def test_a_hypothesis_is_measured_once_for_its_sentence(write_m2, monkeypatch):
    scorer = load_scorer("m2", write_m2(["a b", "1 2|R|x|0"], ["a c", "1 2|R|y|0"]))
    built = []
    build = maxmatch.build_lattice
    monkeypatch.setattr(maxmatch, "build_lattice", lambda *pair: built.append(pair) or build(*pair))

    assert scorer.score(["a x", "a x"]).counts == (1, 1, 1)
    assert scorer.score([["a", "x"], ["a", "y"]]).counts == (2, 0, 0)
    assert scorer.score(["a  x", "a x"]).counts == (1, 1, 1)
    assert len(built) == 3


def test_the_signature_follows_the_references_not_their_bytes(write_m2):
    path = write_m2(["a b", "1 2|R|x|0", "1 2|R|y|1"])
    signature = load_scorer("m2", path).signature
    assert signature.startswith("m2|max-unchanged:2|refs:2|sentences:1|sha256:")

    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_scorer("m2", path).signature == signature
    assert load_scorer("m2", write_m2(["a b", "1 2|R|x|0", "1 2|R|z|1"])).signature != signature


def test_importing_loads_nothing_heavy():
    program = "import sys, gector_d.scoring; print(*{'spacy', 'errant', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == []


@pytest.mark.parametrize(("metric", "limit"), [("errant", 500), ("m2", 1000), ("tags", 10_000)])
def test_a_changed_sentence_over_the_limit_is_refused_by_its_line(tmp_path, metric, limit):
    words = ["word"] * (limit + 1)
    (tmp_path / "long.m2").write_text(f"S a\n\nS {' '.join(words)}\n")
    scorer = load_scorer(metric, tmp_path / "long.m2")
    assert scorer.score(["a", words]).counts == (0, 0, 0)
    with pytest.raises(InputError, match=f":2: a sentence of {limit + 1:,} tokens is over the limit"):
        scorer.score(["a", words[1:]])
