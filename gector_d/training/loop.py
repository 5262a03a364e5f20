"""The training loop. Models differ only in their task, and methods in the objective that a stage names."""

import logging
import math
import secrets
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import broadcast_object_list
from tqdm import tqdm

from gector_d.errors import InputError
from gector_d.scoring.tags import TagScorer
from gector_d.training.batches import plan_epoch
from gector_d.training.cache import Examples
from gector_d.training.evaluation import evaluate
from gector_d.training.objectives.base import STUDENT
from gector_d.training.pruning.cutting import Size
from gector_d.training.pruning.schedule import next_cut
from gector_d.training.recipe import Recipe
from gector_d.training.records.card import write_card
from gector_d.training.records.charts import Charts
from gector_d.training.records.checkpoint import Checkpoint
from gector_d.training.records.provenance import provenance, write_provenance
from gector_d.training.tables import Stage
from gector_d.training.task import Task
from gector_d.training.updater import Updater, learning_rates

log = logging.getLogger(__name__)

CHECKPOINT = Path("run/checkpoint.pt")
LOGS = Path("run/logs")
_LOG_EVERY = 20  # updates; reading the loss makes a GPU wait


@dataclass
class Trainer:
    recipe: Recipe
    task: Task[Any]
    dev: TagScorer
    state: Checkpoint
    folder: Path
    accelerator: Accelerator

    def __post_init__(self) -> None:
        self._charts = Charts(self.folder / LOGS) if self._leads else None
        self._provenance = provenance(self.recipe, self.accelerator) if self._leads else {}

    @property
    def stage(self) -> Stage:
        return self.recipe.stages[self.state.stage]

    def train_stage(self) -> None:
        """Finish the current stage, and leave the network that it trains at its best evaluation."""
        stage, state, task = self.stage, self.state, self.task
        for name in (stage.objective.trains, *stage.objective.co_trained):
            if name not in task.networks:
                task.add(name)
        bf16 = self.recipe.uses_bf16(self.accelerator.device)
        updater = Updater(task.loss(stage), stage, self.accelerator, bf16)
        if state.optimizer:
            updater.optimizer.load_state_dict(state.optimizer)
        starts = self.recipe.model.start_from and stage.objective.trains == STUDENT and not state.updates
        if starts and (stage.keep == "best" or not state.history):
            self._evaluate(counts=False)  # the start is the model to beat
        self._saved_at = time.monotonic()
        while state.epoch < stage.epochs and not self._out_of_patience:
            self._train_epoch(updater, task.examples(state))
            state.epoch, state.batch = state.epoch + 1, 0
        updater.freeze_encoders(False)
        self.accelerator.free_memory()
        if state.best:
            task.networks[stage.objective.trains].load_state_dict(state.best)
        if stage.objective.trains == STUDENT:
            (state.student_id,) = broadcast_object_list([secrets.token_hex(8)])
        self.state = state.for_next_stage()
        self.save()

    def _train_epoch(self, updater: Updater, cache: Examples[Any]) -> None:
        stage, state = self.stage, self.state
        place = (self.recipe.seed, state.stage, state.epoch)
        updates = plan_epoch(cache.lengths, stage, np.random.default_rng(place))
        frozen = state.epoch < stage.frozen_epochs
        updater.freeze_encoders(frozen, stage.frozen_layers)
        title = f"{stage.name}: epoch {state.epoch + 1}/{stage.epochs}"
        hidden = None if self._leads else True
        with tqdm(desc=title, total=len(updates), initial=state.batch, disable=hidden, leave=False) as bar:
            while state.batch < len(updates) and not self._out_of_patience:
                started = time.monotonic()
                self._prune(updater, cache, (state.epoch + (state.batch + 1) / len(updates)) / stage.epochs)
                torch.manual_seed(hash((*place, state.batch, self.accelerator.process_index)))
                rates = learning_rates(
                    stage, state.epoch + state.batch / len(updates), state.unfrozen_updates
                )
                terms = updater.update(cache, updates[state.batch], rates)
                state.batch += 1
                state.updates += 1
                state.unfrozen_updates += not frozen
                last = state.batch == len(updates)
                if last or state.updates % _LOG_EVERY == 0:
                    named = dict(zip(updater.loss.terms, terms.tolist(), strict=True))
                    bar.set_postfix(loss=f"{self._record_loss(named, rates):.3f}", refresh=False)
                state.seconds += time.monotonic() - started
                bar.update()
                if last or (stage.evaluate_every and state.updates % stage.evaluate_every == 0):
                    bar.clear()
                    shrinking = stage.prune and state.cuts < stage.prune.cuts
                    self._evaluate(counts=not (frozen or shrinking))
                if self._leads and time.monotonic() - self._saved_at >= self.recipe.checkpoint_seconds:
                    state.optimizer = updater.optimizer.state_dict()
                    self.save()

    def _prune(self, updater: Updater, cache: Any, progress: float) -> None:
        """Make the cuts that are due. The student is no longer compared with its larger self."""
        stage, state, student = self.stage, self.state, self.task.networks[STUDENT]
        while stage.prune and state.cuts < stage.prune.cuts_before(progress):
            random = np.random.default_rng((self.recipe.seed, state.stage, state.epoch, state.cuts))
            made = next_cut(student, stage, state.cuts, cache, random, updater.bf16) if self._leads else None
            (cut,) = broadcast_object_list([made])
            state.cuts += 1
            if cut:
                updater.apply(cut)
                state.best, state.best_f05 = None, 0.0
                log.info("%s: update %d: cut to %s", stage.name, state.updates, Size.of(student))

    def _record_loss(self, terms: dict[str, float], rates: tuple[float, float]) -> float:
        loss = sum(terms.values())
        if not math.isfinite(loss):
            raise InputError(f"stage {self.stage.name}: the loss is {loss}; try a lower learning_rate")
        self._chart({"loss": loss, "learning_rate": rates[0]})
        self._chart({f"loss/{name}": value for name, value in terms.items()})
        return loss

    def _evaluate(self, *, counts: bool) -> None:
        """Keep the network if it is the stage's best. `counts` is whether a lower score uses up patience."""
        state, name = self.state, self.stage.objective.trains
        (result,) = broadcast_object_list([evaluate(self.task, name, self.dev) if self._leads else None])
        log.info("%s: epoch %d, update %d: %s", self.stage.name, state.epoch + 1, state.updates, result)
        self._chart(result._asdict())
        progress = {"stage": self.stage.name, "updates": state.updates, "seconds": state.seconds}
        progress |= {"cuts": state.cuts} if self.stage.prune else {}
        state.history.append(progress | result._asdict())
        state.stale = 0 if result.f05 > state.best_f05 or not counts else state.stale + 1
        if result.f05 >= state.best_f05 or self.stage.keep == "last":
            state.best_f05 = result.f05
            weights = self.task.networks[name].state_dict()
            state.best = {key: weight.to("cpu", copy=True) for key, weight in weights.items()}

    def _chart(self, values: dict[str, float]) -> None:
        named = {f"{self.stage.name}/{name}": value for name, value in values.items()}
        if self._charts:
            self._charts.add(named, self.state.updates)

    def save(self) -> None:
        """Write the best model so far, then the checkpoint: a kill between the two only repeats work."""
        if self._leads:
            state = self.state
            if state.best or not state.updates:
                self.task.save(self.folder, {self.stage.objective.trains: state.best} if state.best else {})
                write_card(self.folder, self.recipe, state.history)
                write_provenance(self.folder, self.recipe, self._provenance | {"evaluations": state.history})
            finished = state.stage == len(self.recipe.stages)
            state.networks = (
                {} if finished else {name: each.state_dict() for name, each in self.task.networks.items()}
            )
            state.save(self.folder / CHECKPOINT)
        self._saved_at = time.monotonic()

    @property
    def _leads(self) -> bool:
        return bool(self.accelerator.is_main_process)

    @property
    def _out_of_patience(self) -> bool:
        return self.state.stale >= (self.stage.patience or math.inf)
