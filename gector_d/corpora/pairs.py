"""Sentence pairs from a corpus in any format, as the tokens of its language."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from gector_d.corpora import columns as naming
from gector_d.corpora import records
from gector_d.corpora.characters import SAMPLE, characters, in_characters, refuse_unsegmented
from gector_d.corpora.columns import Columns
from gector_d.corpora.delimited import read_csv, read_tsv
from gector_d.corpora.labels import BEFORE_TAGS, START, parse_labels
from gector_d.corpora.m2 import M2Sentence, read_m2
from gector_d.corpora.raw import Tokenised, in_sentences, in_tokens
from gector_d.corpora.tables import Row, read_para, refuse_unrelated, table_rows
from gector_d.edits.apply import apply_tags
from gector_d.edits.tags import Op
from gector_d.edits.transforms import transform
from gector_d.errors import InputError
from gector_d.files import extension, read_lines
from gector_d.lang.languages import Code

log = logging.getLogger(__name__)

NO_CORRECTION = "no correction"
_FORMATS = (".m2", ".tsv", ".csv", ".json", ".jsonl", ".ndjson", ".parquet", ".para")


class Pair(NamedTuple):
    source: list[str]
    target: list[str]
    line: int = 0


class _Content(NamedTuple):
    """A corpus is either rows of text, or sentences that its format has tokenised."""

    rows: Iterator[Row] | None = None
    sentences: Iterator[M2Sentence] = iter(())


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


def read_pairs(
    path: Path, annotator: int = 0, *, language: Code = "en", columns: Columns = ()
) -> Iterator[Pair]:
    """Yield the pairs of a corpus, which may be raw or tokenised, and gzipped.

    The extension names the format. A label file is known by its first token. `annotator` chooses among
    a sentence's several corrections, and `columns` names a table's source and corrections.
    """
    rows, sentences = _content(path, columns)
    if rows:
        pairs = _row_pairs(in_tokens(rows, language), annotator, path)
    else:
        pairs = _chosen_pairs(sentences, annotator if corpus_format(path) else 0, path)
        if language == "zh":
            pairs = (Pair(characters(source), characters(target), line) for source, target, line in pairs)
    return _checked(_usable(pairs, path), language, path)


def read_annotated(path: Path, *, language: Code = "en", columns: Columns = ()) -> Iterator[M2Sentence]:
    """Yield the sentences of any corpus with all their annotators, as the tokens of `language`."""
    rows, sentences = _content(path, columns)
    if rows:
        sentences = _row_sentences(in_tokens(rows, language), path)
    elif language == "zh":
        sentences = map(in_characters, sentences)
    return _checked(sentences, language, path)


def read_as_written(path: Path, columns: Columns = ()) -> Iterator[M2Sentence]:
    """Yield the sentences of any corpus split at white space. Outside M2, a target is one whole edit."""
    rows, sentences = _content(path, columns)
    if not rows:
        return sentences
    split = (Tokenised(line, text.split(), [*map(str.split, targets)], False) for line, text, targets in rows)
    return _row_sentences(split, path)


def read_parallel(source: Path, target: Path, *, language: Code = "en") -> Iterator[Pair]:
    """Yield the pairs of two files with one sentence a line. Blank lines at the end are ignored."""
    if source.is_file() and target.is_file():  # a pipe can be read only once, and is checked on the way
        if source.samefile(target):
            raise InputError(f"{source}: the source and the target are the same file")
        sources, targets = _count_lines(source), _count_lines(target)
        if max(sources.filled, targets.filled) > min(sources.total, targets.total):
            raise InputError(f"{source} has {sources.filled} lines but {target} has {targets.filled}")
    pairs = _row_pairs(in_tokens(_parallel_rows(source, target), language), 0, target)
    return _checked(_usable(pairs, source), language, source)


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


def _content(path: Path, columns: Columns) -> _Content:
    naming.check(columns)
    suffix = corpus_format(path)
    if suffix == ".m2":
        return _Content(sentences=read_m2(path))
    if suffix == ".para":
        return _Content(sentences=read_para(path))
    if suffix == ".json":
        from gector_d.corpora.fcgec import is_fcgec, read_fcgec

        if is_fcgec(content := records.load_json(path)):
            return _Content(sentences=read_fcgec(content, path))
        rows = records.json_rows(content, columns, path)
    elif suffix in (".jsonl", ".ndjson"):
        rows = records.read_json_lines(path, columns)
    elif suffix == ".parquet":
        rows = records.read_parquet(path, columns)
    elif suffix == ".csv":
        rows = table_rows(read_csv(read_lines(path), path), columns, path)
    else:
        lines = read_lines(path)
        head = list(islice(lines, SAMPLE))
        first = next(filter(str.strip, head), "")
        if not suffix and first.lstrip().startswith(START + BEFORE_TAGS):
            return _Content(sentences=_labelled(chain(head, lines), path))
        if not suffix and first and not any("\t" in line for line in head):
            raise InputError(f"{path}: has neither labels nor tabs, so must be named {', '.join(_FORMATS)}")
        rows = table_rows(read_tsv(chain(head, lines)), columns, path)
    return _Content(rows if columns else refuse_unrelated(rows, path))


def _row_pairs(rows: Iterable[Tokenised], annotator: int, path: Path) -> Iterator[Pair]:
    skipped = Skipped(path)
    for line, source, targets, was_raw in rows:
        index = annotator if len(targets) > 1 else 0
        if index >= len(targets) or not targets[index]:
            if source:
                skipped.add(f"no reference {index}" if any(targets) else NO_CORRECTION, line)
            elif not targets:
                skipped.add("no source", line)
        elif was_raw:
            yield from (Pair(*sides, line) for sides in in_sentences(source, targets[index]))
        else:
            yield Pair(source, targets[index], line)
    skipped.report()


def _row_sentences(rows: Iterable[Tokenised], path: Path) -> Iterator[M2Sentence]:
    """A sentence that has no correction keeps its place, but counts for nothing."""
    skipped, found = Skipped(path), False
    for line, source, targets, _ in rows:
        if given := list(filter(None, targets)):
            found = True
        elif source or not targets:
            skipped.add(NO_CORRECTION if source else "no source", line)
        if source or given:
            yield M2Sentence.rewritten(line, source, given)
    if not found:
        raise InputError(f"{path}: holds no sentence pairs")
    skipped.report()


def _usable(pairs: Iterable[Pair], path: Path) -> Iterator[Pair]:
    found = False
    for pair in pairs:
        if pair.source or pair.target:
            found = True
            yield pair
    if not found:
        raise InputError(f"{path}: holds no sentence pairs")


def _parallel_rows(source: Path, target: Path) -> Iterator[Row]:
    for number, (left, right) in enumerate(zip_longest(read_lines(source), read_lines(target)), 1):
        if None in (left, right) and (left or right or "").strip():
            shorter, longer = (source, target) if left is None else (target, source)
            raise InputError(f"{shorter} has no line {number}, but {longer} does")
        yield Row(number, left or "", [right or ""])


def _checked[Sentence: (Pair, M2Sentence)](
    sentences: Iterator[Sentence], language: Code, path: Path
) -> Iterator[Sentence]:
    sample = list(islice(sentences, SAMPLE))
    if language != "zh":
        refuse_unsegmented([each.source for each in sample], path)
    yield from sample
    yield from sentences


def _chosen_pairs(sentences: Iterable[M2Sentence], annotator: int, path: Path) -> Iterator[Pair]:
    annotators: set[int] = set()
    skipped = Skipped(path)
    # In M2, an annotator who has no line saw no error. Elsewhere, sentences have more or fewer references.
    implied = corpus_format(path) == ".m2"
    for sentence in sentences:
        annotators.update(sentence.edits)
        if annotator in sentence.edits or (implied and sentence.judged):
            yield Pair(sentence.source, sentence.target(annotator), sentence.line)
        else:
            skipped.add(f"no reference {annotator}", sentence.line)
    if annotators and annotator not in annotators:
        raise InputError(f"{path}: has no annotator {annotator}, only {sorted(annotators)}")
    skipped.report()


def _labelled(lines: Iterable[str], path: Path) -> Iterator[M2Sentence]:
    skipped = Skipped(path)
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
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
            yield M2Sentence.rewritten(number, tokens, [apply_tags(tokens, chains)])
    skipped.report()
