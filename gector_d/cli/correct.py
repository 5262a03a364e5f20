"""The command that corrects text."""

import json
import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gector_d.files import STANDARD_STREAM, read_lines, read_raw_lines, refuse_overwriting, write_text

if TYPE_CHECKING:
    from gector_d.corrector import Corrector


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


def correct(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="UTF-8 text. [default: standard input]")
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="[default: standard output]", show_default=False)
    ] = STANDARD_STREAM,
    model: Annotated[str | None, typer.Option(help="A model folder. [default: the bundled model]")] = None,
    tokenized: Annotated[
        bool, typer.Option("--tokenized", help="One space-split sentence a line, in and out.")
    ] = False,
    output_format: Annotated[
        Format, typer.Option("--format", help="jsonl gives each line's text and edits.")
    ] = Format.TEXT,
    words: Annotated[Path | None, typer.Option(help="Words never to change, one a line.")] = None,
) -> None:
    """Correct text, leaving all but the edited words as they are."""
    from tqdm import tqdm

    paths = files or [STANDARD_STREAM]
    refuse_overwriting(output, *paths, words)
    total = _count_lines(paths)
    protected = list(read_lines(words)) if words else []
    on_screen = (output == STANDARD_STREAM and sys.stdout.isatty()) or (not files and sys.stdin.isatty())
    with _until_pipe_closes(), write_text(output) as out:
        lines = _corrected(_load(model, tokenized, protected), paths, output_format)
        for line in tqdm(lines, total=total, unit=" lines", delay=1, disable=on_screen or None):
            out.write(line)
            if output == STANDARD_STREAM:
                out.flush()


def _load(model: str | None, tokenized: bool, words: list[str]) -> "Corrector":
    from gector_d.corrector import Corrector
    from gector_d.text.chunks import import_spacy_without_torch

    import_spacy_without_torch()  # tokenised text needs it too: lemminflect imports spaCy
    return Corrector(model, tokenized=tokenized, words=words)


def _count_lines(paths: list[Path]) -> int | None:
    """Read the files through, so that a bad one is refused before any output. Pipes cannot be reread."""
    files = [
        path for path in paths if path != STANDARD_STREAM and not (path.is_fifo() or path.is_char_device())
    ]
    total = sum(1 for path in files for _ in read_raw_lines(path))
    return total if files == paths else None


def _corrected(corrector: "Corrector", paths: list[Path], output_format: Format) -> Iterator[str]:
    read = read_lines if output_format is Format.JSONL else read_raw_lines
    missing_end = ""  # keeps a file without a final newline apart from the next
    for path in paths:
        ready = _input_is_waiting if path == STANDARD_STREAM else lambda: True
        for result in corrector.correct_lines(read(path), ready):
            if output_format is Format.JSONL:
                yield json.dumps(asdict(result), ensure_ascii=False) + "\n"
            else:
                yield missing_end + result.text
                missing_end = "" if result.text.endswith(("\n", "\r")) else "\n"


def _input_is_waiting() -> bool:
    try:
        return bool(select.select([sys.stdin], [], [], 0)[0])
    except (OSError, ValueError):  # Windows, or a stream that is not a file
        return not sys.stdin.isatty()


@contextmanager
def _until_pipe_closes() -> Iterator[None]:
    """Stop without complaint when the reader has had enough, as `head` does."""
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
