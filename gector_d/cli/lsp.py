"""The command that editors start as a language server."""

from pathlib import Path
from typing import Annotated

from typer import Option

from gector_d.cli.model_options import Models, OnDevice
from gector_d.errors import needs_extra
from gector_d.models.devices import Device


def lsp(
    model: Models = None,
    device: OnDevice = Device.AUTO,
    config: Annotated[
        Path | None, Option(help="The settings for every file. [default: those nearest to each file]")
    ] = None,
    field: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Check this column or key in CSV, TSV and JSON Lines. May be repeated."),
    ] = None,
    stdio: Annotated[bool, Option("--stdio", hidden=True, help="Some editors always pass this.")] = True,
) -> None:
    """Run a language server on standard input and output, for an editor to start."""
    with needs_extra("lsp"):
        from gector_d.lsp.actions import with_actions
    from gector_d.lsp.checker import Checker
    from gector_d.lsp.server import Server

    with_actions(Server(Checker([*model] if model else None, config, field or (), device=device))).serve()
