"""The `adapt` command."""

from pathlib import Path
from typing import Annotated

import typer

from gector_d.cli.corpus_options import Columns, split_columns
from gector_d.errors import needs_extra


def adapt(
    corpus: Annotated[
        Path, typer.Argument(help="Sentences before and after correction, such as a CSV file.")
    ],
    output: Annotated[Path, typer.Option("-o", "--output", help="A new folder for the adapted model.")],
    model: Annotated[str, typer.Option(help="The tagger to start from.")] = "bundled",
    dev: Annotated[
        Path | None, typer.Option(help="Pairs to judge it on. By default, a tenth of the corpus is held out.")
    ] = None,
    columns: Columns = "",
) -> None:
    """Fine-tune a tagger on your own pairs, and export it."""
    with needs_extra("train"):
        from gector_d.training.tagger import adapting

    result = adapting.adapt(corpus, output, model=model, dev=dev, columns=split_columns(columns))
    print(f"F0.5 on {result.sentences:,} sentences: {result.before:.1f} before, {result.after:.1f} after")
