"""A training run from start to finish: prepare the data, start or resume, and go through the stages."""

import hashlib
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs

from gector_d.corpora.pairs import read_annotated
from gector_d.errors import InputError
from gector_d.files import remove_leftovers
from gector_d.scoring.tags import TagScorer
from gector_d.training.checkpoint import Checkpoint
from gector_d.training.generator.task import GeneratorTask
from gector_d.training.loop import CHECKPOINT, Trainer
from gector_d.training.objectives.base import STUDENT
from gector_d.training.recipe import Recipe
from gector_d.training.tagger.task import TaggerTask
from gector_d.training.task import Task

log = logging.getLogger(__name__)


def train(recipe: Recipe, folder: Path, *, until: str | None = None, caches: Path | None = None) -> None:
    """Train the model of `recipe` into `folder`, or go on from the checkpoint that is there.

    The run stops after the stage named `until`. Tokenised corpora are kept in `caches` for other runs;
    by default they are kept in `folder` until the run ends.
    """
    names = [stage.name for stage in recipe.stages]
    if until not in (None, *names):
        raise InputError(f"the recipe has no stage {until}, only {', '.join(names)}")
    own_caches = folder / CHECKPOINT.with_name("caches")
    accelerator = _accelerator(folder / CHECKPOINT.parent)
    with _claiming(folder, accelerator):
        recipe.files(*(pattern for stage in recipe.stages for pattern in stage.corpora))
        dev = TagScorer(
            each
            for path in recipe.files(recipe.dev)
            for each in read_annotated(path, language=recipe.language)
        )
        task: Task[Any]
        if recipe.generator:
            task = GeneratorTask(recipe, recipe.generator, caches or own_caches, own_caches, accelerator)
        else:
            task = TaggerTask(recipe, caches or own_caches)
        state = _start_or_resume(folder / CHECKPOINT, _fingerprint(recipe, task.caches))
        for name in dict.fromkeys([STUDENT, *state.networks]):
            task.add(name)
        for name, weights in state.networks.items():
            task.networks[name].load_state_dict(weights)
    trainer = Trainer(recipe, task, dev, state, folder, accelerator)
    accelerator.init_trackers("logs")
    while trainer.state.stage <= names.index(until or names[-1]):
        trainer.train_stage()
    accelerator.wait_for_everyone()
    accelerator.end_training()
    if trainer.state.stage == len(names):
        shutil.rmtree(own_caches, ignore_errors=True)
    log.info("the model is in %s", folder)


def _accelerator(logs: Path) -> Accelerator:
    return Accelerator(
        cpu=not torch.cuda.is_available(),
        log_with="tensorboard",
        project_dir=logs,
        kwargs_handlers=[
            DistributedDataParallelKwargs(find_unused_parameters=True),  # frozen encoders give no gradient
        ],
    )


@contextmanager
def _claiming(folder: Path, accelerator: Accelerator) -> Iterator[None]:
    """Make `folder` a run's, unless it holds something else. Bad input in the block leaves it as it was."""
    run = folder / CHECKPOINT.parent
    made = None
    if accelerator.is_main_process and not run.is_dir():
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(
                f"{folder}: holds something other than a training run; name a new or empty folder"
            )
        made = run if folder.exists() else folder
        run.mkdir(parents=True)
    if accelerator.is_main_process:
        remove_leftovers(folder)
        remove_leftovers(run)
    accelerator.wait_for_everyone()
    try:
        yield
    except InputError:
        if made:
            shutil.rmtree(made)
        raise


def _fingerprint(recipe: Recipe, epochs: list[list[Path]]) -> str:
    """What must not change while a run goes on. The names of the caches stand for the data and the tags."""
    settings = recipe.model_dump_json(
        exclude={"data": True, "checkpoint_seconds": True, "precision": True, "model": {"vocabulary"}},
        exclude_defaults=True,
    )
    return hashlib.sha256(
        repr((settings, [path.name for each in epochs for path in each])).encode()
    ).hexdigest()


def _start_or_resume(path: Path, fingerprint: str) -> Checkpoint:
    if not path.exists():
        return Checkpoint(fingerprint)
    state = Checkpoint.load(path)
    if state.fingerprint != fingerprint:
        raise InputError(f"{path}: was trained with another recipe or other data; name a new folder")
    log.info("resuming with %d stages and %d further updates done", state.stage, state.updates)
    return state
