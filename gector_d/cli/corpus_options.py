"""What the commands that read corpora have in common."""

from typing import Annotated

import typer

Columns = Annotated[
    str,
    typer.Option(
        metavar="SOURCE,TARGET",
        show_default=False,
        help="A table's columns, by name or number, if their names are unusual.",
    ),
]
"""Its default is the empty string."""


def split_columns(columns: str) -> list[str]:
    return [name.strip() for name in columns.split(",")] if columns else []
