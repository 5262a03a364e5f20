"""Our tokenizer against spaCy's own."""

import random

import pytest

from gector_d.files import read_lines
from gector_d.lang.en import tokenizer

PARTS = [*"""aZé9.,-'"():;/@$%+_<>=*°…~—«😀漢Ж""", "..", "km", "US", "'s", "www.", ".com", "http://", "10.0"]


@pytest.fixture(scope="module")
def reference():
    blank = pytest.importorskip("spacy").blank("en").tokenizer
    blank.rules = {
        text: tokens
        for text, tokens in blank.rules.items()
        if text.lower() not in ("id", "wed") and "’" not in text and not text.isspace()
    }
    return blank


def differences(texts, reference):
    return [text for text in texts if tokenizer.split(text) != [token.text for token in reference(text)]]


def test_special_cases_alone_and_between_marks(reference):
    texts = [frame.format(case) for case in reference.rules for frame in ("{}", "({}).", "a,{}-b")]
    assert differences(texts, reference) == []


def test_random_mixtures(reference):
    generator, cases = random.Random(0), sorted(reference.rules)
    parts = PARTS * 15 + [case for case in cases if not case[0].isalpha()] + cases[::10]
    texts = ["".join(generator.choices(parts, k=generator.randint(1, 8))) for _ in range(5000)]
    assert differences(texts, reference) == []


def test_real_text(reference, corpora):
    lines = read_lines(corpora / "en/clean/blog_18f.txt.gz")
    chunks = {chunk for line in lines for chunk in line.split() if not chunk.isalpha() and len(chunk) < 100}
    assert len(chunks) > 10_000
    assert differences(chunks, reference) == []
