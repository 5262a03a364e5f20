"""The TOML recipe of a training run. docs/reference/recipes.md describes each key."""

import glob
import json
import os
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from itertools import starmap
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import torch
from pydantic import (
    AfterValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    model_validator,
)

from gector_d.errors import InputError, validating
from gector_d.files import read_lines
from gector_d.lang.languages import LANGUAGES, Code
from gector_d.models.kernels import has_bf16
from gector_d.models.thresholds import Thresholds
from gector_d.training.objectives import Align, Alirector, Plain
from gector_d.training.objectives.base import STUDENT
from gector_d.training.objectives.writing import GeneratorObjective
from gector_d.training.tables import Generator, Model, Stage, Table

_ONLY_FOR = {
    "tagger": {
        "thresholds",
        "head",
        "vocabulary",
        "later_rounds",
        "prune",
        "frozen_epochs",
        "frozen_layers",
        "frozen_learning_rate",
        "head_learning_rate",
    },
    "generator": {"pretrained", "part"},
}
_CHOICE = {"tagger": "the recipe has no [generator] table", "generator": "the recipe has a [generator] table"}


class Recipe(Table):
    model: Model
    generator: Generator | None = None
    stage: dict[str, Stage] = Field(min_length=1)
    dev: str
    language: Annotated[Code, AfterValidator(lambda code: LANGUAGES[code].code)] = "en"
    data: Path | None = None
    seed: NonNegativeInt = 0
    precision: Literal["auto", "bf16", "fp32"] = "auto"
    checkpoint_seconds: NonNegativeFloat = 600
    thresholds: Thresholds | None = None
    columns: tuple[str | int, ...] = ()

    @model_validator(mode="after")
    def _suits_the_model(self) -> Self:
        kind, other = ("generator", "tagger") if self.generator else ("tagger", "generator")
        tables: dict[str, Table] = {"": self, "model.": self.model}
        tables |= {f"stage.{name}.": each for name, each in self.stage.items()}
        for prefix, table in tables.items():
            for key in sorted(table.model_fields_set & _ONLY_FOR[other]):
                raise ValueError(f"{prefix}{key}: is for a {other}, but {_CHOICE[kind]}")
        trained = {STUDENT} if self.model.start_from else set()
        for name, stage in self.stage.items():
            objective = stage.objective
            tabled = [each for each in stage.corpora if not isinstance(each, str)]
            if tabled and self.generator:
                raise ValueError(f"stage.{name}.corpora: a table is for a tagger, but {_CHOICE[kind]}")
            if self.language not in ("en", "zh") and any(
                each.text or each.slips or each.errors for each in tabled
            ):
                raise ValueError(f"stage.{name}.corpora: text, slips and errors are for English and Chinese")
            if not isinstance(objective, Plain) and isinstance(objective, GeneratorObjective) != bool(
                self.generator
            ):
                raise ValueError(
                    f"stage.{name}.objective: {objective.name} is for a {other}, but {_CHOICE[kind]}"
                )
            if isinstance(objective, Align) and STUDENT not in trained:
                raise ValueError(f"stage.{name}: needs drafts, so an earlier stage must train the corrector")
            if isinstance(objective, Alirector) and (lacking := sorted(objective.teachers.keys() - trained)):
                raise ValueError(f"stage.{name}: needs an earlier align stage with order = {lacking[0]!r}")
            trained.add(objective.trains)
        return self

    @cached_property
    def stages(self) -> list[Stage]:
        """The stages in order, each with its name."""
        return [stage.model_copy(update={"name": name}) for name, stage in self.stage.items()]

    def uses_bf16(self, device: torch.device) -> bool:
        return has_bf16(device) if self.precision == "auto" else self.precision == "bf16"

    @classmethod
    def load(
        cls, path: Path, data: Path | None = None, settings: Mapping[str, Any] | Sequence[str] = ()
    ) -> Recipe:
        """Read a recipe. `data` is the folder of its corpora, and `settings` override dotted keys."""
        fields = _read(path)
        changes = (
            starmap(_nested, settings.items())
            if isinstance(settings, Mapping)
            else map(_parse_setting, settings)
        )
        fields = reduce(_merged, changes, fields)
        shared, stages = fields.pop("every_stage", {}), fields.get("stage")
        if not isinstance(shared, dict):
            raise InputError(f"{path}: every_stage: must be a table")
        if isinstance(stages, dict):
            fields["stage"] = _merged(dict.fromkeys(stages, shared), stages)
        with validating(path):
            return cls.model_validate({**fields, "data": data or fields.get("data")})

    def resolved(self, folder: Path) -> dict[str, Any]:
        """Every key that applies, defaults included, as a recipe in `folder` would give it."""
        idle = _ONLY_FOR["tagger" if self.generator else "generator"]
        stages = {
            name: idle | {"name", "batch_pieces" if stage.batch_size else "batch_size"}
            for name, stage in self.stage.items()
        }
        left_out: Any = dict.fromkeys(idle, True) | {"model": idle, "stage": stages}
        fields = self.model_dump(mode="json", exclude=left_out, exclude_none=True)
        for table, key in _relative_keys(fields):
            with suppress(ValueError):  # on another drive
                table[key] = Path(os.path.relpath(Path(table[key]).resolve(), folder.resolve())).as_posix()
        return fields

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
    for table, key in _relative_keys(fields):
        table[key] = path.parent / table[key]
    if "extends" in fields:
        base = _read(path.parent / str(fields.pop("extends")), (*extended_by, path.resolve()))
        return _merged(base, fields)
    return fields


def _relative_keys(fields: dict[str, Any]) -> list[tuple[dict[str, Any], str]]:
    """The places of the paths that are relative to the recipe."""
    places = ((fields, "data"), (fields.get("model"), "vocabulary"))
    return [
        (table, key) for table, key in places if isinstance(table, dict) and isinstance(table.get(key), str)
    ]


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    both = {key for key in changes if isinstance(changes[key], dict) and isinstance(base.get(key), dict)}
    return base | changes | {key: _merged(base[key], changes[key]) for key in both}


def _nested(key: str, value: Any) -> dict[str, Any]:
    first, _, rest = key.partition(".")
    if rest:
        return {first: _nested(rest, value)}
    return {first: os.fspath(value) if isinstance(value, os.PathLike) else value}


def _parse_setting(setting: str) -> dict[str, Any]:
    """The tables of `model.dropout=0` or `stage.NAME.epochs=3`. A value that is not TOML is a string."""
    key, _, text = setting.partition("=")
    for value in (text, json.dumps(text, ensure_ascii=False)) if text else ():
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(f"{key} = {value}")
    raise InputError(f"--set {setting}: expected KEY=VALUE, with a key like seed or stage.NAME.epochs")
