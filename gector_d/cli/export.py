"""The `export` command."""

import logging
import math
from pathlib import Path
from typing import Annotated

import typer

from gector_d.errors import needs_extra

_log = logging.getLogger(__name__)


def export(
    model: Annotated[Path, typer.Argument(help="A tagger's folder with torch weights.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="A new folder for the exported model.")],
    max_mb: Annotated[
        float | None,
        typer.Option(
            min=0, help="Compress rare pieces and words until the folder fits in this many million bytes."
        ),
    ] = None,
) -> None:
    """Write a tagger as int8 ONNX, which is smaller, faster on a CPU, and runs without torch."""
    with needs_extra("train"):
        from gector_d.models.tagger.export import MEGABYTE, export_model, folder_size

    positions, changed, drift = export_model(model, output, math.inf if max_mb is None else max_mb * MEGABYTE)
    _log.info(
        f"{output}: {folder_size(output) / MEGABYTE:.2f} MB. Against fp32, the likeliest tag differs at "
        f"{changed} of {positions} sample positions, and probabilities move by {drift:.4f} on average."
    )
