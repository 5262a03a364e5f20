"""Putting many sources through one corrector.

A passage is what is corrected in one piece: the lines of a wrapped sentence, a record, or a whole file.
"""

import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import tee
from pathlib import Path

from gector_d.corrector import Corrector
from gector_d.edits.edit import Edit
from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM, bare, read_raw_lines
from gector_d.formats.file_types import is_licence
from gector_d.formats.reader import ParseError, Reader
from gector_d.formats.rows.table import Record, Table
from gector_d.formats.syntaxes import WORD, Syntax
from gector_d.workflow.lines import Marked
from gector_d.workflow.pipe import Pipe
from gector_d.workflow.sources.source import Source, Task

_SMALL_FILE = 200  # lines
_CURLY = re.compile("[‘’“”]")


def correct_tasks(corrector: Corrector, tasks: Sequence[Task]) -> Iterator[Iterable[Marked]]:
    """The passages of each task in turn. Small files share batches."""
    shared = [task.source.is_whole or (len(tasks) > 1 and _may_share(task.source)) for task in tasks]
    together = [task.source for task, shares in zip(tasks, shared, strict=True) if shares]
    files = {each: _correct_files(corrector, together, each) for each in {one.syntax for one in together}}
    for (source, wanted), shares in zip(tasks, shared, strict=True):
        if shares:
            yield [next(files[source.syntax])]
        else:
            yield (_correct_table if source.syntax.table else _correct_lines)(corrector, source, wanted)


def correct_text(
    corrector: Corrector,
    text: str | Reader,
    syntax: Syntax,
    fields: Sequence[str] = (),
    marks: Sequence[str] = (),
    name: str = "text",
) -> list[Edit]:
    """The edits that the command would make in a file of `text`, which errors call `name`.

    Any of them can be made alone. `fields` are a table's, and lines with one of the `marks` are spared.
    """
    if bool(fields) != bool(syntax.table):
        problem = (
            "are only for tables" if fields else f"name the columns or keys to correct in {syntax.title}"
        )
        raise InputError(f"fields: {problem}")
    if corrector.guards and is_licence(Path(name), syntax):
        return []
    if syntax.table:
        table = syntax.open_table(name, fields)
        records = table.records(io.StringIO(_text(text), newline=""))
        marked = Marked.joining(_correct_records(corrector, table, records))
    else:
        marked = Marked(1, _text(text), corrector.correct(text, syntax=syntax.name).edits)
    return marked.spared(marks).completed().edits


def annotate_tasks(corrector: Corrector, tasks: Sequence[Task]) -> Iterator[Iterable[Marked]]:
    """Likewise, but each line comes as a block of M2."""
    for source, wanted in tasks:
        lines, ready = _open(source)
        blocks = corrector.annotate_lines(map(bare, lines), ready, wanted=wanted)
        yield (Marked(number, block, []) for number, block in enumerate(blocks, 1))


def _may_share(source: Source) -> bool:
    """Whether a file is small plain text, and gives the same result in one piece as it does line by line.

    In one piece, new quotation marks would curl if most of the file's do, whatever those above them do.
    """
    if source.lines is None or source.lines > _SMALL_FILE or source.syntax.table:
        return False
    return not any(map(_CURLY.search, read_raw_lines(source.path)))


def _correct_files(corrector: Corrector, sources: Sequence[Source], syntax: Syntax) -> Iterator[Marked]:
    pending = (source for source in sources if source.syntax is syntax)
    waiting: deque[tuple[Source, str | Reader]] = deque()

    def documents() -> Iterator[str | Reader]:
        for source in pending:
            waiting.append((source, ""))
            waiting[-1] = source, source.word() if syntax is WORD else source.text()
            yield waiting[-1][1]

    def corrected(documents: Iterable[str | Reader]) -> Iterator[Marked]:
        results = corrector.correct_many(documents, syntax=syntax.name)
        return (Marked(1, _text(waiting.popleft()[1]), result.edits) for result in results)

    while True:
        try:
            yield from corrected(documents())
            return
        except ParseError as error:  # each document is parsed as it is taken, so it is the last one's
            source, document = waiting.pop()
            yield from corrected([each for _, each in waiting])
            yield Marked(1, _text(document), [], f"{source.name}: {error}")


def _text(document: str | Reader) -> str:
    return document if isinstance(document, str) else document.source


def _correct_lines(corrector: Corrector, source: Source, wanted: Callable[[int], bool]) -> Iterator[Marked]:
    lines, ready = _open(source)
    number = 1
    for passage, result in corrector.correct_passages(lines, ready, wanted=wanted):
        yield Marked(number, "".join(passage), result.edits)
        number += len(passage)


def _correct_table(corrector: Corrector, source: Source, wanted: Callable[[int], bool]) -> Iterator[Marked]:
    table = source.table()
    found = table.records(read_raw_lines(source.path))
    records = (each if wanted(each.number - 1) else each._replace(cells=[]) for each in found)
    return _correct_records(corrector, table, records)


def _correct_records(corrector: Corrector, table: Table, records: Iterable[Record]) -> Iterator[Marked]:
    """A record with no cell to correct is given an empty one, or the corrector might read far ahead."""
    records, again = tee(records)
    results = corrector.correct_many(
        text for each in again for text in [cell.text for cell in each.cells] or [""]
    )
    for record in records:
        own = [next(results).edits for _ in range(len(record.cells) or 1)]
        edits = [
            edit
            for cell, each in zip(record.cells, own, strict=False)
            if each
            for edit in table.placed(record, cell, each)
        ]
        yield Marked(record.number, record.source, edits, complete=table.completed)


def _open(source: Source) -> tuple[Iterator[str], Callable[[], bool]]:
    """A source's lines, and a test of whether the next is at hand."""
    if source.path != STANDARD_STREAM:
        return read_raw_lines(source.path), lambda: True
    pipe = Pipe()
    return pipe.lines(), pipe.ready
