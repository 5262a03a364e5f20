"""Reading references: one corpus, or plain texts that line up with their source."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import dropwhile, islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from gector_d.corpora.characters import are_chinese, characters
from gector_d.corpora.columns import Columns
from gector_d.corpora.labels import BEFORE_TAGS, START
from gector_d.corpora.m2 import M2Edit, M2Sentence, read_m2
from gector_d.corpora.pairs import NO_CORRECTION, Skipped, corpus_format, read_as_written
from gector_d.corpora.raw import is_raw, raw_tokens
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

type Pair = tuple[Sentence, Sentence]

_M2_OPENING = re.compile(r"S(\s.*)?(\n(A\s.*\|\|\|.*|(S|T[\dA-]+)(\s.*)?|))?")


class References(NamedTuple):
    sentences: list[M2Sentence]
    name: str
    """The file in which the sentences' lines are counted."""
    has_source: bool
    """Whether the references hold the uncorrected sentences themselves."""
    raw: bool
    """Whether the text had to be tokenised, as outputs then must be."""


def read_references(references: Sequence[Text], source: Text | None, columns: Columns = ()) -> References:
    if not references:
        raise InputError("scoring needs at least one reference")
    paths = [Path(each) for each in references if isinstance(each, str | PathLike)]
    corpus = next((path for path in paths if columns or _is_corpus(path, alone=source is None)), None)
    if corpus and len(references) > 1:
        raise InputError(
            f"{corpus}: is a corpus, so it must be the only reference; plain texts can be several"
        )
    if corpus:
        return _corpus(corpus, columns)
    if source is None:
        raise InputError(
            f"{text_name(references[0])}:1: not M2 or a corpus of pairs; "
            "for plain references, name the uncorrected sentences with --source"
        )
    return _plain(source, references)


def tokenised(sentences: Iterable[Sequence[str]]) -> list[Sentence]:
    """Raw sentences that were split at white space, as tokens."""
    return [tuple(raw_tokens(" ".join(sentence))) for sentence in sentences]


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


def _is_corpus(path: Path, alone: bool) -> bool:
    """A pipe cannot be looked into first, so it is taken for M2 unless it comes with a source."""
    if corpus_format(path):
        return True
    if not path.is_file():
        return alone
    opening = _opening(path)
    return _is_m2(opening) or opening.startswith(START + BEFORE_TAGS) or (alone and "\t" in opening)


def _opening(path: Path) -> str:
    return "\n".join(islice(dropwhile(lambda line: not line, map(str.strip, read_lines(path))), 2))


def _is_m2(opening: str) -> bool:
    return not opening or bool(_M2_OPENING.fullmatch(opening))


def _corpus(path: Path, columns: Columns) -> References:
    is_m2 = corpus_format(path) == ".m2" or not (
        corpus_format(path) or columns or (path.is_file() and not _is_m2(_opening(path)))
    )
    sentences = list(read_m2(path) if is_m2 else read_as_written(path, columns))
    if not sentences:
        raise InputError(f"{path}: holds no sentences")
    if raw := not is_m2 and _are_raw([sentence.source for sentence in sentences]):
        sentences = [_sentence(each.line, *tokenised([each.source, *each.targets()])) for each in sentences]
    return References(sentences, str(path), has_source=True, raw=raw)


def _plain(source: Text, references: Sequence[Text]) -> References:
    sources = read_sentences(source)
    while sources and not sources[-1]:
        sources.pop()
    if not sources:
        raise InputError(f"{text_name(source)}: holds no sentences")
    if raw := _are_raw(sources):
        sources = tokenised(sources)
    rows = zip(sources, *(_column(each, sources, raw) for each in references), strict=True)
    sentences = [_sentence(line, *row) for line, row in enumerate(rows, 1)]
    return References(sentences, text_name(source), has_source=False, raw=raw)


def _column(text: Text, sources: Sequence[Sentence], raw: bool) -> list[Sentence]:
    """One annotator's sentences. A blank one means that no correction was given."""
    sentences = read_hypotheses(text, sources, tokenised if raw else list, check=False)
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


def _sentence(line: int, source: Sentence, *targets: Sentence) -> M2Sentence:
    return M2Sentence.rewritten(line, list(source), [list(each) for each in targets if each or not source])


def _are_raw(sources: Sequence[Sequence[str]]) -> bool:
    return not are_chinese(sources) and is_raw([" ".join(each) for each in sources])
