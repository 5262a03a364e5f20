"""The model folder: settings, tags, tokenizer and weights, with a checksum of each file."""

import json
import zlib
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict
from tokenizers import Tokenizer

from gector_d.errors import InputError, validating
from gector_d.files import read_lines, write_text
from gector_d.tagger.pieces import PieceEncoder, Scheme
from gector_d.tagger.thresholds import Thresholds
from gector_d.tagger.vocabulary import LABELS, Head, Vocabulary
from gector_d.text.languages import Code

FORMAT_VERSION = 1

SETTINGS = "gector-d.json"
TOKENIZER = "tokenizer.json"
CARD = "README.md"
ENCODER = "encoder.json"
TORCH_WEIGHTS = "model.safetensors"
ONNX_WEIGHTS = "model.onnx"

BUNDLED = Path(str(files("gector_d") / "bundled"))

Weights = Literal["torch", "onnx"]
_FILES: dict[Weights, tuple[str, ...]] = {
    "torch": (LABELS, TOKENIZER, ENCODER, TORCH_WEIGHTS),
    "onnx": (LABELS, TOKENIZER, ONNX_WEIGHTS),
}


class Settings(BaseModel):
    """The contents of `gector-d.json`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    format_version: int = FORMAT_VERSION
    language: Code = "en"
    weights: Weights = "torch"
    head: Head
    scheme: Scheme
    thresholds: Thresholds = Thresholds()
    checksums: dict[str, str] = {}

    def save(self, folder: Path) -> None:
        with write_text(folder / SETTINGS) as file:
            file.write(self.model_dump_json(indent=2) + "\n")


@dataclass(frozen=True)
class ModelSpec:
    """All of a model but its weights."""

    settings: Settings
    vocabulary: Vocabulary
    encoder: PieceEncoder

    @classmethod
    def load(cls, folder: Path) -> "ModelSpec":
        """Read a model folder, having checked that each file, the weights included, is the one saved."""
        settings = _read_settings(folder)
        for name in _FILES[settings.weights]:
            if not (folder / name).is_file():
                raise InputError(f"{folder}: damaged model folder: {name} is missing")
            if _checksum(folder / name) != settings.checksums.get(name):
                raise InputError(f"{folder}: damaged model folder: {name} is not the file that was saved")
        encoder = PieceEncoder(Tokenizer.from_file(str(folder / TOKENIZER)), settings.scheme)
        return cls(settings, Vocabulary.load(folder), encoder)

    def save(self, folder: Path) -> None:
        """Complete a folder that already holds the weights."""
        self.vocabulary.save(folder)
        with write_text(folder / TOKENIZER) as file:
            file.write(self.encoder.tokenizer.to_str())
        checksums = {name: _checksum(folder / name) for name in _FILES[self.settings.weights]}
        self.settings.model_copy(update={"checksums": checksums}).save(folder)


def _read_settings(folder: Path) -> Settings:
    path = folder / SETTINGS
    if not path.is_file():
        cause = f"not a model folder: it has no {SETTINGS}" if folder.is_dir() else "no such model folder"
        raise InputError(f"{folder}: {cause}")
    try:
        fields = json.loads("\n".join(read_lines(path)))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: damaged model folder: {error.msg}") from error
    version = fields.get("format_version") if isinstance(fields, dict) else None
    if version != FORMAT_VERSION:
        raise InputError(f"{path}: format version {version}, but this release reads {FORMAT_VERSION}")
    with validating(path):
        return Settings.model_validate(fields)


def _checksum(path: Path) -> str:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return f"{crc:08x}"
