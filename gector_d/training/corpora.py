"""The pairs that one entry of a stage's `corpora` gives an epoch."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from random import Random
from zlib import crc32

import numpy as np

from gector_d.corpora.pairs import Pair, read_pairs
from gector_d.corpora.synthesis import Clean, load_noise, read_clean
from gector_d.lang.en.synthetic.noise import Noise
from gector_d.lang.languages import LANGUAGES
from gector_d.training.recipe import Recipe
from gector_d.training.tables import Corpus, Stage


def epoch_pairs(
    recipe: Recipe, stage: Stage, corpus: Corpus, epoch: int
) -> Iterator[tuple[Path, Iterator[Pair]]]:
    """Each file of `corpus` with its pairs for `epoch`, before any errors are added."""
    paths = recipe.files(corpus.files)
    copies: Iterator[int] = repeat(1)
    if corpus.take and (size := sum(1 for path in paths for _ in _entries(recipe, stage, corpus, path))):
        random = np.random.default_rng([recipe.seed, crc32(f"{stage.name} {corpus}".encode())])
        turns = np.arange(epoch * corpus.take, (epoch + 1) * corpus.take)
        copies = iter(np.bincount(random.permutation(size).take(turns, mode="wrap"), minlength=size).tolist())

    def pairs(path: Path) -> Iterator[Pair]:
        entries = zip(_entries(recipe, stage, corpus, path), copies, strict=False)
        for line, (entry, count) in enumerate(entries, 1):
            if isinstance(entry, Pair):
                yield from repeat(entry, count)
            elif count:
                tokens = LANGUAGES[recipe.language].tokenize(entry) if isinstance(entry, str) else entry
                yield from repeat(Pair(tokens, tokens, line), count)

    return ((path, pairs(path)) for path in paths)


def _entries(recipe: Recipe, stage: Stage, corpus: Corpus, path: Path) -> Iterator[Pair | Clean]:
    if corpus.text:
        return read_clean(path, tokenized=corpus.tokenized, columns=recipe.columns)
    pairs = read_pairs(path, stage.annotator, language=recipe.language, columns=recipe.columns)
    return (pair for pair in pairs if stage.sentences == "all" or pair.source != pair.target)


@dataclass(frozen=True)
class Drawing:
    """Puts new errors in pairs, and swaps their sides, as an entry of `corpora` says."""

    noise: Noise | None
    reverse: bool

    @classmethod
    def of(cls, recipe: Recipe, corpus: Corpus) -> "Drawing":
        if not (corpus.slips or corpus.errors):
            return cls(None, corpus.reverse)
        like, lists = (tuple(recipe.files(*each)) for each in (corpus.learn_from, corpus.misspellings))
        return cls(_noise(like, lists, corpus.errors, corpus.slips, recipe.columns), corpus.reverse)

    def __call__(self, pair: Pair, random: Random) -> Pair:
        source = self.noise.corrupt(pair.source, random) if self.noise else pair.source
        return Pair(pair.target, source, pair.line) if self.reverse else pair._replace(source=source)


_noise = lru_cache(maxsize=16)(load_noise)
