"""Writing edits as a unified diff, which `git apply` and `patch -p1` take."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, product
from pathlib import Path

from gector_d.edits.edit import Edit
from gector_d.errors import InputError
from gector_d.formats.syntaxes import WORD
from gector_d.workflow.display import BOLD, CYAN, GREEN, RED, RESET, highlight, one_line
from gector_d.workflow.lines import Marked
from gector_d.workflow.output.report import Report
from gector_d.workflow.sources.ignoring import repository_root
from gector_d.workflow.sources.source import Source

log = logging.getLogger(__name__)

_CONTEXT = 3
_NEWLINE = re.compile("\n")  # to git, a carriage return is part of the line
_NO_NEWLINE = "\n\\ No newline at end of file\n"
_REVERSED, _UPRIGHT = "\x1b[7m", "\x1b[27m"


class Patch(Report):
    whole = True

    @classmethod
    def root_for(cls, sources: Sequence[Source]) -> Path:
        """Where the patch is to be applied: here if all the files are below, since git refuses `..`."""
        paths = [source.path for source in sources if source.lines is not None]
        if packed := next((path for path in paths if path.suffix.lower() == ".gz"), None):
            raise InputError(f"{packed}: a gzipped file cannot be patched")
        folders = [path.resolve().parent for path in paths]
        if all(folder.is_relative_to(Path.cwd()) for folder in folders):
            return Path.cwd()
        common = Path(os.path.commonpath(folders))
        root = repository_root(common) or common
        log.info("apply the patch in %s", root)
        return root

    def write(self, source: Source, passage: Marked) -> str:
        if source.syntax is WORD and passage.edits:
            log.warning("%s: has edits, but a patch cannot hold those of Word", one_line(source.name))
            return ""
        text = patch(self.name(source), passage, self.colour)
        return text if self.colour else self.safe(text)


def patch(name: str, file: Marked, colour: bool = False) -> str:
    """The patch for one whole file, which is empty if it has no edits."""
    if not file.edits:
        return ""
    lines = list(file.lines(_NEWLINE))
    heads = f"--- {_quoted('a/' + name)}", f"+++ {_quoted('b/' + name)}"
    parts = [_painted(head, BOLD, colour) for head in heads]
    for start, end in _hunks(lines):
        old = f"{start + 1},{end - start}"
        new = f"{start + 1},{end - start - (not lines[end - 1].corrected())}"  # a last line can vanish
        parts.append(_painted(f"@@ -{old} +{new} @@", CYAN, colour))
        parts += _rows(lines[start:end], colour)
    return "".join(parts)


def _hunks(lines: Sequence[Marked]) -> list[tuple[int, int]]:
    hunks: list[tuple[int, int]] = []
    for index in (index for index, line in enumerate(lines) if line.edits):
        start, end = max(index - _CONTEXT, 0), min(index + _CONTEXT + 1, len(lines))
        if hunks and start <= hunks[-1][1]:
            start = hunks.pop()[0]
        hunks.append((start, end))
    return hunks


def _rows(lines: Sequence[Marked], colour: bool) -> Iterator[str]:
    """Each run of changed lines comes as all the old, then all the new."""
    for changed, group in groupby(lines, lambda line: bool(line.edits)):
        run = list(group)
        for sign, line in product("-+" if changed else " ", run):
            if colour:
                text = highlight(line.text, line.edits, partial(_stressed, sign)).rstrip("\r\n")
                yield _painted(sign + text, {"-": RED, "+": GREEN, " ": ""}[sign], colour)
            elif text := line.corrected() if sign == "+" else line.text:
                yield sign + text + ("" if text.endswith("\n") else _NO_NEWLINE)


def _stressed(sign: str, edit: Edit) -> str:
    return _REVERSED + one_line(edit.original if sign == "-" else edit.replacement) + _UPRIGHT


def _painted(row: str, code: str, colour: bool) -> str:
    return f"{code}{row}{RESET}\n" if colour else row + "\n"


def _quoted(name: str) -> str:
    """A file's name as git writes it: with a tab after it if it has spaces, and as a C string if need be."""
    if name.isprintable() and not re.search(r'["\\]| $', name):
        return name + "\t" * (" " in name)
    escaped = re.sub(rb'[^ -~]|["\\]', lambda match: b"\\%03o" % match[0][0], os.fsencode(name))
    return f'"{escaped.decode()}"'
