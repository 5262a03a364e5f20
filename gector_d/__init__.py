"""Grammatical error correction with edit taggers.

>>> from gector_d import Corrector
>>> Corrector().correct("She go to school.").text
'She goes to school.'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gector_d import telemetry

if TYPE_CHECKING:
    from gector_d.corrector import Corrector
    from gector_d.edits.edit import Correction, Edit, apply_edits
    from gector_d.errors import InputError
    from gector_d.models.publishing import publish
    from gector_d.training.api import train, tune
    from gector_d.training.tagger.adapting import adapt

__all__ = [
    "Correction",
    "Corrector",
    "Edit",
    "InputError",
    "adapt",
    "apply_edits",
    "publish",
    "train",
    "tune",
]

telemetry.opt_out()  # here, because importing any module of the package runs this first

# Each name is imported on first use, so that the subpackages load only what they need.
_HOMES = {
    "Correction": "edits.edit",
    "Corrector": "corrector",
    "Edit": "edits.edit",
    "InputError": "errors",
    "adapt": "training.tagger.adapting",
    "apply_edits": "edits.edit",
    "publish": "models.publishing",
    "train": "training.api",
    "tune": "training.api",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
