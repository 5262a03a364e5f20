"""The `gector-d` command. Each module parses arguments, calls the library and prints."""

import atexit
import gc
import logging
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from gector_d.cli import (
    adapt,
    average,
    correct,
    export,
    importing,
    lsp,
    prepare,
    publish,
    score,
    serve,
    synthesize,
    train,
    tune,
)
from gector_d.cli.correct import gector_flags
from gector_d.errors import InputError
from gector_d.files import flush_output
from gector_d.workflow.display import one_line

BAD_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command(cls=gector_flags.GectorFlags, epilog=gector_flags.HELP)(correct.correct)
app.command()(serve.serve)
app.command()(lsp.lsp)
app.command()(prepare.preprocess)
app.command()(prepare.teacher_data)
app.command()(prepare.vocab)
app.command()(adapt.adapt)
app.command()(train.train)
app.command()(average.average)
app.command()(tune.tune)
app.command()(export.export)
app.command()(publish.publish)
app.command("import")(importing.import_checkpoint)
app.command()(synthesize.synthesize)
app.command()(score.score)


def _print_version(wanted: bool) -> None:
    if wanted:
        print("gector-d", version("gector-d"))
        raise typer.Exit


@app.callback(no_args_is_help=True)
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Grammatical error correction: correct text, and train, export and score models."""


def _tune_memory() -> None:
    gc.set_threshold(100_000)  # imports and batches make many objects but few cycles
    atexit.register(gc.freeze)  # and the process need not look for any as it ends
    if Path("/sys/kernel/mm/transparent_hugepage").exists():
        # Without huge pages, torch spends up to a fifth of training on page faults.
        os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")


def main(arguments: list[str] | None = None) -> None:
    """Run the command. Bad input ends it with one line on standard error and exit status 2."""
    _tune_memory()
    log = logging.getLogger("gector_d")
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO if os.environ.get("RANK", "0") == "0" else logging.ERROR)
    try:
        try:
            app(arguments, prog_name="gector-d")
        finally:
            flush_output()
    except (InputError, OSError) as error:
        print("gector-d:", one_line(" ".join(str(error).split())), file=sys.stderr)
        sys.exit(BAD_INPUT)
