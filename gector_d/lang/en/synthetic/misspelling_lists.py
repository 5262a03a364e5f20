"""Reading lists of real misspellings."""

from collections.abc import Iterator
from pathlib import Path

from gector_d.errors import InputError
from gector_d.files import read_lines
from gector_d.lang.en.synthetic.spelling import Misspelling

_Lines = list[tuple[int, str]]


def read_misspellings(path: Path) -> list[Misspelling]:
    """Read a table with `Misspelling` and `Correction` columns, Mitton's `$word` list or codespell's."""
    lines = [(number, line.lower()) for number, line in enumerate(read_lines(path), 1) if line.strip()]
    first = lines[0][1].lstrip() if lines else "$"
    found = list(
        _mitton(lines) if first[0] == "$" else _arrows(lines) if "->" in first else _table(lines, path)
    )
    if not found:
        raise InputError(f"{path}: holds no misspellings")
    return found


def _table(lines: _Lines, path: Path) -> Iterator[Misspelling]:
    (number, header), *rows = (
        (number, [cell.strip(' "') for cell in line.split("\t")]) for number, line in lines
    )
    if not {"correction", "misspelling"} <= set(header):
        raise InputError(
            f"{path}:{number}: expected '$word', 'wrong->right', "
            "or a tab-separated header with Misspelling and Correction"
        )
    word, written = header.index("correction"), header.index("misspelling")
    for number, cells in rows:
        if len(cells) <= max(word, written) or any(cells[len(header) :]):
            raise InputError(f"{path}:{number}: expected {len(header)} columns, but found {len(cells)}")
        yield cells[word], cells[written]


def _arrows(lines: _Lines) -> Iterator[Misspelling]:
    """A line is `wrong->right`, or `wrong->first, second,` if it could be either."""
    for _, line in lines:
        written, _, words = line.partition("->")
        yield words.split(",")[0].strip(), written.strip()


def _mitton(lines: _Lines) -> Iterator[Misspelling]:
    word = ""
    for entry in (line.strip() for _, line in lines):
        if entry.startswith("$"):
            word = entry[1:]
        else:
            yield word, entry
