"""The `train` command."""

from pathlib import Path
from typing import Annotated

import typer

from gector_d.errors import needs_extra


def train(
    recipe: Annotated[Path, typer.Argument(help="A TOML recipe, such as configs/quick.toml.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The model folder. A run there resumes.")],
    data: Annotated[Path | None, typer.Option(help="The folder that holds the recipe's corpora.")] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Override a key, such as stage.NAME.epochs=3."),
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="STAGE", help="Stop after this stage.")] = None,
    cache: Annotated[Path | None, typer.Option(help="Keep tokenised corpora here, for other runs.")] = None,
) -> None:
    """Train a tagger or a generator from a recipe."""
    with needs_extra("train"):
        from gector_d.training import run
        from gector_d.training.recipe import Recipe

    run.train(Recipe.load(recipe, data, settings or ()), output, until=until, caches=cache)
