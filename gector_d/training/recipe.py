"""The TOML recipe of a training run. docs/training.md describes each key."""

import glob
import json
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from gector_d.errors import InputError, validating
from gector_d.files import read_lines
from gector_d.tagger.thresholds import Thresholds
from gector_d.tagger.vocabulary import Head
from gector_d.text.languages import Code
from gector_d.training.objectives import AnyObjective, Plain


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Scratch(_Table):
    """A RoBERTa-shaped encoder with random weights, and a tokenizer learnt from the corpora."""

    layers: PositiveInt = 2
    hidden_size: int = Field(default=128, gt=0, multiple_of=32)
    pieces: int = Field(default=2000, ge=300)


class Model(_Table):
    encoder: str | None = None
    start_from: Path | None = None
    scratch: Scratch | None = None
    head: Head | None = None
    vocabulary: Path | None = None
    max_pieces: int | None = Field(default=None, ge=32, le=512)
    dropout: float | None = Field(default=None, ge=0, lt=1)
    freeze_embeddings: bool = False

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if sum(map(bool, (self.encoder, self.start_from, self.scratch))) != 1:
            raise ValueError("give exactly one of encoder, start_from and scratch")
        return self


class Stage(_Table):
    name: str = ""
    corpora: list[str] = Field(min_length=1)
    annotator: NonNegativeInt = 0
    sentences: Literal["all", "errorful"] = "all"
    later_rounds: NonNegativeInt = 0
    objective: AnyObjective = Plain()

    epochs: PositiveInt = 1
    frozen_epochs: NonNegativeInt = 0
    epoch_updates: PositiveInt | None = None
    patience: PositiveInt | None = None
    evaluate_every: PositiveInt | None = None

    batch_size: PositiveInt | None = None
    batch_pieces: PositiveInt = 2048
    accumulation: PositiveInt = 1

    learning_rate: PositiveFloat = 5e-5
    head_learning_rate: PositiveFloat | None = None
    frozen_learning_rate: PositiveFloat = 1e-3
    warmup_updates: NonNegativeInt = 0
    schedule: Literal["linear", "constant"] = "linear"
    weight_decay: NonNegativeFloat = 0.0
    max_gradient_norm: PositiveFloat = 1.0

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.frozen_epochs > self.epochs:
            raise ValueError("frozen_epochs are counted among epochs, so cannot be more")
        if {"batch_size", "batch_pieces"} <= self.model_fields_set:
            raise ValueError("give batch_size or batch_pieces, not both")
        return self


class Recipe(_Table):
    model: Model
    stage: dict[str, Stage] = Field(min_length=1)
    dev: str
    language: Code = "en"
    data: Path | None = None
    seed: NonNegativeInt = 0
    precision: Literal["auto", "bf16", "fp32"] = "auto"
    checkpoint_seconds: NonNegativeFloat = 600
    thresholds: Thresholds | None = None

    @cached_property
    def stages(self) -> list[Stage]:
        """The stages in order, each with its name."""
        return [stage.model_copy(update={"name": name}) for name, stage in self.stage.items()]

    @classmethod
    def load(cls, path: Path, data: Path | None = None, settings: Sequence[str] = ()) -> "Recipe":
        """Read a recipe. `data` is the folder of its corpora, and each of `settings` is `KEY=VALUE`."""
        fields = _read(path)
        for setting in settings:
            fields = _merged(fields, _parse_setting(setting))
        with validating(path):
            return cls.model_validate({**fields, "data": data or fields.get("data")})

    def files(self, *patterns: str) -> list[Path]:
        """The corpus files that `patterns` match in the data folder."""
        paths = []
        for pattern in patterns:
            matches = sorted(glob.glob(pattern, root_dir=self.data))  # noqa: PTH207 - may be absolute
            if not matches:
                where = self.data or "the current folder"
                raise InputError(f"no corpus {pattern} in {where}; name the folder of corpora with --data")
            paths += [(self.data or Path()) / match for match in matches]
        return paths


def _read(path: Path, extended_by: Sequence[Path] = ()) -> dict[str, Any]:
    """A recipe's keys over those of any that it extends, with the paths that are relative to it resolved."""
    if path.resolve() in extended_by:
        raise InputError(f"{path}: extends itself")
    try:
        fields = tomllib.loads("\n".join(read_lines(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not TOML: {error}") from error
    for table, key in ((fields, "data"), (fields.get("model"), "vocabulary")):
        if isinstance(table, dict) and isinstance(table.get(key), str):
            table[key] = path.parent / table[key]
    if "extends" in fields:
        base = _read(path.parent / str(fields.pop("extends")), (*extended_by, path.resolve()))
        return _merged(base, fields)
    return fields


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    both = {key for key in changes if isinstance(changes[key], dict) and isinstance(base.get(key), dict)}
    return base | changes | {key: _merged(base[key], changes[key]) for key in both}


def _parse_setting(setting: str) -> dict[str, Any]:
    """The tables of `model.dropout=0` or `stage.NAME.epochs=3`. A value that is not TOML is a string."""
    key, _, text = setting.partition("=")
    for value in (text, json.dumps(text, ensure_ascii=False)) if text else ():
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(f"{key} = {value}")
    raise InputError(f"--set {setting}: expected KEY=VALUE, with a key like seed or stage.NAME.epochs")
