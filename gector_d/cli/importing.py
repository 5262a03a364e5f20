"""The `import` command."""

import logging
from pathlib import Path
from typing import Annotated, Literal

import typer

from gector_d.errors import needs_extra

_log = logging.getLogger(__name__)


def import_checkpoint(
    checkpoint: Annotated[
        str, typer.Argument(help="An official .th file, or a gotutiyan/ folder or hub id.")
    ],
    output: Annotated[Path, typer.Option("-o", "--output", help="A new folder for the model.")],
    vocabulary: Annotated[
        Path | None, typer.Option("--vocab", "--vocab_path", help="The vocabulary folder of a .th file.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="The hub id or folder of the encoder that it was trained from.")
    ] = None,
    scheme: Annotated[
        Literal["v1", "v2"] | None, typer.Option(help="How a .th file tokenises, where it does not show.")
    ] = None,
) -> None:
    """Convert a GECToR checkpoint into a model folder."""
    with needs_extra("train"):
        from gector_d.models.tagger.importing import import_model

    spec = import_model(checkpoint, output, vocabulary=vocabulary, encoder=encoder, version=scheme)
    _log.info("%s: a model with %d tags", output, len(spec.vocabulary))
