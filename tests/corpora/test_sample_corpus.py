"""The corpus in data/ is what its README says."""

from pathlib import Path

from gector_d.corpora.pairs import read_pairs
from gector_d.edits.extract import extract_tags
from gector_d.edits.tags import CASES, INFLECTIONS, MERGES, PLURAL, SINGULAR, SPLIT, Op
from gector_d.edits.transforms import names

DATA = Path(__file__).parents[2] / "data"


def name(*change):
    return next(names(*change, by_dictionary=False))  # the spelling index takes seconds to build


def test_training_pairs_cover_every_kind_of_tag():
    pairs = read_pairs(DATA / "train.tsv")
    tags = {
        tag for source, target, _ in pairs for chain in extract_tags(source, target, name) for tag in chain
    }
    assert tags >= {*CASES, *INFLECTIONS, *MERGES, PLURAL, SINGULAR, SPLIT}
    assert {tag.op for tag in tags} >= {Op.APPEND, Op.DELETE, Op.REPLACE}


def test_no_development_sentence_is_trained_on():
    dev, train, synthetic = (
        {tuple(pair.target) for pair in read_pairs(DATA / name)}
        for name in ("dev.m2", "train.tsv", "synthetic.tsv")
    )
    assert len(dev) == 100
    assert dev.isdisjoint(train | synthetic)
