"""A generator's model folder: settings, tokenizer and weights, with a checksum of each file."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt
from tokenizers import Tokenizer

from gector_d.errors import InputError, validating
from gector_d.files import replacing, write_text
from gector_d.models.folder import (
    ALIGNER_WEIGHTS,
    DETECTOR,
    NETWORK,
    SETTINGS,
    TOKENIZER,
    TORCH_WEIGHTS,
    BaseSettings,
    is_generator,
    read_settings,
)
from gector_d.models.generator.pieces import Codec, Layout
from gector_d.models.thresholds import GeneratorThresholds

MAX_BEAMS = 100


class Search(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    beams: int = Field(default=1, ge=1, le=MAX_BEAMS)
    two_pass: bool = False
    """Predict and align: the forward aligner rewrites the corrector's output."""


class Lora(BaseModel):
    """Adapters on every linear layer but the output's. The defaults are those of the Alirector paper."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    rank: PositiveInt = 8
    alpha: PositiveInt = 16
    dropout: float = Field(default=0.05, ge=0, lt=1)
    quantize: bool = False
    """QLoRA: hold the base model in four bits."""


class Adapted(BaseModel):
    """The model that a folder of adapters belongs to."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    base: str
    checksum: str = ""
    lora: Lora


class GeneratorSettings(BaseSettings):
    kind: Literal["generator"] = "generator"
    layout: Layout
    search: Search = Search()
    thresholds: GeneratorThresholds = GeneratorThresholds()
    """Those of the corrector alone. They do not hold for a second pass."""
    adapted: Adapted | None = None
    has_aligner: bool = False
    copying: bool = False
    detector_files: tuple[Annotated[str, Field(pattern=r"^\w[\w.-]*$")], ...] = ()

    @property
    def files(self) -> tuple[str, ...]:
        aligner = [ALIGNER_WEIGHTS] if self.has_aligner else []
        detector = [f"{DETECTOR}/{name}" for name in self.detector_files]
        return TOKENIZER, NETWORK, TORCH_WEIGHTS, *aligner, *detector


@dataclass(frozen=True)
class GeneratorSpec:
    """All of a generator but its weights."""

    settings: GeneratorSettings
    codec: Codec
    detector: Path | None = None
    """The folder of the tagger that marks the errors in its templates."""

    @classmethod
    def load(cls, folder: Path) -> GeneratorSpec:
        """Read a model folder, having checked that each file, the weights included, is the one saved."""
        if not is_generator(folder):
            raise InputError(f"{folder}: is a tagger, but this needs a generator")
        with validating(folder / SETTINGS):
            settings = GeneratorSettings.model_validate(read_settings(folder))
        settings.check_files(folder)
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        codec = Codec(tokenizer, settings.layout.unknown, settings.language)
        return cls(settings, codec, folder / DETECTOR if settings.detector_files else None)

    def save(self, folder: Path) -> None:
        """Complete a folder that already holds the weights."""
        with write_text(folder / TOKENIZER) as file:
            file.write(self.codec.tokenizer.to_str())
        if self.detector:
            (folder / DETECTOR).mkdir(exist_ok=True)
            for name in self.settings.detector_files:
                with replacing(folder / DETECTOR / name) as path:
                    shutil.copyfile(self.detector / name, path)
        self.settings.with_checksums(folder).save(folder)

    def changed(self, **settings: object) -> GeneratorSpec:
        return replace(self, settings=self.settings.model_copy(update=settings))
