"""The `publish` command."""

from pathlib import Path
from typing import Annotated

import typer


def publish(
    model: Annotated[Path, typer.Argument(help="A model folder.")],
    name: Annotated[str, typer.Argument(help="The repository, as owner/name.")],
    public: Annotated[bool, typer.Option("--public", help="Let everyone see a new repository.")] = False,
) -> None:
    """Upload a model to the Hugging Face hub, without its checkpoint or logs."""
    from gector_d.models import publishing

    print(publishing.publish(model, name, public=public))
