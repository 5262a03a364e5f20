import random
import sys

import pytest

from gector_d.errors import InputError
from gector_d.scoring import Counts, load_scorer
from gector_d.scoring.errant import extraction


def noisy_pairs(count):
    """Pairs full of repeated, recased and swapped words, where alignments tie."""
    generator = random.Random(0)
    words = ["the", "The", "cat", "cats", "had", "to", "go", ",", "'s", "very"]
    for _ in range(count):
        source = generator.choices(words, k=generator.randint(1, 9))
        target = list(source)
        for _ in range(generator.randint(1, 3)):
            start = generator.randint(0, len(target))
            span = slice(start, start + generator.randint(0, 2))
            target[span] = generator.choice(
                [target[span][::-1], generator.choices(words, k=generator.randint(0, 2))]
            )
        yield tuple(source), tuple(target)


def test_shortcuts_give_the_edits_of_plain_errant(annotator):
    obvious = 0
    for pair, edits in extraction.extract_edits(noisy_pairs(400)).items():
        plain = annotator.annotate(*(annotator.parse(" ".join(tokens)) for tokens in pair))
        assert edits == [(edit.o_start, edit.o_end, edit.type, edit.c_str) for edit in plain], pair
        if untyped := extraction.obvious_edits(*pair):
            obvious += 1
            assert untyped == [edit._replace(type="") for edit in edits], pair
    assert obvious > 50


def test_counts_by_type(annotator, write_m2):
    gold = write_m2(
        ["She go to school .", "1 2|R:VERB:SVA|goes|0"],
        ["I have two cat .", "3 4|R:NOUN:NUM|cats|0", "1 2|UNK|have|0"],
        ["We like music .", "-1 -1|noop|-NONE-|0"],
    )
    score = load_scorer("errant", gold).score(
        ["She goes to school .", "I have two cat .", "We like the music ."]
    )
    assert score.counts == (1, 1, 1)
    assert score.by_type == {"M:DET": (0, 1, 0), "R:NOUN:NUM": (0, 0, 1), "R:VERB:SVA": (1, 0, 0)}
    assert score.signature.startswith("errant|errant:3.")


def test_annotators_are_chosen_as_errant_compare_chooses(annotator, write, monkeypatch, capsys):
    from errant.commands import compare_m2, parallel_to_m2

    generator = random.Random(1)
    sources, hypotheses = zip(*noisy_pairs(60), strict=True)
    references = [[generator.choice([s, h, h[1:], (*h, "go")]) for s, h in noisy_pairs(60)] for _ in range(3)]
    source, output, *texts = (
        write(f"{n}.txt", *map(" ".join, text)) for n, text in enumerate([sources, hypotheses, *references])
    )
    gold, edits = write("gold.m2"), write("edits.m2")
    monkeypatch.setattr("errant.load", lambda language: annotator)
    for command, arguments in [
        (parallel_to_m2, ["-orig", source, "-cor", *texts, "-out", gold]),
        (parallel_to_m2, ["-orig", source, "-cor", output, "-out", edits]),
        (compare_m2, ["-hyp", edits, "-ref", gold, "-cat", 3]),
    ]:
        monkeypatch.setattr(sys, "argv", ["errant", *map(str, arguments)])
        command.main()
    rows = [line.split() for line in capsys.readouterr().out.splitlines() if ":" in line]

    score = load_scorer("errant", gold).score(output, check=False)
    assert score.by_type == {row[0]: Counts(*map(int, row[1:4])) for row in rows}
    assert score.counts == Counts.total(score.by_type.values())
    assert min(score.counts) > 0


def test_a_missing_extra_says_how_to_install_it(write_m2, monkeypatch):
    monkeypatch.setattr(extraction, "annotator", extraction.annotator.__wrapped__)
    monkeypatch.setitem(sys.modules, "errant", None)
    with pytest.raises(InputError, match=r"pip install '\.\[eval\]'"):
        load_scorer("errant", write_m2(["Hello ."]))


def test_a_missing_model_says_how_to_install_it(write_m2, monkeypatch):
    pytest.importorskip("errant")
    monkeypatch.setattr(extraction, "annotator", extraction.annotator.__wrapped__)
    monkeypatch.setattr("spacy.util.is_package", lambda name: False)
    with pytest.raises(InputError, match="python -m spacy download en_core_web_sm"):
        load_scorer("errant", write_m2(["Hello ."]))


def test_official_counts_on_bea_dev(annotator, corpora):
    scorer = load_scorer("errant", corpora / "en/dev/bea.m2")
    assert scorer.score(corpora / "scoring/gector-2024.bea.txt").counts == (2858, 1633, 4603)
    assert scorer.score(corpora / "scoring/t5-11b.bea.txt").counts == (3815, 2441, 3646)
