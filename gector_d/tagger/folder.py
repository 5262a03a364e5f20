"""The model folder: settings, tags, tokenizer and weights, with a checksum of each file."""

import json
import zlib
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, Self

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
# A generator has these in place of the tags and the encoder.
NETWORK = "network.json"
ALIGNER_WEIGHTS = "aligner.safetensors"

BUNDLED = Path(str(files("gector_d") / "bundled"))

Weights = Literal["torch", "onnx"]
_FILES: dict[Weights, tuple[str, ...]] = {
    "torch": (LABELS, TOKENIZER, ENCODER, TORCH_WEIGHTS),
    "onnx": (LABELS, TOKENIZER, ONNX_WEIGHTS),
}


class BaseSettings(BaseModel):
    """What the `gector-d.json` of every kind of model has."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    format_version: int = FORMAT_VERSION
    language: Code = "en"
    checksums: dict[str, str] = {}

    @property
    def files(self) -> tuple[str, ...]:
        """The other files of the folder, the card aside."""
        raise NotImplementedError

    def check_files(self, folder: Path) -> None:
        for name in self.files:
            if not (folder / name).is_file():
                raise InputError(f"{folder}: damaged model folder: {name} is missing")
            if _checksum(folder / name) != self.checksums.get(name):
                raise InputError(f"{folder}: damaged model folder: {name} is not the file that was saved")

    def with_checksums(self, folder: Path) -> Self:
        return self.model_copy(update={"checksums": {name: _checksum(folder / name) for name in self.files}})

    def save(self, folder: Path) -> None:
        with write_text(folder / SETTINGS) as file:
            file.write(self.model_dump_json(indent=2) + "\n")


class Settings(BaseSettings):
    """The contents of a tagger's `gector-d.json`."""

    weights: Weights = "torch"
    head: Head
    scheme: Scheme
    thresholds: Thresholds = Thresholds()

    @property
    def files(self) -> tuple[str, ...]:
        return _FILES[self.weights]


@dataclass(frozen=True)
class ModelSpec:
    """All of a model but its weights."""

    settings: Settings
    vocabulary: Vocabulary
    encoder: PieceEncoder

    @classmethod
    def load(cls, folder: Path) -> "ModelSpec":
        """Read a model folder, having checked that each file, the weights included, is the one saved."""
        if is_generator(folder):
            raise InputError(
                f"{folder}: is a generator; only a tagger can be tuned, exported or combined with another"
            )
        with validating(folder / SETTINGS):
            settings = Settings.model_validate(read_settings(folder))
        settings.check_files(folder)
        encoder = PieceEncoder(Tokenizer.from_file(str(folder / TOKENIZER)), settings.scheme)
        return cls(settings, Vocabulary.load(folder), encoder)

    def save(self, folder: Path) -> None:
        """Complete a folder that already holds the weights."""
        self.vocabulary.save(folder)
        with write_text(folder / TOKENIZER) as file:
            file.write(self.encoder.tokenizer.to_str())
        self.settings.with_checksums(folder).save(folder)


def is_generator(folder: Path) -> bool:
    return read_settings(folder).get("kind") == "generator"


def read_settings(folder: Path) -> dict[str, Any]:
    """The fields of a folder's `gector-d.json`, if this release can read them."""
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
    return dict(fields)


def _checksum(path: Path) -> str:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return f"{crc:08x}"
