"""Sentence pairs from a corpus in any format, as the tokens of its language."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple, TypeVar

from gector_d.corpora.characters import SAMPLE, characters, in_characters, refuse_unsegmented
from gector_d.corpora.labels import BEFORE_TAGS, START, parse_labels
from gector_d.corpora.m2 import M2Sentence, read_m2
from gector_d.corpora.tables import read_para, read_tsv
from gector_d.edits.apply import apply_tags
from gector_d.edits.tags import Op
from gector_d.edits.transforms import transform
from gector_d.errors import InputError
from gector_d.files import extension, read_lines
from gector_d.lang.languages import Code

log = logging.getLogger(__name__)

NO_CORRECTION = "no correction"
_FORMATS = (".m2", ".tsv", ".para", ".json")


class Pair(NamedTuple):
    source: list[str]
    target: list[str]
    line: int = 0


_Sentence = TypeVar("_Sentence", Pair, M2Sentence)


class Skipped:
    """Counts the pairs of one file that cannot be used, by cause, and keeps their first line numbers."""

    SHOWN = 10

    def __init__(self, path: Path | str) -> None:
        self.path = path
        self.counts: Counter[str] = Counter()
        self.lines: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, cause: str, line: int) -> None:
        self.counts[cause] += 1
        if self.counts[cause] <= self.SHOWN:
            self.lines[cause].append(line)

    def report(self) -> None:
        for cause, count in self.counts.items():
            lines = ", ".join(map(str, self.lines[cause])) + (", ..." if count > self.SHOWN else "")
            log.warning("%s: skipped %d with %s (line %s)", self.path, count, cause, lines)


def corpus_format(path: Path) -> str | None:
    """The extension that names a corpus's format, if it has one. ChERRANT puts .char or .word after .m2."""
    suffix = extension(path)
    if suffix in (".char", ".word") and ".m2." in path.name.lower():
        return ".m2"
    return suffix if suffix in _FORMATS else None


def read_pairs(path: Path, annotator: int = 0, *, language: Code = "en") -> Iterator[Pair]:
    """Yield the pairs of a corpus, which may be gzipped. One side may be empty.

    The extension names the format. A label file is known by its first token.
    """
    suffix = corpus_format(path)
    if not suffix:
        return _usable(_label_pairs(path), path)
    pairs = map(Pair._make, read_tsv(path)) if suffix == ".tsv" else _chosen_pairs(path, annotator)
    return _in_tokens(_usable(pairs, path), language, path)


def read_annotated(path: Path, *, language: Code = "en") -> Iterator[M2Sentence]:
    """Yield the sentences of any corpus with all their annotators, as the tokens of `language`."""
    sentences = read_as_written(path)
    return map(in_characters, sentences) if language == "zh" else _checked(sentences, path)


def read_as_written(path: Path) -> Iterator[M2Sentence]:
    """Yield the sentences of any corpus split at white space. Outside M2, a target is one whole edit."""
    suffix = corpus_format(path)
    if suffix == ".m2":
        return read_m2(path)
    if suffix == ".para":
        return read_para(path)
    if suffix == ".json":
        from gector_d.corpora.fcgec import read_fcgec

        return read_fcgec(path)
    pairs = _usable(map(Pair._make, read_tsv(path)) if suffix == ".tsv" else _label_pairs(path), path)
    return (M2Sentence.rewritten(line, source, [target]) for source, target, line in pairs)


def read_parallel(source: Path, target: Path, *, language: Code = "en") -> Iterator[Pair]:
    """Yield the pairs of two files with one sentence a line. Blank lines at the end are ignored."""
    if source.is_file() and target.is_file():  # a pipe can be read only once, and is checked on the way
        if source.samefile(target):
            raise InputError(f"{source}: the source and the target are the same file")
        sources, targets = _count_lines(source), _count_lines(target)
        if max(sources.filled, targets.filled) > min(sources.total, targets.total):
            raise InputError(f"{source} has {sources.filled} lines but {target} has {targets.filled}")
    return _in_tokens(_usable(_parallel_pairs(source, target), source), language, source)


def format_tsv(source: Iterable[str], target: Iterable[str]) -> str:
    """One line of a TSV corpus, with its line end."""
    return f"{' '.join(source)}\t{' '.join(target)}\n"


class _LineCount(NamedTuple):
    total: int
    filled: int
    """The number of the last line that is not blank."""


def _count_lines(path: Path) -> _LineCount:
    total = filled = 0
    for total, line in enumerate(read_lines(path), 1):
        if line.strip():
            filled = total
    return _LineCount(total, filled)


def _usable(pairs: Iterable[Pair], path: Path) -> Iterator[Pair]:
    found = False
    for pair in pairs:
        if pair.source or pair.target:
            found = True
            yield pair
    if not found:
        raise InputError(f"{path}: holds no sentence pairs")


def _parallel_pairs(source: Path, target: Path) -> Iterator[Pair]:
    for number, (left, right) in enumerate(zip_longest(read_lines(source), read_lines(target)), 1):
        pair = Pair((left or "").split(), (right or "").split(), number)
        if (left is None and pair.target) or (right is None and pair.source):
            shorter, longer = (source, target) if left is None else (target, source)
            raise InputError(f"{shorter} has no line {number}, but {longer} does")
        yield pair


def _in_tokens(pairs: Iterator[Pair], language: Code, path: Path) -> Iterator[Pair]:
    if language == "zh":
        return (Pair(characters(source), characters(target), line) for source, target, line in pairs)
    return _checked(pairs, path)


def _checked(sentences: Iterator[_Sentence], path: Path) -> Iterator[_Sentence]:
    sample = list(islice(sentences, SAMPLE))
    refuse_unsegmented([each.source for each in sample], path)
    yield from sample
    yield from sentences


def _chosen_pairs(path: Path, annotator: int) -> Iterator[Pair]:
    annotators: set[int] = set()
    skipped = Skipped(path)
    # In M2, an annotator who has no line saw no error. Elsewhere, sentences have more or fewer references.
    implied = corpus_format(path) == ".m2"
    for sentence in read_as_written(path):
        annotators.update(sentence.edits)
        if annotator in sentence.edits or (implied and sentence.judged):
            yield Pair(sentence.source, sentence.target(annotator), sentence.line)
        else:
            skipped.add(f"no reference {annotator}", sentence.line)
    if annotators and annotator not in annotators:
        raise InputError(f"{path}: has no annotator {annotator}, only {sorted(annotators)}")
    skipped.report()


def _label_pairs(path: Path) -> Iterator[Pair]:
    skipped = Skipped(path)
    recognised = False
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        recognised = recognised or line.lstrip().startswith(START + BEFORE_TAGS)
        if not recognised:
            raise InputError(
                f"{path}: not a label file; any other corpus must be named {', '.join(_FORMATS)}"
            )
        try:
            tokens, chains = parse_labels(line)
        except InputError as error:
            raise InputError(f"{path}:{number}: {error}") from None
        verbs = (
            (token, tag)
            for token, chain in zip(tokens, chains[1:], strict=True)
            for tag in chain
            if tag.op is Op.VERB
        )
        if any(transform(token, tag) == token for token, tag in verbs):
            skipped.add("a verb form that the dictionary lacks", number)
        else:
            yield Pair(tokens, apply_tags(tokens, chains), number)
    skipped.report()
