"""From a stage's corpora to its cache of training examples."""

import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path

from filelock import FileLock
from tqdm import tqdm

from gector_d.corpora.pairs import Pair, Skipped
from gector_d.errors import InputError, blaming
from gector_d.parallel import map_chunks
from gector_d.training.cache import Block, Examples
from gector_d.training.corpora import epoch_pairs
from gector_d.training.recipe import Recipe
from gector_d.training.tables import Corpus, Stage

Build = Callable[[list[Pair]], tuple[Block, list[int]]]
"""Gives the examples of some pairs, and the lines of those that are too long."""


def cached(caches: Path, key: object, contents: Iterator[Block]) -> Path:
    """The cache folder for `key`. `contents` is read only if there is none yet."""
    folder = caches / hashlib.sha256(repr(key).encode()).hexdigest()[:16]
    with blaming(caches):  # processes and runs that share a cache build it once
        lock = FileLock(folder.with_suffix(".lock")).acquire()
    with lock:
        if not folder.exists():
            Examples.write(folder, contents)
    return folder


def blocks(
    recipe: Recipe, stage: Stage, builder: Callable[[Corpus], Build], max_pieces: int, epoch: int = 0
) -> Iterator[Block]:
    """The examples of the pairs that `stage` wants. Those over `max_pieces` are counted in the log."""
    total = 0
    with tqdm(desc=f"{stage.name}: tokenising", unit=" examples", disable=None, leave=False) as bar:
        for corpus in stage.sources:
            for path, pairs in epoch_pairs(recipe, stage, corpus, epoch):
                skipped = Skipped(path)
                for block, too_long in map_chunks(builder(corpus), pairs):
                    for line in too_long:
                        skipped.add(f"more than {max_pieces} pieces", line)
                    total += len(block.sizes)
                    bar.update(len(block.sizes))
                    yield block
                skipped.report()
    if not total:
        part = "" if stage.part == "all" else f" and part = {stage.part!r}"
        raise InputError(f"stage {stage.name}: no usable pairs with sentences = {stage.sentences!r}{part}")


def stage_files(recipe: Recipe, stage: Stage) -> list[Path]:
    names = [name for each in stage.sources for name in (each.files, *each.learn_from, *each.misspellings)]
    return recipe.files(*names)


def digests(recipe: Recipe, stage: Stage) -> list[str]:
    return list(map(digest, stage_files(recipe, stage)))


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
