"""The cells of CSV and TSV files, as programs and spreadsheets write them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from gector_d.errors import InputError

_DELIMITERS = "\t;,|"
_SAMPLE = 200  # lines
_LONGEST_CELL = 131_072  # the csv module's own limit
# A cell as a spreadsheet quotes it. In tokenised text, an opening quotation mark has a space after it.
_OPEN = re.compile(r'"(?! )(?:[^"]|"")*+')
_QUOTED = re.compile(_OPEN.pattern + '"')


class Cells(NamedTuple):
    line: int
    cells: list[str]


def read_csv(lines: Iterator[str], path: Path) -> Iterator[Cells]:
    """Yield the rows that are not blank. The delimiter is the one that gives most rows the same width."""
    head = list(islice(lines, _SAMPLE))

    def regularity(delimiter: str) -> int:
        widths: Counter[int] = Counter()
        with suppress(InputError):
            widths.update(len(row.cells) for row in _parse(head, delimiter, path) if len(row.cells) > 1)
        return max(widths.values(), default=0)

    return _parse(chain(head, lines), max(_DELIMITERS, key=regularity), path)


def read_tsv(lines: Iterable[str]) -> Iterator[Cells]:
    """Likewise for tabs. Most programs quote nothing, so a quotation mark counts only where it must."""
    start, width = 0, 2
    begun: list[str] = []
    for number, (line, following) in enumerate(pairwise(chain(lines, ["\t"])), 1):
        cells = line.split("\t")
        if begun:
            cells = [*begun[:-1], f"{begun[-1]} {cells[0]}", *cells[1:]]
        else:
            start = number
        begun = []
        if '"' in line or start < number:
            is_open = len(cells[-1]) < _LONGEST_CELL and _OPEN.fullmatch(cells[-1])
            if is_open and (len(cells) < width or "\t" not in following):  # a cell of several lines
                begun = cells
                continue
            cells = _unquoted(cells)
        if line.strip():
            width = max(width, len(cells))
            yield Cells(start, cells)
    if begun:
        yield Cells(start, begun)


def _parse(lines: Iterable[str], delimiter: str, path: Path) -> Iterator[Cells]:
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    number = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield Cells(number, cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}:{number}: not CSV: {error}; check the row's quotation marks") from error


def _unquoted(cells: list[str]) -> list[str]:
    if any('"' in cell and not _QUOTED.fullmatch(cell) for cell in cells):
        return cells  # no spreadsheet wrote this row
    return [cell[1:-1].replace('""', '"') if '"' in cell else cell for cell in cells]
