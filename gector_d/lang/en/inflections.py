"""lemminflect's tables of English word forms, searched in place.

Importing lemminflect imports spaCy, and torch with it, and then parses every row, which takes seconds.
"""

import gzip
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

Forms = dict[str, tuple[str, ...]]
"""The spellings of each form of one lemma, by Penn Treebank tag, the usual spelling first."""

# For each part of speech: the tags of the lemma itself, and those of the columns that follow it.
_TAGS = {
    "noun": (("NN",), ("NNS",)),
    "verb": (("VB", "VBP"), ("VBD", "VBN", "VBG", "VBZ")),
    "adj": (("JJ",), ("JJR", "JJS")),
}
# These verbs have no row, or one for another sense, and are given no other part of speech.
_PAST_OF_MODAL = {
    "can": "could",
    "may": "might",
    "will": "would",
    "shall": "should",
    "must": "must",
    "ought": "ought",
}
_AUXILIARIES: dict[str, Forms] = {
    **{verb: {"VB": (verb,), "VBD": (past,)} for verb, past in _PAST_OF_MODAL.items()},
    "dare": {"VB": ("dare",)},
    "be": {
        "VB": ("be",),
        "VBD": ("was", "were"),
        "VBG": ("being",),
        "VBN": ("been",),
        "VBP": ("am", "are"),
        "VBZ": ("is",),
    },
}


def forms_of_lemmas(word: str) -> Iterator[Forms]:
    """The forms of each noun, verb and adjective that the lower-case `word` can be a form of."""
    rows = (*_rows("lemma_lu.csv.gz", word), *_rows("lemma_overrides.csv", word))
    lemmas = {part: spellings.split("/") for part, spellings in rows}
    return (_forms(lemma, part) for part in _TAGS for lemma in lemmas.get(part, ()))


def _forms(lemma: str, part: str) -> Forms:
    own, others = _TAGS[part]
    forms: Forms = dict(_AUXILIARIES.get(lemma, {}))
    for found, *columns in () if forms else _rows("infl_lu.csv.gz", lemma):
        if found == part:
            forms |= {tag: tuple(cell.split("/")) for tag, cell in zip(others, columns, strict=False) if cell}
            forms |= dict.fromkeys(own, (lemma,))
    forms |= {tag.upper(): (spelling,) for tag, spelling in _rows("infl_overrides.csv", lemma)}
    return {tag: spellings for tag, spellings in forms.items() if tag in own + others}


def _rows(table: str, word: str) -> Iterator[list[str]]:
    """The other cells, in lower case, of each row that starts with `word`."""
    lines = _lines(table)
    start, end = (bisect_left(lines, word + mark) for mark in ",-")  # the hyphen comes next after the comma
    rows = (line.lower().split(",") for line in lines[start:end])
    return (cells for first, *cells in rows if first == word)


@cache
def _lines(table: str) -> list[str]:
    data = Path(str(distribution("lemminflect").locate_file(f"lemminflect/resources/{table}"))).read_bytes()
    lines = (gzip.decompress(data) if table.endswith(".gz") else data).decode().splitlines()
    lines = sorted(map(str.strip, lines))
    del lines[bisect_left(lines, "#") : bisect_left(lines, "$")]  # the comments
    return lines
