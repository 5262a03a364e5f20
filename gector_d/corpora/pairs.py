"""Sentence pairs from parallel files, TSV, M2 and label files."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from gector_d.corpora.labels import BEFORE_TAGS, START, parse_labels
from gector_d.corpora.m2 import M2Edit, M2Sentence, read_m2
from gector_d.edits.apply import apply_tags
from gector_d.edits.tags import Op
from gector_d.edits.transforms import transform
from gector_d.errors import InputError
from gector_d.files import extension, read_lines
from gector_d.text.chinese.tokens import tokenize
from gector_d.text.languages import Code

log = logging.getLogger(__name__)

_HEADER = re.compile(r"(?i)(source|src|original|incorrect|input) (target|tgt|correct(ed|ion)?|output)")
# A cell as a spreadsheet quotes it. In tokenised text, an opening quotation mark has a space after it.
_QUOTED = re.compile(r'"(?! )(?:[^"]|"")*+"')


class Pair(NamedTuple):
    source: list[str]
    target: list[str]
    line: int = 0


class Skipped:
    """Counts the pairs of one file that cannot be used, by cause, and keeps their first line numbers."""

    SHOWN = 10

    def __init__(self, path: Path) -> None:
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


def read_pairs(path: Path, annotator: int = 0, *, language: Code = "en") -> Iterator[Pair]:
    """Yield the pairs of an M2, TSV or label file, which may be gzipped. One side may be empty.

    The extension `.m2` or `.tsv` names the format. A label file is known by its first token.
    """
    if language == "zh":
        return (
            Pair(tokenize(" ".join(source)), tokenize(" ".join(target)), line)
            for source, target, line in read_pairs(path, annotator)
        )
    suffix = extension(path)
    if suffix == ".m2":
        return _usable(_m2_pairs(path, annotator), path)
    return _usable(_tsv_pairs(path) if suffix == ".tsv" else _label_pairs(path), path)


def read_annotated(path: Path, *, language: Code = "en") -> Iterator[M2Sentence]:
    """Yield the sentences of any corpus with all their annotators. A bare pair is one whole-sentence edit."""
    if extension(path) == ".m2" and language == "en":
        yield from read_m2(path)
        return
    for source, target, line in read_pairs(path, language=language):
        edits = [M2Edit(0, len(source), "", " ".join(target))] if source != target else []
        yield M2Sentence(line, source, {0: edits})


def read_parallel(source: Path, target: Path) -> Iterator[Pair]:
    """Yield the pairs of two files with one tokenised sentence a line. Blank lines at the end are ignored."""
    if source.is_file() and target.is_file():  # a pipe can be read only once, and is checked on the way
        if source.samefile(target):
            raise InputError(f"{source}: the source and the target are the same file")
        sources, targets = _count_lines(source), _count_lines(target)
        if max(sources.filled, targets.filled) > min(sources.total, targets.total):
            raise InputError(f"{source} has {sources.filled} lines but {target} has {targets.filled}")
    return _usable(_parallel_pairs(source, target), source)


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


def _tsv_pairs(path: Path) -> Iterator[Pair]:
    first = True
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        source, *others = map(_unquoted, line.split("\t"))
        if not others or "".join(others[1:]).strip():
            raise InputError(f"{path}:{number}: expected source<TAB>target, but found {len(others)} tabs")
        if not (first and _HEADER.fullmatch(f"{source} {others[0]}")):
            yield Pair(source.split(), others[0].split(), number)
        first = False


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell


def _m2_pairs(path: Path, annotator: int) -> Iterator[Pair]:
    annotators: set[int] = set()
    for sentence in read_m2(path):
        annotators.update(sentence.edits)
        yield Pair(sentence.source, sentence.target(annotator), sentence.line)
    if annotators and annotator not in annotators:
        raise InputError(f"{path}: has no annotator {annotator}, only {sorted(annotators)}")


def _label_pairs(path: Path) -> Iterator[Pair]:
    skipped = Skipped(path)
    recognised = False
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        recognised = recognised or line.lstrip().startswith(START + BEFORE_TAGS)
        if not recognised:
            raise InputError(f"{path}: not a label file; an M2 or TSV corpus must be named .m2 or .tsv")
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
