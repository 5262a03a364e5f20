"""Corpora with tabs between their columns: TSV, and ChERRANT's `.para` with any number of references."""

import re
from collections.abc import Iterator
from pathlib import Path

from gector_d.corpora.m2 import M2Sentence
from gector_d.errors import InputError
from gector_d.files import read_lines

NO_ERROR = "没有错误"
_CANNOT_TELL = "无法标注"

_HEADER = re.compile(r"(?i)(source|src|original|incorrect|input) (target|tgt|correct(ed|ion)?|output)")
# A cell as a spreadsheet quotes it. In tokenised text, an opening quotation mark has a space after it.
_QUOTED = re.compile(r'"(?! )(?:[^"]|"")*+"')


def read_tsv(path: Path) -> Iterator[tuple[list[str], list[str], int]]:
    """Yield the source, target and number of each line."""
    for number, (source, *others) in _rows(path, 0):
        if not others or "".join(others[1:]).strip():
            raise InputError(f"{path}:{number}: expected source<TAB>target, but found {len(others)} tabs")
        yield source.split(), others[0].split(), number


def read_para(path: Path) -> Iterator[M2Sentence]:
    """Yield the sentences of lines that hold an id, a source and one or more references."""
    for number, cells in _rows(path, 1):
        references = list(filter(None, map(str.split, cells[2:])))
        if not references:
            raise InputError(f"{path}:{number}: expected id<TAB>source<TAB>reference, but found no reference")
        source = cells[1].split()
        targets = [source if "".join(each) == NO_ERROR else each for each in references]
        yield M2Sentence.rewritten(number, source, [t for t in targets if "".join(t) != _CANNOT_TELL])


def _rows(path: Path, source_column: int) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and cells of each line that is neither blank nor a header."""
    first = True
    for number, line in enumerate(read_lines(path), 1):
        if line.strip():
            cells = line.split("\t")
            if '"' in line:
                cells = list(map(_unquoted, cells))
            if not (first and _HEADER.fullmatch(" ".join(cells[source_column : source_column + 2]))):
                yield number, cells
            first = False


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell
