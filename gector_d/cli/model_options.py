"""What the commands that correct with a model have in common."""

from typing import Annotated

from typer import Option

from gector_d.models.devices import Device

Models = Annotated[
    list[str] | None, Option(help="A folder or hub id; repeat for an ensemble. [default: the bundled model]")
]
OnDevice = Annotated[Device, Option(help="auto is the CPU for exported models, else any GPU.")]
