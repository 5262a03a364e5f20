"""Converting GECToR's checkpoints into model folders."""

from pathlib import Path

from gector_d.errors import InputError
from gector_d.files import new_folder
from gector_d.models.card import save_card
from gector_d.models.hub import is_hub_id
from gector_d.models.tagger.folder import ModelSpec, Settings
from gector_d.models.tagger.importing.checkpoint import build_network
from gector_d.models.tagger.importing.gotutiyan import read_gotutiyan
from gector_d.models.tagger.importing.official import Version, read_official
from gector_d.models.tagger.vocabulary import Head
from gector_d.models.thresholds import Thresholds

_CARD = """\
# A GECToR tagger

Converted from `{source}` by `gector-d import`. Use it with `gector-d correct --model FOLDER`.
The terms of the original weights still apply.
"""


def import_model(
    source: str | Path,
    output: Path,
    *,
    vocabulary: Path | None = None,
    encoder: str | None = None,
    version: Version | None = None,
) -> ModelSpec:
    """Write the folder `output` from an official `.th` file, or from a `gotutiyan/` folder or hub id.

    A `.th` file needs its `vocabulary` folder and its `encoder`. The thresholds are GECToR's defaults.
    """
    with new_folder(output) as folder:
        if Path(source).is_file():
            if not (vocabulary and encoder):
                raise InputError(f"{source}: a .th file holds only weights; give its --vocab and --encoder")
            checkpoint = read_official(Path(source), vocabulary, encoder, version)
        elif not (Path(source).is_dir() or is_hub_id(source)):
            raise InputError(f"{source}: no such file or folder")
        elif vocabulary or version:
            raise InputError(f"{source}: --vocab and --scheme are only for a .th file")
        else:
            checkpoint = read_gotutiyan(source, encoder)
        thresholds = Thresholds(min_tag_probability=0)
        settings = Settings(head=Head.FLAT, scheme=checkpoint.pieces.scheme, thresholds=thresholds)
        spec = ModelSpec(settings, checkpoint.vocabulary, checkpoint.pieces)
        build_network(checkpoint, spec).save(folder, spec)
        name = str(source) if is_hub_id(source) else Path(source).resolve().name
        save_card(folder, _CARD.format(source=name), base=name if is_hub_id(source) else encoder)
    return spec
