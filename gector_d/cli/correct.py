"""The command that corrects text."""

import json
import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from gector_d.files import STANDARD_STREAM, read_lines, read_raw_lines, refuse_overwriting, write_text
from gector_d.tagger.devices import Device

if TYPE_CHECKING:
    from gector_d.corrector import Corrector


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    M2 = "m2"


Files = Annotated[
    list[Path] | None, Argument(metavar="[FILE]...", help="UTF-8 text. [default: standard input]")
]
Output = Annotated[Path, Option("--output", "-o", help="[default: standard output]", show_default=False)]
Models = Annotated[
    list[str] | None, Option(help="A folder or hub id; repeat for an ensemble. [default: the bundled model]")
]
Weights = Annotated[list[float] | None, Option(help="One number for each model of an ensemble.")]
Tokenized = Annotated[bool, Option("--tokenized", help="One space-split sentence a line, in and out.")]
OutputFormat = Annotated[Format, Option("--format", help="jsonl and m2 give each line's edits.")]
Words = Annotated[Path | None, Option(help="Words never to change, one a line.")]
Guards = Annotated[bool, Option(help="Refuse edits to names, code, numbers, negation and the like.")]
KeepBias = Annotated[float | None, Option(min=-1, max=1, help="Added to the probability of KEEP.")]
DeleteBias = Annotated[float | None, Option(min=-1, max=1, help="Added to the probability of DELETE.")]
TagThreshold = Annotated[float | None, Option(min=0, max=1, help="Drop any tag that is less likely.")]
SentenceThreshold = Annotated[
    float | None, Option(min=0, max=1, help="Leave a sentence that is less likely to hold an error.")
]
Rounds = Annotated[int | None, Option(min=1, help="The most times to tag a sentence.")]
BatchSize = Annotated[int | None, Option(min=1, help="The most sentences to decode together.")]
OnDevice = Annotated[Device, Option(help="auto is a GPU if torch sees one.")]
Beams = Annotated[int | None, Option(min=1, help="For a generator: the width of its search.")]
TwoPass = Annotated[bool, Option("--two-pass", help="For a generator: align a first draft with the source.")]
Trace = Annotated[bool, Option("--trace", help="Show each round's tags on standard error.")]


def correct(
    files: Files = None,
    output: Output = STANDARD_STREAM,
    model: Models = None,
    weights: Weights = None,
    tokenized: Tokenized = False,
    output_format: OutputFormat = Format.TEXT,
    words: Words = None,
    guards: Guards = True,
    keep_bias: KeepBias = None,
    delete_bias: DeleteBias = None,
    tag_threshold: TagThreshold = None,
    sentence_threshold: SentenceThreshold = None,
    rounds: Rounds = None,
    batch_size: BatchSize = None,
    device: OnDevice = Device.AUTO,
    beams: Beams = None,
    two_pass: TwoPass = False,
    trace: Trace = False,
) -> None:
    """Correct text, leaving all but the edited words as they are. Thresholds default to the model's own."""
    from tqdm import tqdm

    paths = files or [STANDARD_STREAM]
    refuse_overwriting(output, *paths, words)
    total = _count_lines(paths)
    thresholds: dict[str, object] = {
        "keep_bias": keep_bias,
        "delete_bias": delete_bias,
        "min_tag_probability": tag_threshold,
        "by_kind": None if tag_threshold is None else {},
        "min_error_probability": sentence_threshold,
        "rounds": rounds,
    }
    on_screen = (output == STANDARD_STREAM and sys.stdout.isatty()) or (not files and sys.stdin.isatty())
    with _until_pipe_closes(), write_text(output) as out:
        corrector = _import_corrector()(
            [*model] if model else None,
            weights=weights or None,
            tokenized=tokenized,
            words=read_lines(words) if words else (),
            thresholds={name: value for name, value in thresholds.items() if value is not None},
            search={name: value for name, value in {"beams": beams, "two_pass": two_pass}.items() if value},
            device=device,
            guards=guards,
            batch_size=batch_size,
            trace=partial(print, file=sys.stderr) if trace else None,
        )
        lines = _corrected(corrector, paths, output_format)
        for line in tqdm(lines, total=total, unit=" lines", delay=1, disable=on_screen or trace or None):
            out.write(line)
            if output == STANDARD_STREAM:
                out.flush()


def _import_corrector() -> type["Corrector"]:
    from gector_d.corrector import Corrector
    from gector_d.text.chunks import import_spacy_without_torch

    import_spacy_without_torch()  # tokenised text needs it too: lemminflect imports spaCy
    return Corrector


def _count_lines(paths: list[Path]) -> int | None:
    """Read the files through, so that a bad one is refused before any output. Pipes cannot be reread."""
    files = [
        path for path in paths if path != STANDARD_STREAM and not (path.is_fifo() or path.is_char_device())
    ]
    total = sum(1 for path in files for _ in read_raw_lines(path))
    return total if files == paths else None


def _corrected(corrector: "Corrector", paths: list[Path], output_format: Format) -> Iterator[str]:
    missing_end = ""  # keeps a file without a final newline apart from the next
    for path in paths:
        ready = _input_is_waiting if path == STANDARD_STREAM else lambda: True
        if output_format is Format.M2:
            yield from corrector.annotate_lines(read_lines(path), ready)
        elif output_format is Format.JSONL:
            for result in corrector.correct_lines(read_lines(path), ready):
                yield json.dumps(asdict(result), ensure_ascii=False) + "\n"
        else:
            for result in corrector.correct_lines(read_raw_lines(path), ready):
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
