"""A tagger's folder: settings, tags, tokenizer and weights, with a checksum of each file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tokenizers import Tokenizer

from gector_d.errors import InputError, validating
from gector_d.files import write_text
from gector_d.models.folder import (
    ENCODER,
    LABELS,
    ONNX_WEIGHTS,
    SETTINGS,
    TOKENIZER,
    TORCH_WEIGHTS,
    BaseSettings,
    is_generator,
    read_settings,
)
from gector_d.models.tagger.pieces import PieceEncoder, Scheme
from gector_d.models.tagger.vocabulary import Head, Vocabulary
from gector_d.models.thresholds import Thresholds

Weights = Literal["torch", "onnx"]
_FILES: dict[Weights, tuple[str, ...]] = {
    "torch": (LABELS, TOKENIZER, ENCODER, TORCH_WEIGHTS),
    "onnx": (LABELS, TOKENIZER, ONNX_WEIGHTS),
}


class Settings(BaseSettings):
    """The contents of a tagger's `gector-d.json`."""

    weights: Weights = "torch"
    head: Head
    scheme: Scheme
    thresholds: Thresholds = Thresholds()
    house_rules: tuple[tuple[str, str], ...] = ()
    """Changes of one word for another that the model was taught, and that no guard refuses."""

    @property
    def files(self) -> tuple[str, ...]:
        return _FILES[self.weights]

    @classmethod
    def load(cls, folder: Path) -> Settings:
        """A folder's settings, having checked that each file, the weights included, is the one saved."""
        if is_generator(folder):
            raise InputError(
                f"{folder}: is a generator; only a tagger can be exported or combined with another"
            )
        with validating(folder / SETTINGS):
            settings = cls.model_validate(read_settings(folder))
        settings.check_files(folder)
        return settings


@dataclass(frozen=True)
class ModelSpec:
    """All of a model but its weights."""

    settings: Settings
    vocabulary: Vocabulary
    encoder: PieceEncoder

    @classmethod
    def load(cls, folder: Path, settings: Settings | None = None) -> ModelSpec:
        """Read a model folder, whose `settings` may have been loaded already."""
        settings = settings or Settings.load(folder)
        encoder = PieceEncoder(Tokenizer.from_file(str(folder / TOKENIZER)), settings.scheme)
        return cls(settings, Vocabulary.load(folder), encoder)

    def reads_like(self, other: ModelSpec) -> bool:
        """Whether both have the same kind of head, and cut a sentence into the same pieces."""
        ours, theirs = (
            (each.settings.head, each.settings.scheme, each.encoder.tokenizer.get_vocab())
            for each in (self, other)
        )
        return ours == theirs

    def save(self, folder: Path) -> None:
        """Complete a folder that already holds the weights."""
        self.vocabulary.save(folder)
        with write_text(folder / TOKENIZER) as file:
            file.write(self.encoder.tokenizer.to_str())
        self.settings.with_checksums(folder).save(folder)
