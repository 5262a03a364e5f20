"""From a stage's corpora to its cache of training examples."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from filelock import FileLock
from tqdm import tqdm

from gector_d.corpora.pairs import Pair, Skipped, read_pairs
from gector_d.edits.apply import apply_tags
from gector_d.edits.extract import extract_tags, first_tag
from gector_d.edits.tags import Tokens
from gector_d.errors import InputError
from gector_d.parallel import map_chunks
from gector_d.tagger.folder import ModelSpec
from gector_d.training.cache import Block, Examples
from gector_d.training.recipe import Recipe
from gector_d.training.tables import Stage
from gector_d.training.views import View

_CACHE_VERSION = 1  # raise when the same pair would get other views or another record
MAX_TRAINING_PIECES = 510
"""A pair is left out, and counted, if a view of it is longer than this: encoders stop at 512."""

Build = Callable[[list[Pair]], tuple[Block, list[int]]]
"""Gives the examples of some pairs, and the lines of those that are too long."""


def prepare_stage(recipe: Recipe, stage: Stage, spec: ModelSpec, caches: Path) -> list[Path]:
    """A tagger's cache folder for each epoch of `stage`. Any that `caches` lacks is built."""
    shared = (
        _CACHE_VERSION,
        digests(recipe, stage),
        (stage.annotator, stage.sentences, stage.later_rounds, stage.objective.views_key),
        (spec.settings.scheme, list(map(str, spec.vocabulary.tags)), spec.encoder.tokenizer.to_str()),
        *{recipe.language} - {"en"},
    )
    seeds = (f"{recipe.seed} {stage.name} {n}" if stage.objective.random else "" for n in range(stage.epochs))
    return [
        cached(
            caches, (shared, seed), blocks(recipe, stage, _Builder(stage, spec, seed), MAX_TRAINING_PIECES)
        )
        for seed in seeds
    ]


def cached(caches: Path, key: object, contents: Iterator[Block]) -> Path:
    """The cache folder for `key`. `contents` is read only if there is none yet."""
    folder = caches / hashlib.sha256(repr(key).encode()).hexdigest()[:16]
    with FileLock(folder.with_suffix(".lock")):  # processes and runs that share a cache build it once
        if not folder.exists():
            Examples.write(folder, contents)
    return folder


@dataclass(frozen=True)
class _Builder:
    stage: Stage
    spec: ModelSpec
    seed: str

    def __call__(self, pairs: list[Pair]) -> tuple[Block, list[int]]:
        random = Random(f"{self.seed} {pairs[0]}")
        examples: list[Sequence[View | None]] = []
        too_long = []
        for pair in pairs:
            rounds = list(self._rounds(pair, random))
            if all(self._fits(view.tokens) for views in rounds for view in views if view):
                examples += rounds
            else:
                too_long.append(pair.line)
        return Block.encode(examples, self.spec), too_long

    def _rounds(self, pair: Pair, random: Random) -> Iterator[Sequence[View | None]]:
        """The views of the source, then of what each later round of decoding would have left to do."""
        tokens = pair.source
        for remaining in range(self.stage.later_rounds, -1, -1):
            chains = extract_tags(tokens, pair.target, self.spec.vocabulary.name)
            yield self.stage.objective.views(tokens, chains, random)
            if not remaining or all(len(chain) == 1 for chain in chains):
                return
            tokens = apply_tags(tokens, [(first_tag(chain),) for chain in chains])

    def _fits(self, tokens: Tokens) -> bool:
        surely = (len(tokens) + 1) * self.spec.settings.scheme.max_word_pieces <= MAX_TRAINING_PIECES
        return surely or len(self.spec.encoder.encode(tokens).pieces) <= MAX_TRAINING_PIECES


def blocks(recipe: Recipe, stage: Stage, build: Build, max_pieces: int) -> Iterator[Block]:
    """The examples of the pairs that `stage` wants. Those over `max_pieces` are counted in the log."""
    total = 0
    with tqdm(desc=f"{stage.name}: tokenising", unit=" examples", disable=None, leave=False) as bar:
        for path in recipe.files(*stage.corpora):
            pairs = read_pairs(path, stage.annotator, language=recipe.language)
            wanted = (pair for pair in pairs if stage.sentences == "all" or pair.source != pair.target)
            skipped = Skipped(path)
            for block, too_long in map_chunks(build, wanted):
                for line in too_long:
                    skipped.add(f"more than {max_pieces} pieces", line)
                total += len(block.sizes)
                bar.update(len(block.sizes))
                yield block
            skipped.report()
    if not total:
        part = "" if stage.part == "all" else f" and part = {stage.part!r}"
        raise InputError(f"stage {stage.name}: no usable pairs with sentences = {stage.sentences!r}{part}")


def digests(recipe: Recipe, stage: Stage) -> list[str]:
    return [_digest(path) for path in recipe.files(*stage.corpora)]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
