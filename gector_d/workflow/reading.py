"""Putting many sources through one corrector, passage by passage.

A passage is the unit of work that is saved, or given to another process: a line, or a whole file.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import tee
from typing import NamedTuple, TypeVar

from gector_d.corrector import Corrector
from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM, bare, read_raw_lines
from gector_d.formats.reader import ParseError
from gector_d.formats.syntaxes import Syntax
from gector_d.workflow.lines import Marked
from gector_d.workflow.pipe import Pipe
from gector_d.workflow.sources import Source

_SMALL_FILE = 200  # lines
_CURLY = re.compile("[‘’“”]")

_Result = TypeVar("_Result")


class Task(NamedTuple):
    source: Source
    whole: bool
    """Whether the file is one passage."""
    wanted: Callable[[int], bool]
    """Which of its passages to correct, from 0."""


def correct_tasks(corrector: Corrector, tasks: Sequence[Task]) -> Iterator[tuple[Source, Marked]]:
    """The wanted passages in order, with the edits that their settings allow. Small files share batches."""
    shared = [task.source.is_whole or (len(tasks) > 1 and _may_share(task.source)) for task in tasks]
    together = [task.source for task, shares in zip(tasks, shared, strict=True) if shares]
    files = {
        each: _correct_files(corrector, together, each) for each in {source.syntax for source in together}
    }
    for (source, whole, wanted), shares in zip(tasks, shared, strict=True):
        if shares:
            file = next(files[source.syntax])
            if file.failure:
                yield source, file
                continue
            lines = file.lines()
        else:
            lines = _correct_lines(corrector, source, (lambda _: True) if whole else wanted)
        if whole:
            yield source, Marked.joining(line.allowed_by(source.settings) for line in lines)
        else:
            yield from ((source, line.allowed_by(source.settings)) for line in _only(lines, source, wanted))


def annotate_tasks(corrector: Corrector, tasks: Sequence[Task]) -> Iterator[str]:
    """The wanted lines in order, each as a block of M2."""
    for source, _, wanted in tasks:
        lines, ready = _open(source)
        blocks = corrector.annotate_lines(map(bare, lines), ready, wanted=wanted)
        yield from _only(blocks, source, wanted)


def _may_share(source: Source) -> bool:
    """Whether a file is small, and gives the same result in one piece as it does line by line.

    In one piece, new quotation marks would curl if most of the file's do, whatever those above them do.
    """
    if source.lines is None or source.lines > _SMALL_FILE:
        return False
    return not any(map(_CURLY.search, read_raw_lines(source.path)))


def _correct_files(corrector: Corrector, sources: Sequence[Source], syntax: Syntax) -> Iterator[Marked]:
    pending = (source for source in sources if source.syntax is syntax)
    waiting: deque[tuple[Source, str]] = deque()

    def texts() -> Iterator[str]:
        for source in pending:
            waiting.append((source, "".join(read_raw_lines(source.path))))
            yield waiting[-1][1]

    def corrected(texts: Iterable[str]) -> Iterator[Marked]:
        results = corrector.correct_many(texts, syntax=syntax.name)
        return (Marked(1, waiting.popleft()[1], result.edits) for result in results)

    while True:
        try:
            yield from corrected(texts())
            return
        except ParseError as error:  # each text is parsed as it is taken, so it is the last one's
            source, text = waiting.pop()
            yield from corrected([text for _, text in waiting])
            yield Marked(1, text, [], f"{source.name}: {error}")


def _correct_lines(corrector: Corrector, source: Source, wanted: Callable[[int], bool]) -> Iterator[Marked]:
    lines, ready = _open(source)
    lines, again = tee(lines)
    results = corrector.correct_lines(lines, ready, wanted=wanted)
    for number, (result, line) in enumerate(zip(results, again, strict=True), 1):
        yield Marked(number, line, result.edits)


def _only(results: Iterable[_Result], source: Source, wanted: Callable[[int], bool]) -> Iterator[_Result]:
    lines = 0
    for lines, result in enumerate(results, 1):
        if wanted(lines - 1):
            yield result
    if source.lines not in (None, lines):
        raise InputError(f"{source.name}: changed while it was being corrected")


def _open(source: Source) -> tuple[Iterator[str], Callable[[], bool]]:
    """A source's lines, and a test of whether the next is at hand."""
    if source.path != STANDARD_STREAM:
        return read_raw_lines(source.path), lambda: True
    pipe = Pipe()
    return pipe.lines(), pipe.ready
