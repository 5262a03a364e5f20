"""Plain text in passages: single lines, or the lines that a wrapped sentence runs through, read as one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate

from gector_d.files import BOM
from gector_d.formats.prose import Prose, Span
from gector_d.formats.wraps import Line, Wraps, gap_between, is_unfinished, width_of

# A longer line was not wrapped. No more lines than this are held back to see where a sentence ends.
_LONGEST_LINE = 200
_MOST_LINES = 200

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_MARGIN = BOM + " \t>"
_MARKER = re.compile(r"(?:[-*+•◦▪‣·]|\(?(?:\d{1,3}|[a-z])[.)])\s+")
_OPENING = re.compile(r"[\w\"'“‘(`$£€「《（]")
_NOT_RUNNING_TEXT = re.compile(r"^[#|]|^\[?\d[\d/.-]*[ T]?\d*:\d\d|\t|   |[\r\n\v\f\x85\u2028\u2029]")
_LAST_HALF = re.compile(r"[^\W\d]*")


def passages(lines: Iterable[str], ready: Callable[[], bool] = lambda: True) -> Iterator[list[str]]:
    """Group one document's lines. None is held back unless `ready` says that the next can be had."""
    wraps = Wraps()
    for run in _runs(lines, ready):
        measured = [Line(_words(line), width_of(line.lstrip(BOM).rstrip()[:_LONGEST_LINE])) for line in run]
        start = 0
        for end, wrapped in enumerate([*wraps.among(measured), False], 1):
            if not wrapped:
                yield run[start:end]
                start = end


def unwrap(text: str) -> Prose:
    """A whole text with each of its passages on one line."""

    def spans() -> Iterator[Span]:
        offset = 0
        for lines in passages(line[0] for line in _LINE.finditer(text)):
            starts = list(accumulate(map(len, lines), initial=offset))
            yield from (span for line in _spans(lines, starts) for span in line)
            offset = starts[-1]

    return Prose(text, spans())


class Passage(Prose):
    """The lines of a passage, with or without their line ends."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines
        self.ended = [line if line.endswith(("\r", "\n")) else line + "\n" for line in lines[:-1]] + [
            lines[-1]
        ]
        """The lines as they stand in the source, where each but the last has a line end."""
        spans = list(_spans(lines, list(accumulate(map(len, self.ended), initial=0))))
        super().__init__("".join(self.ended), (span for line in spans for span in line))
        self.line_starts = list(accumulate(sum(map(len, map(self.read, line))) for line in spans[:-1]))
        """Where each line after the first begins in `text`."""


def _runs(lines: Iterable[str], ready: Callable[[], bool]) -> Iterator[list[str]]:
    """Lines that are laid out as if a sentence might run through them."""
    run: list[str] = []
    for line in lines:
        if run and not _may_follow(run[-1], line):
            yield run
            run = []
        run.append(line)
        if not (
            len(run) < _MOST_LINES and _is_running_text(line) and is_unfinished(_words(line)) and ready()
        ):
            yield run
            run = []
    if run:
        yield run


def _may_follow(above: str, line: str) -> bool:
    margin, margin_above = _margin(line), _margin(above)
    if not (_is_running_text(line) and _OPENING.match(line, len(margin))):
        return False
    if _MARKER.match(line, len(margin)) or margin.count(">") != margin_above.count(">"):
        return False
    # A list item hangs, unless it was long enough to spill over.
    is_item = _MARKER.match(above, len(margin_above))
    return not is_item or len(margin) > len(margin_above) or len(above) > _LONGEST_LINE // 4


def _is_running_text(line: str) -> bool:
    """Whether `line` is no heading, table row or entry in a log, and short enough to have been wrapped."""
    return len(line) <= _LONGEST_LINE and not _NOT_RUNNING_TEXT.search(_words(line))


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(_MARGIN))]


def _words(line: str) -> str:
    words = line.lstrip(_MARGIN).rstrip()
    marker = _MARKER.match(words)
    return words[marker.end() :] if marker else words


def _spans(lines: Sequence[str], offsets: Sequence[int]) -> Iterator[list[Span]]:
    """The spans of each line. The halves of a word that is broken at a hyphen are read but never edited."""
    broken = False
    for index, (line, offset) in enumerate(zip(lines, offsets, strict=False)):
        is_last = index == len(lines) - 1
        start, end = len(_margin(line)) if index else 0, len(line if is_last else line.rstrip())
        first = start + len(_LAST_HALF.findall(line, start, end)[0]) if broken else len(_margin(line))
        gap = "" if is_last else gap_between(_words(line), _words(lines[index + 1]))
        broken = not (is_last or gap) and line[end - 1] == "-"
        last = max(first, line.rfind(" ", start, end) + 1) if broken else end
        yield [
            Span(offset + start, offset + first, line[start:first]),
            Span(offset + first, offset + last),
            Span(offset + last, offset + end, line[last:end] + gap),
        ]
