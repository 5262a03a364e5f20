"""Finding a model by its name, which is a local folder, `bundled`, or an id on the Hugging Face hub."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from gector_d.errors import InputError, first_line
from gector_d.models.folder import (
    ALIGNER_WEIGHTS,
    BUNDLED,
    CARD,
    DETECTOR,
    ENCODER,
    LABELS,
    NETWORK,
    ONNX_WEIGHTS,
    SETTINGS,
    TOKENIZER,
    TORCH_WEIGHTS,
)

FOREIGN_SETTINGS = "config.json"

HUB_ID = re.compile(r"\w[\w-]*/\w[\w.-]*", re.ASCII)
_SEQ2SEQ = re.compile("ConditionalGeneration|MTModel")
_FILE_SUFFIXES = frozenset({".th", ".pt", ".bin", ".onnx", ".safetensors", ".json"})


def find_model(name: str | Path) -> Path:
    """The folder of one of our models, downloaded if need be. The weights wait until it is seen to be one."""
    if str(name) == BUNDLED.name and not Path(name).exists():
        return BUNDLED
    folder = locate(name, [SETTINGS, FOREIGN_SETTINGS])
    if not (folder / SETTINGS).is_file():
        if (folder / FOREIGN_SETTINGS).is_file() or (folder.is_file() and folder.suffix == ".th"):
            raise InputError(f"{name}: not a gector-d model; convert a GECToR one with gector-d import")
        if is_hub_id(name):
            raise InputError(f"{name}: not a gector-d model: it has no {SETTINGS}")
    weights = [TORCH_WEIGHTS, ONNX_WEIGHTS, ALIGNER_WEIGHTS]
    return locate(name, [SETTINGS, LABELS, TOKENIZER, ENCODER, NETWORK, CARD, *weights, f"{DETECTOR}/*"])


def find_seq2seq(name: str | Path) -> Path | None:
    """The folder of an encoder-decoder that transformers saved, downloaded if need be. None for any other."""
    folder = locate(name, [SETTINGS, FOREIGN_SETTINGS])
    try:
        config = json.loads((folder / FOREIGN_SETTINGS).read_bytes())
        generates = any(map(_SEQ2SEQ.search, config.get("architectures") or ()))
        if (folder / SETTINGS).is_file() or not config.get("is_encoder_decoder", generates):
            return None
    except OSError, ValueError, AttributeError, TypeError:
        return None
    folder = locate(name, ["*.json", "*.txt", "*.model", "*.spm", "model*.safetensors"])
    return folder if any(folder.glob("model*.safetensors")) else locate(name, ["pytorch_model*.bin"])


def locate(name: str | Path, files: Sequence[str]) -> Path:
    """`name` as a path, or, for a hub id, the cache folder that holds those of `files` that it has."""
    if not is_hub_id(name):
        return Path(name)
    import huggingface_hub

    try:
        return Path(huggingface_hub.snapshot_download(str(name), allow_patterns=list(files)))
    except Exception as error:  # the hub lets through the errors of whichever HTTP library it uses
        cause = first_line(error)
        raise InputError(f"{name}: no such folder, and the hub did not give that model: {cause}") from error


def is_hub_id(name: str | Path) -> bool:
    """Whether `name` is a string like `owner/model` that names no file, and whose owner is no folder here."""
    if not (isinstance(name, str) and HUB_ID.fullmatch(name)):
        return False
    path = Path(name)
    return path.suffix not in _FILE_SUFFIXES and not path.parent.exists()
