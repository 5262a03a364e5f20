"""Resuming a checkpoint of format 1 (releases 0.1 and 0.2).

Its fingerprint is one hash of the settings, the data, the tags and the tokenizer. That hash is made again
here from the files that the run saved, so it does not depend on how this release would tokenise.
"""

import hashlib
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from gector_d.edits.tags import WORD_OPS, WORDLESS
from gector_d.files import read_lines
from gector_d.models.folder import LABELS, SETTINGS, TOKENIZER, read_settings
from gector_d.training.examples import digests
from gector_d.training.objectives.base import STUDENT
from gector_d.training.recipe import Recipe
from gector_d.training.records.checkpoint import Checkpoint
from gector_d.training.records.fingerprint import chosen_settings


def spells_by_context(state: Checkpoint) -> bool:
    """False for a run whose factorised head lacks the newer tags, since it must be given the same again."""
    operations = state.networks.get(STUDENT, {}).get("head.operations.bias")
    return operations is None or len(operations) > len(WORDLESS) + len(WORD_OPS)


def format_1_fingerprint(recipe: Recipe, folder: Path) -> str | None:
    """None if the run stopped before it saved a model, so that there is nothing to make the hash from."""
    if not (folder / SETTINGS).exists():
        return None
    saved, tokenizer = read_settings(folder), "\n".join(read_lines(folder / TOKENIZER))
    if (saved.get("kind") == "generator") != bool(recipe.generator):
        return ""
    epochs: list[object] = []
    for stage in recipe.stages:
        data, pairs = digests(recipe, stage), (stage.annotator, stage.sentences)
        key: tuple[Any, ...]
        if recipe.generator:
            split = stage.part != "all" and (recipe.generator.held_out, recipe.seed)
            pieces = (saved["layout"]["max_pieces"], saved["layout"]["unknown"], tokenizer)
            key = (("generator", 1, data, recipe.language), (*pairs, stage.part, split), pieces)
            epochs += [key] * stage.epochs
            continue
        model = (_Scheme(saved["scheme"]), list(read_lines(folder / LABELS)), tokenizer)
        inputs = "source" if stage.objective.name == "distillation" else stage.objective.inputs_key
        key = (1, data, (*pairs, stage.later_rounds, inputs), model)
        for epoch in range(stage.epochs):
            seed = f"{recipe.seed} {stage.name} {epoch}" if stage.objective.random else ""
            epochs.append(((*key, *{recipe.language} - {"en"}), seed))
    settings = to_json(chosen_settings(recipe)).decode()
    return _hash((settings, [_hash(each)[:16] for each in epochs]))


class _Scheme(dict[str, Any]):
    def __repr__(self) -> str:
        return f"Scheme({', '.join(f'{key}={value!r}' for key, value in self.items())})"


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
