"""Corpora as tables: finding the header, and a source and its corrections in each row below it."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from gector_d.corpora import columns as naming
from gector_d.corpora.columns import ADVICE, Columns, Layout, listed
from gector_d.corpora.delimited import Cells, read_tsv
from gector_d.corpora.m2 import M2Sentence
from gector_d.errors import InputError
from gector_d.files import read_lines

log = logging.getLogger(__name__)

HEAD = 50
"""The rows that a header is looked for in, and that show what the columns hold."""
NO_ERROR = "没有错误"
_CANNOT_TELL = "无法标注"
_ALIKE = 60  # percent of their characters; a sentence and its correction mostly share far more
_LONGEST_NAME = 30


class Row(NamedTuple):
    line: int
    source: str
    targets: Sequence[str]
    """One that is blank was not given."""


def table_rows(table: Iterator[Cells], columns: Columns, path: Path) -> Iterator[Row]:
    """The rows of a CSV or TSV file, which may have titles above its header, or no header."""
    head = list(islice(table, HEAD))
    if not head:
        return
    start, layout = _header(head, columns, path)
    header = head[start - 1].cells if start else None
    width = len(header) if header else max(layout.source, *layout.targets) + 1
    if not header and naming.are_numbers(columns):
        width = max(width, len(head[0].cells))
    for line, cells in chain(head[start:], table):
        if len(cells) < width:
            if not header:
                raise InputError(f"{path}:{line}: expected a source, a separator and a correction")
            cells = cells + [""] * (width - len(cells))
        elif len(cells) > width and "".join(cells[width:]).strip():
            raise InputError(
                f"{path}:{line}: has {len(cells)} cells, not {width}; "
                "put quotation marks round a cell that holds the separator"
            )
        if cells != header:  # files that were joined have several
            yield Row(line, cells[layout.source], [cells[index] for index in layout.targets])


def named_layout(names: Sequence[str], columns: Columns, path: Path) -> Layout:
    """The layout of columns that are known to have `names`."""
    layout = naming.by_number(columns) or naming.by_option(names, columns, path)
    if not (layout := layout or _usual_layout(names, columns, path)):
        raise InputError(f"{path}: no source and correction among the columns {listed(names)}; {ADVICE}")
    if max(layout.source, *layout.targets) >= len(names):
        raise InputError(f"{path}: has only the columns {listed(names)}")
    return layout


def refuse_unrelated(rows: Iterator[Row], path: Path) -> Iterator[Row]:
    """Stop if one side is blank, a number or a label, not a sentence."""
    head = list(islice(rows, HEAD))
    sizes = [sorted(map(len, (row.source, target))) for row in head for target in row.targets if target]
    if len(sizes) > 2 and sum(3 * short < long for short, long in sizes) > 0.8 * len(sizes):
        example = listed([head[0].source, *head[0].targets[:1]])
        raise InputError(f"{path}:{head[0].line}: {example} are no sentence and its correction; {ADVICE}")
    yield from head
    yield from rows


def read_para(path: Path) -> Iterator[M2Sentence]:
    """Yield the sentences of ChERRANT's lines, which hold an id, a source and one or more references."""
    for index, (line, cells) in enumerate(read_tsv(read_lines(path))):
        if not index and naming.are_usual(cells):
            continue
        references = list(filter(None, map(str.split, cells[2:])))
        if not references:
            raise InputError(f"{path}:{line}: expected id<TAB>source<TAB>reference, but found no reference")
        source = cells[1].split()
        targets = [source if "".join(each) == NO_ERROR else each for each in references]
        yield M2Sentence.rewritten(line, source, [t for t in targets if "".join(t) != _CANNOT_TELL])


def _header(head: Sequence[Cells], columns: Columns, path: Path) -> tuple[int, Layout]:
    """How many rows come before the data, and their layout."""
    numbered = naming.by_number(columns)
    for index, (_, cells) in enumerate(head):
        if sum(map(bool, map(str.strip, cells))) < 2:
            continue  # a title
        if numbered:
            if naming.are_usual(cells) or _is_other_header(head[index:], numbered):
                return index + 1, named_layout(cells, columns, path)
        elif layout := naming.by_option(cells, columns, path) or _usual_layout(cells, columns, path):
            return index + 1, layout
        if _has_pair(cells) and not _is_other_header(head[index:], Layout(0, [1])):
            break
    line, cells = max(head, key=lambda row: sum(map(bool, row.cells)))
    if not numbered and ((sum(map(bool, cells)) > 2 and line == head[0].line) or _is_other_header(head)):
        raise InputError(
            f"{path}:{line}: no source and correction among the columns {listed(cells)}; {ADVICE}"
        )
    return 0, numbered or Layout(0, [1])


def _usual_layout(names: Sequence[str], columns: Columns, path: Path) -> Layout | None:
    layout = naming.by_usual_names(names, path)
    if layout and columns:
        found = [names[index] for index in (layout.source, *layout.targets)]
        log.warning(
            "%s: has no columns %s, so %s are read", path, listed([*map(str, columns)]), listed(found)
        )
    return layout


def _has_pair(cells: Iterable[str]) -> bool:
    texts = [cell.casefold() for cell in islice(filter(None, cells), HEAD)]
    return any(ratio(one, other) >= _ALIKE for index, one in enumerate(texts) for other in texts[:index])


def _is_other_header(rows: Sequence[Cells], layout: Layout | None = None) -> bool:
    """Whether the first row that is no title has names that we do not know, above longer sentences."""
    places = (layout.source, layout.targets[0]) if layout else (0, 1)
    sides = ([row.cells[place].strip() for place in places] for row in rows if len(row.cells) > max(places))
    names, *others = [each for each in sides if all(each)] or [[]]
    if not others or any(len(name) > _LONGEST_NAME or not name[-1].isalnum() for name in names):
        return False
    if median(min(map(len, other)) for other in others) < 1.5 * max(5, *map(len, names)):
        return False
    return not _has_pair(names) or all(naming.is_usual(name) or "_" in name for name in names)
