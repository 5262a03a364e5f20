"""Reading lists of real misspellings."""

from collections.abc import Iterator
from pathlib import Path

from gector_d.errors import InputError
from gector_d.files import read_lines
from gector_d.lang.en.synthetic.spelling import Misspelling

_Lines = list[tuple[int, str]]


def read_misspellings(path: Path) -> list[Misspelling]:
    """Read a table with `Misspelling` and `Correction` columns, or a list in Mitton's `$word` format."""
    lines = [(number, line.lower()) for number, line in enumerate(read_lines(path), 1) if line.strip()]
    is_table = lines and not lines[0][1].lstrip().startswith("$")
    found = list(_table(lines, path) if is_table else _mitton(lines))
    if not found:
        raise InputError(f"{path}: holds no misspellings")
    return found


def _table(lines: _Lines, path: Path) -> Iterator[Misspelling]:
    (number, header), *rows = (
        (number, [cell.strip(' "') for cell in line.split("\t")]) for number, line in lines
    )
    if not {"correction", "misspelling"} <= set(header):
        raise InputError(
            f"{path}:{number}: expected '$word', or a tab-separated header with Misspelling and Correction"
        )
    word, written = header.index("correction"), header.index("misspelling")
    for number, cells in rows:
        if len(cells) <= max(word, written) or any(cells[len(header) :]):
            raise InputError(f"{path}:{number}: expected {len(header)} columns, but found {len(cells)}")
        yield cells[word], cells[written]


def _mitton(lines: _Lines) -> Iterator[Misspelling]:
    word = ""
    for entry in (line.strip() for _, line in lines):
        if entry.startswith("$"):
            word = entry[1:]
        else:
            yield word, entry
