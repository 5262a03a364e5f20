"""The `train` command."""

from pathlib import Path
from typing import Annotated

import typer


def train(
    recipe: Annotated[Path, typer.Argument(help="A TOML recipe, such as configs/quick.toml.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The model folder. A run there resumes.")],
    data: Annotated[Path | None, typer.Option(help="The folder that holds the recipe's corpora.")] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Override a key, such as stage.NAME.epochs=3."),
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="STAGE", help="Stop after this stage.")] = None,
    cache: Annotated[
        Path | None, typer.Option(help="Share tokenised corpora and stages with other runs.")
    ] = None,
) -> None:
    """Train a tagger or a generator from a recipe."""
    from gector_d.training import api

    api.train(recipe, output, data=data, settings=settings or (), until=until, cache=cache)
