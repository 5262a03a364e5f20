from importlib.util import find_spec

import pytest

from gector_d.scoring.errant import extraction


@pytest.fixture
def annotator():
    """ERRANT's own annotator."""
    if not (find_spec("errant") and find_spec(extraction.MODEL)):
        pytest.skip(f"needs errant and spaCy's {extraction.MODEL} (see docs/guides/scoring.md)")
    return extraction.annotator()


@pytest.fixture
def write(tmp_path):
    """Save lines under a name."""

    def write(name, *lines):
        path = tmp_path / name
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    return write


@pytest.fixture
def write_m2(write):
    """Save sentences, each a source followed by edits written `span|type|correction|annotator`."""

    def lines(source, *edits):
        yield f"S {source}"
        for edit in edits:
            span, kind, rest = edit.split("|", 2)
            correction, annotator = rest.rsplit("|", 1)
            yield f"A {span}|||{kind}|||{correction}|||REQUIRED|||-NONE-|||{annotator}"
        yield ""

    return lambda *sentences: write("gold.m2", *(line for each in sentences for line in lines(*each)))
