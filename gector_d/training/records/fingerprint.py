"""What must not change while a run goes on: the settings that differ from their defaults, and the data."""

import json
from collections.abc import Iterator
from typing import Any

from gector_d.models.folder import LABELS
from gector_d.training.examples import digest, digests
from gector_d.training.recipe import Recipe

Fingerprint = dict[str, str]
"""A value for each thing that a refusal may name."""

_FREE: Any = {"data": True, "checkpoint_seconds": True, "precision": True, "model": {"vocabulary"}}


def chosen_settings(recipe: Recipe) -> dict[str, Any]:
    """The settings that bear on the result. Defaults are left out, so that a release may add keys."""
    return recipe.model_dump(mode="json", exclude=_FREE, exclude_defaults=True)


def fingerprint(recipe: Recipe) -> Fingerprint:
    marks = {"the list of stages": json.dumps(list(recipe.stage)), **dict(_flat(chosen_settings(recipe)))}
    for stage in recipe.stages:
        marks[f"stage.{stage.name}.objective"] = stage.objective.name
        marks[f"the data of stage {stage.name}"] = " ".join(digests(recipe, stage))
    marks["the development set"] = " ".join(map(digest, recipe.files(recipe.dev)))
    if recipe.model.vocabulary and (labels := recipe.model.vocabulary / LABELS).is_file():
        marks["model.vocabulary"] = digest(labels)
    return marks


def difference(one: Fingerprint, other: Fingerprint) -> str | None:
    """The name of the first thing that differs."""
    return next((key for key in one | other if one.get(key) != other.get(key)), None)


def _flat(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, json.dumps(value, sort_keys=True)
