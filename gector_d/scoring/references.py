"""Reading references: one corpus, or plain texts that line up with their source."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import dropwhile, islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeAlias

from gector_d.corpora.characters import are_chinese, characters
from gector_d.corpora.labels import BEFORE_TAGS, START
from gector_d.corpora.m2 import M2Edit, M2Sentence, read_m2
from gector_d.corpora.pairs import NO_CORRECTION, Skipped, corpus_format, read_as_written
from gector_d.corpora.tables import NO_ERROR
from gector_d.errors import InputError
from gector_d.files import read_lines
from gector_d.scoring.hypotheses import (
    Sentence,
    Text,
    read_hypotheses,
    read_sentences,
    refuse_faults,
    text_name,
)

Pair: TypeAlias = tuple[Sentence, Sentence]

_M2_OPENING = re.compile(r"S( .*)?(\n(A -?\d.*\|\|\|.*|[ST]\d*\b.*|))?")


class References(NamedTuple):
    sentences: list[M2Sentence]
    name: str
    """The file in which the sentences' lines are counted."""
    has_source: bool
    """Whether the references hold the uncorrected sentences themselves."""


def read_references(references: Sequence[Text], source: Text | None) -> References:
    if not references:
        raise InputError("scoring needs at least one reference")
    corpora = [(path, reader) for each in references if (path := _path(each)) and (reader := _reader(path))]
    if not corpora and source is not None:
        return References(_plain(source, references), text_name(source), has_source=False)
    if not corpora:
        if not (len(references) == 1 and (path := _path(references[0])) and not path.is_file()):
            raise InputError(
                f"{text_name(references[0])}:1: not M2 or a corpus of pairs; "
                "for plain references, name the uncorrected sentences with --source"
            )
        corpora = [(path, read_m2)]  # a pipe, which cannot be looked into first
    path, reader = corpora[0]
    if len(references) > 1:
        raise InputError(f"{path}: is a corpus, so it must be the only reference; plain texts can be several")
    if not (sentences := list(reader(path))):
        raise InputError(f"{path}: holds no sentences")
    return References(sentences, str(path), has_source=True)


def with_edits(
    sentences: Iterable[M2Sentence], extract: Callable[[list[Pair]], Mapping[Pair, list[M2Edit]]]
) -> list[M2Sentence]:
    """`sentences`, with the edits that `extract` finds wherever only the corrected text was given."""
    sentences = list(sentences)
    pairs = {
        (index, annotator): (tuple(sentence.source), tuple(sentence.target(annotator)))
        for index, sentence in enumerate(sentences)
        if sentence.is_rewritten
        for annotator, edits in sentence.edits.items()
        if edits
    }
    found = extract(list(pairs.values())) if pairs else {}
    for (index, annotator), pair in pairs.items():
        sentences[index] = sentences[index]._replace(edits={**sentences[index].edits, annotator: found[pair]})
    return sentences


def _path(text: Text) -> Path | None:
    return Path(text) if isinstance(text, str | PathLike) else None


def _reader(path: Path) -> Callable[[Path], Iterable[M2Sentence]] | None:
    """What reads `path` if it is a corpus. M2 and label files are also known by their first lines."""
    if corpus_format(path):
        return read_as_written
    if not path.is_file():
        return None
    lines = dropwhile(lambda line: not line, (" ".join(line.split()) for line in read_lines(path)))
    opening = "\n".join(islice(lines, 2))
    if opening.startswith(START + BEFORE_TAGS):
        return read_as_written
    return read_m2 if not opening or _M2_OPENING.fullmatch(opening) else None


def _plain(source: Text, references: Sequence[Text]) -> list[M2Sentence]:
    sources = read_sentences(source)
    while sources and not sources[-1]:
        sources.pop()
    if not sources:
        raise InputError(f"{text_name(source)}: holds no sentences")
    rows = zip(sources, *(_column(each, sources) for each in references), strict=True)
    return [
        M2Sentence.rewritten(line, list(own), [list(each) for each in targets if each or not own])
        for line, (own, *targets) in enumerate(rows, 1)
    ]


def _column(text: Text, sources: Sequence[Sentence]) -> list[Sentence]:
    """One annotator's sentences. A blank one means that no correction was given."""
    sentences = read_hypotheses(text, sources, check=False)
    if not any(sentences):
        raise InputError(f"{text_name(text)}: holds no sentences")
    sentences = [own if each == (NO_ERROR,) else each for each, own in zip(sentences, sources, strict=True)]
    skipped = Skipped(text_name(text))
    for line, (sentence, own) in enumerate(zip(sentences, sources, strict=True), 1):
        if own and not sentence:
            skipped.add(NO_CORRECTION, line)
    given = [each or own for each, own in zip(sentences, sources, strict=True)]
    if are_chinese(sources):
        given, sources = ([tuple(characters(each)) for each in side] for side in (given, sources))
    refuse_faults(text, given, sources)
    skipped.report()
    return sentences
