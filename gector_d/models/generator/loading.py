"""Opening a generator's folder for correcting."""

from collections.abc import Mapping
from pathlib import Path

import torch

from gector_d.errors import InputError, validating
from gector_d.models.devices import Device, pick_device
from gector_d.models.generator.folder import GeneratorSpec, Search
from gector_d.models.generator.foreign import load_foreign
from gector_d.models.generator.rewriter import Rewriter
from gector_d.models.generator.storage import load_aligner, load_corrector
from gector_d.models.kernels import limit_threads
from gector_d.models.thresholds import GeneratorThresholds


def load_rewriter(
    folder: Path,
    *,
    search: Mapping[str, object],
    thresholds: Mapping[str, object],
    device: str = Device.AUTO,
    foreign: bool = False,
) -> tuple[Rewriter, float]:
    """The model, and the confidence that its fixes need.

    A `foreign` folder is one that transformers saved. The other arguments are those of `Corrector`.
    """
    given = {name: value for name, value in thresholds.items() if value != {}}
    if others := [name for name in given if name not in GeneratorThresholds.model_fields]:
        raise InputError(f"thresholds: {others[0]} is for taggers; a generator has only min_tag_probability")
    with validating("thresholds"):
        chosen = GeneratorThresholds.model_validate(given)
    limit_threads()
    where = torch.device(pick_device(device))
    if foreign:
        return load_foreign(folder, search, where), chosen.min_tag_probability
    spec = GeneratorSpec.load(folder)
    settings = spec.settings
    with validating("search"):
        wanted = Search.model_validate({**dict(settings.search), **search})
    if wanted.two_pass and not settings.has_aligner:
        raise InputError(
            f"{folder}: has no aligner for a second pass; its recipe needs a forward align stage"
        )
    corrector = load_corrector(folder, spec, where)
    aligner = load_aligner(folder, corrector) if wanted.two_pass else None
    least = (chosen if given or wanted.two_pass else settings.thresholds).min_tag_probability
    return Rewriter(spec.codec, corrector, aligner, wanted.beams), least
