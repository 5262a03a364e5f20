"""The edits that `errant_parallel` finds in sentence pairs, found faster."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from itertools import chain
from typing import Any

from rapidfuzz.distance import Postfix, Prefix

from gector_d.corpora.m2 import M2Edit
from gector_d.errors import InputError, needs_extra
from gector_d.parallel import map_chunks
from gector_d.scoring.hypotheses import Sentence
from gector_d.scoring.references import Pair

MODEL = "en_core_web_sm"
_PAIRS_A_CHUNK = 16


def versions() -> dict[str, str]:
    """The versions of everything that the edits depend on."""
    model = annotator().nlp.meta["version"]
    return {"errant": version("errant"), "spacy": version("spacy"), MODEL: model}


@cache
def annotator() -> Any:
    """ERRANT's annotator, with only the parts of spaCy's pipeline that it reads."""
    with needs_extra("eval"):
        import errant
    import spacy

    if not spacy.util.is_package(MODEL):
        raise InputError(f"ERRANT needs spaCy's English model: run python -m spacy download {MODEL}")
    return errant.load("en", spacy.load(MODEL, exclude=["ner", "senter"]))


def extract_edits(pairs: Iterable[Pair]) -> dict[Pair, list[M2Edit]]:
    """The typed edits of each distinct pair, parsed in batches on all cores."""
    distinct = list(dict.fromkeys(pairs))
    found = chain.from_iterable(map_chunks(_annotate, distinct, _PAIRS_A_CHUNK))
    return dict(zip(distinct, found, strict=True))


def obvious_edits(source: Sentence, target: Sentence) -> list[M2Edit] | None:
    """The edits, without types, if no parse could change them.

    That is so for no change, for one token replaced, and for one run of tokens inserted or deleted.
    """
    if source == target:
        return []
    head, tail = _margins(source, target)
    old, new = source[head : len(source) - tail], target[head : len(target) - tail]
    if old and new and len(old + new) > 2:
        return None
    return [M2Edit(head, head + len(old), "", " ".join(new))]


def _annotate(pairs: list[Pair]) -> list[list[M2Edit]]:
    from spacy.tokens import Doc

    nlp = annotator().nlp
    docs = list(nlp.pipe(Doc(nlp.vocab, list(sentence)) for sentence in chain.from_iterable(pairs)))
    found = []
    for pair, source, target in zip(pairs, docs[::2], docs[1::2], strict=True):
        # Spans of the parsed sentences keep their tags and dependencies.
        head, tail = _margins(*pair)
        edits = annotator().annotate(source[head : len(source) - tail], target[head : len(target) - tail])
        found.append([M2Edit(head + e.o_start, head + e.o_end, e.type, e.c_str) for e in edits])
    return found


def _margins(source: Sentence, target: Sentence) -> tuple[int, int]:
    """How many tokens at the start and the end can be kept from ERRANT's cubic aligner, to the same effect.

    It traces back from the end and takes every match it meets, so a common ending is safe. So is a
    common beginning, unless its last word comes again later, where the trace could match it instead.
    """
    tail = Postfix.similarity(source, target)
    source, target = source[: len(source) - tail], target[: len(target) - tail]
    head = Prefix.similarity(source, target)
    later = {token.lower() for token in source[head:] + target[head:]}
    while head and source[head - 1].lower() in later:
        head -= 1
    return head, tail
