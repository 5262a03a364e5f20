"""The `average` command."""

from pathlib import Path
from typing import Annotated

import typer

from gector_d.errors import needs_extra
from gector_d.files import new_folder


def average(
    models: Annotated[list[str], typer.Argument(help="Taggers that were trained from the same start.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="A new folder for their mean.")],
    weight: Annotated[
        list[float] | None, typer.Option(help="Give one for each model, in order. By default they are equal.")
    ] = None,
) -> None:
    """Average the weights of taggers. The result has the tags and thresholds of the first."""
    with needs_extra("train"):
        from gector_d.models.tagger import growing

    with new_folder(output) as folder:
        network, spec = growing.average(models, weight or [1.0] * len(models))
        network.save(folder, spec)
