"""The options of `correct`, in groups: what to read, what to write, and how to correct."""

import os
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TextIO

from typer import Argument, Option

from gector_d.cli.model_options import Models, OnDevice
from gector_d.edits.kinds import Kind
from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM
from gector_d.formats.syntaxes import SYNTAXES, TEXT, Syntax, named
from gector_d.models.devices import Device
from gector_d.workflow.output.formats import Format


@dataclass(frozen=True)
class Reading:
    files: Annotated[
        list[Path] | None,
        Argument(metavar="PATH", help="UTF-8 files, or folders of them. [default: standard input]"),
    ] = None
    syntax: Annotated[
        str | None, Option(metavar="NAME", help=f"{', '.join(SYNTAXES)}. [default: by the file's name]")
    ] = None
    markdown: Annotated[
        bool | None, Option(help="Short for --syntax markdown, or --syntax text.", show_default=False)
    ] = None
    field: Annotated[
        list[str] | None,
        Option(
            metavar="NAME", help="The column or key to correct in CSV, TSV or JSON Lines. May be repeated."
        ),
    ] = None
    include: Annotated[
        list[str] | None, Option(metavar="PATTERN", help="More files to read in a folder.")
    ] = None
    exclude: Annotated[list[str] | None, Option(metavar="PATTERN", help="What to skip in a folder.")] = None
    force_exclude: Annotated[
        bool, Option("--force-exclude", help="Skip a named file too, if it is excluded or is not prose.")
    ] = False
    config: Annotated[
        Path | None,
        Option(help="A TOML file of settings. [default: the nearest .gector-d.toml or pyproject.toml]"),
    ] = None
    isolated: Annotated[bool, Option("--isolated", help="Look for no file of settings.")] = False
    words: Annotated[Path | None, Option(help="A file of words never to change, one on each line.")] = None
    learner: Annotated[
        bool | None,
        Option(help="Suggest style, such as optional commas, as readily as errors.", show_default=False),
    ] = None
    disable: Annotated[
        list[Kind] | None, Option(metavar="KIND", help=f"Make no edits of a kind: {', '.join(Kind)}.")
    ] = None
    min_confidence: Annotated[
        float | None, Option(min=0, max=1, help="Make no edit that is less sure than this.")
    ] = None

    def chosen_syntax(self, for_scoring: bool) -> Syntax | None:
        """The syntax of every source, or None if each goes by its name. Text `for_scoring` is plain."""
        if self.syntax is None and self.markdown is None and not for_scoring:
            return None
        syntax = named(self.syntax, markdown=bool(self.markdown))
        if for_scoring and syntax is not TEXT:
            raise InputError(f"--syntax {syntax.name}: cannot be used with --tokenized or --format m2")
        return syntax

    def overrides(self) -> dict[str, object]:
        """What these options add to a project's settings."""
        from gector_d.workflow.settings import read_words

        lists = {"disable": self.disable, "include": self.include, "exclude": self.exclude}
        return {
            "words": read_words(self.words) if self.words else None,
            "learner": self.learner,
            "min_confidence": self.min_confidence,
            **{name: tuple(values or ()) for name, values in lists.items()},
        }


@dataclass(frozen=True)
class Writing:
    output: Annotated[
        Path,
        Option("--output", "-o", help="Resumes if killed. [default: standard output]", show_default=False),
    ] = STANDARD_STREAM
    format: Annotated[
        Format | None, Option("--format", help="[default: text; findings for a folder or --check]")
    ] = None
    check: Annotated[bool, Option("--check", help="List the edits, and exit with 1 if there are any.")] = (
        False
    )
    in_place: Annotated[bool, Option("--in-place", help="Make the edits in the files themselves.")] = False
    interactive: Annotated[bool, Option("--interactive", help="Like --in-place, but ask about each.")] = False
    color: Annotated[bool | None, Option(help="[default: on a terminal]", show_default=False)] = None

    def colours(self, stream: TextIO | None) -> bool:
        """Whether to write colours to `stream`, or with None to a file."""
        wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return bool(wanted and stream and stream.isatty()) if self.color is None else self.color


@dataclass(frozen=True)
class Checking:
    baseline: Annotated[
        Path | None, Option(metavar="FILE", help="Leave out the findings that this baseline holds.")
    ] = None
    write_baseline: Annotated[
        Path | None, Option(metavar="FILE", help="Save all the present findings as a baseline, and pass.")
    ] = None
    changed_since: Annotated[
        str | None, Option(metavar="REF", help="Look only at lines changed since this git commit or branch.")
    ] = None
    cache: Annotated[
        bool | None,
        Option(help="Remember each file's edits. [default: when a folder is checked]", show_default=False),
    ] = None
    cache_dir: Annotated[
        Path | None,
        Option(envvar="GECTOR_D_CACHE_DIR", help="Where the cache is. [default: the user's cache folder]"),
    ] = None


@dataclass(frozen=True)
class Correcting:
    model: Models = None
    weights: Annotated[list[float] | None, Option(help="One number for each model of an ensemble.")] = None
    device: OnDevice = Device.AUTO
    tokenized: Annotated[bool, Option("--tokenized", help="One space-split sentence a line, in and out.")] = (
        False
    )
    guards: Annotated[bool, Option(help="Refuse edits to names, code, numbers, negation and the like.")] = (
        True
    )
    keep_bias: Annotated[float | None, Option(min=-1, max=1, help="Added to the probability of KEEP.")] = None
    delete_bias: Annotated[float | None, Option(min=-1, max=1, help="Likewise for DELETE.")] = None
    tag_threshold: Annotated[float | None, Option(min=0, max=1, help="Drop any tag that is less likely.")] = (
        None
    )
    sentence_threshold: Annotated[
        float | None, Option(min=0, max=1, help="Leave a sentence that is less likely to hold an error.")
    ] = None
    rounds: Annotated[int | None, Option(min=1, help="The most times to tag a sentence.")] = None
    beams: Annotated[int | None, Option(min=1, help="For a generator: the width of its search.")] = None
    two_pass: Annotated[
        bool, Option("--two-pass", help="The last --model's aligner revises its draft, or the others'.")
    ] = False
    prompt: Annotated[
        str | None, Option(help='For a model of transformers: the text before each sentence, such as "gec:".')
    ] = None
    language: Annotated[str | None, Option(help="For a model of transformers: en, zh or generic.")] = None
    batch_size: Annotated[int | None, Option(min=1, help="The most sentences to decode together.")] = None
    trace: Annotated[bool, Option("--trace", help="Show tags and refusals on standard error.")] = False

    def arguments(self) -> dict[str, Any]:
        """These options as `Corrector` takes them."""
        thresholds: dict[str, object] = {
            "keep_bias": self.keep_bias,
            "delete_bias": self.delete_bias,
            "min_tag_probability": self.tag_threshold,
            "by_kind": None if self.tag_threshold is None else {},
            "min_error_probability": self.sentence_threshold,
            "rounds": self.rounds,
        }
        search = {
            "beams": self.beams,
            "two_pass": self.two_pass,
            "prompt": self.prompt,
            "language": self.language,
        }
        return {
            "model": self.model or None,
            "weights": self.weights or None,
            "tokenized": self.tokenized,
            "thresholds": {name: value for name, value in thresholds.items() if value is not None},
            "search": {name: value for name, value in search.items() if value},
            "device": self.device,
            "guards": self.guards,
            "batch_size": self.batch_size,
            "trace": partial(print, file=sys.stderr) if self.trace else None,
        }
