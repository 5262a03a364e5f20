"""The `Task` of generators."""

import zlib
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from accelerate import Accelerator

from gector_d.edits.tags import Tokens
from gector_d.models.generator.network import GeneratorNetwork
from gector_d.models.generator.pieces import Role
from gector_d.models.generator.rewriter import Rewriter
from gector_d.models.generator.storage import save_networks
from gector_d.models.generator.writer import write
from gector_d.models.kernels import use_plain_attention
from gector_d.models.loading import open_engine
from gector_d.training.cache import PieceCache
from gector_d.training.generator.examples import add_drafts, prepare_pairs
from gector_d.training.generator.student import generator_network, generator_spec
from gector_d.training.objectives.base import STUDENT
from gector_d.training.objectives.writing import GeneratorObjective, WritingLoss
from gector_d.training.recipe import Recipe
from gector_d.training.records.checkpoint import Checkpoint, Weights
from gector_d.training.tables import Generator, Stage

_SOURCE_DROPOUT = 0.2


class GeneratorTask:
    """Drafts depend on the weights, so runs share them only if they share the corrector's stage."""

    def __init__(
        self, recipe: Recipe, table: Generator, caches: Path, own_caches: Path, accelerator: Accelerator
    ) -> None:
        self.recipe, self.table, self.own_caches, self.accelerator = recipe, table, own_caches, accelerator
        self.shared_caches = caches
        self.spec = generator_spec(recipe, table)
        self.caches = [
            [prepare_pairs(recipe, stage, self.spec, table.held_out, caches)] * stage.epochs
            for stage in recipe.stages
        ]
        self.networks: dict[str, GeneratorNetwork] = {}
        self._start: Weights = {}
        self._detector = open_engine([self.spec.detector]).changes if self.spec.detector else None

    def add(self, name: str) -> None:
        if name == STUDENT:
            network, self.spec = generator_network(self.recipe, self.spec, self.accelerator.device)
            rate = self.table.source_dropout
            network.source_dropout = _SOURCE_DROPOUT if rate is None else rate
            network.searches_in_bf16 = self.recipe.uses_bf16(network.device)
            if network.searches_in_bf16 and network.device.type == "cpu":
                # As training will, so that a resumed run drafts and teaches alike.
                use_plain_attention(network)
            if self.table.aligners_from == "start":
                self._start = {key: each.to("cpu", copy=True) for key, each in network.state_dict().items()}
        else:
            network = self.networks[STUDENT].twin(cast(Role, name))
            if self.table.aligners_from == "start":
                network.load_state_dict(self._start)
        self.networks[name] = network

    def examples(self, state: Checkpoint) -> PieceCache:
        stages, pairs = self.recipe.stages, self.caches[state.stage][state.epoch]
        if stages[state.stage].objective.trains == STUDENT and not _objective(stages[state.stage]).teachers:
            return PieceCache(pairs)
        # Stages share drafts until one of them has changed the corrector.
        if state.student_id:
            folder = self.shared_caches / f"drafts-{state.student_id}-{pairs.name}"
        else:
            run = zlib.crc32(repr(sorted(state.fingerprint.items())).encode())
            folder = self.own_caches / f"drafts-{run:08x}-{pairs.name}"
        draft = partial(write, self.networks[STUDENT], self.spec.codec, self.table.beams)
        return PieceCache(add_drafts(pairs, folder, draft, self.accelerator))

    def loss(self, stage: Stage) -> WritingLoss:
        self.networks[stage.objective.trains].select()
        return _objective(stage).writing_loss(self.networks)

    def correct(self, name: str, sentences: Sequence[Tokens]) -> Sequence[Tokens]:
        aligner = None if name == STUDENT else self.networks[name]
        rewriter = Rewriter(
            self.spec.codec, self.networks[STUDENT], aligner, self.table.beams, self._detector
        )
        return [rewrite.tokens for rewrite in rewriter.decode(sentences)]

    def save(self, folder: Path, best: Mapping[str, Weights]) -> None:
        weights = {name: network.state_dict() for name, network in self.networks.items()}
        save_networks(folder, self.spec, self.networks[STUDENT], {**weights, **best})


def _objective(stage: Stage) -> GeneratorObjective:
    return stage.objective if isinstance(stage.objective, GeneratorObjective) else GeneratorObjective()
