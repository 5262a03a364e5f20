"""The pairs that one entry of a stage's `corpora` gives an epoch."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from random import Random
from zlib import crc32

import numpy as np

from gector_d.corpora.pairs import Pair, read_pairs
from gector_d.corpora.synthesis import Clean, Wanted, read_clean
from gector_d.edits.tags import Tokens
from gector_d.lang.en.synthetic.noise import Noise
from gector_d.lang.language import Language
from gector_d.lang.languages import LANGUAGES, Code
from gector_d.lang.zh.synthetic.corrupt import ChineseNoise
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
                tokens = _source(entry, LANGUAGES[recipe.language])
                yield from repeat(Pair(tokens, tokens, line), count)

    return ((path, pairs(path)) for path in paths)


def is_held_out(source: Tokens, share: float) -> bool:
    """Whether a sentence is in the `share` of all sentences that `held_out` keeps from training."""
    return crc32(" ".join(source).encode()) < share * 2**32


def _entries(recipe: Recipe, stage: Stage, corpus: Corpus, path: Path) -> Iterator[Pair | Clean]:
    entries: Iterator[Pair | Clean]
    if corpus.text:
        entries = read_clean(path, recipe.language, tokenized=corpus.tokenized, columns=recipe.columns)
    else:
        pairs = read_pairs(path, stage.annotator, language=recipe.language, columns=recipe.columns)
        entries = (pair for pair in pairs if stage.sentences == "all" or pair.source != pair.target)
    language = LANGUAGES[recipe.language]
    if corpus.matching:
        search = re.compile(corpus.matching).search
        entries = (each for each in entries if search(_text(each, language)))
    if corpus.held_out:
        entries = (each for each in entries if not is_held_out(_source(each, language), corpus.held_out))
    return entries


def _source(entry: Pair | Clean, language: Language) -> list[str]:
    if isinstance(entry, Pair):
        return entry.source
    return language.tokenize(entry) if isinstance(entry, str) else entry


def _text(entry: Pair | Clean, language: Language) -> str:
    if isinstance(entry, str):
        return entry
    return language.space.join(entry.target if isinstance(entry, Pair) else entry)


@dataclass(frozen=True)
class Drawing:
    """Puts new errors in pairs, and swaps their sides, as an entry of `corpora` says."""

    noise: Noise | ChineseNoise | None
    reverse: bool

    @classmethod
    def of(cls, recipe: Recipe, corpus: Corpus) -> Drawing:
        if not (corpus.slips or corpus.errors):
            return cls(None, corpus.reverse)
        like, lists = (tuple(recipe.files(*each)) for each in (corpus.learn_from, corpus.misspellings))
        wanted = Wanted(like, lists, corpus.errors, corpus.slips, recipe.columns)
        return cls(_noise(wanted, recipe.language), corpus.reverse)

    def __call__(self, pairs: Sequence[Pair], random: Random) -> Iterator[Pair]:
        sources = [pair.source for pair in pairs]
        drawn = self.noise.corrupt_each(sources, random) if self.noise else sources
        for pair, source in zip(pairs, drawn, strict=True):
            yield Pair(pair.target, source, pair.line) if self.reverse else pair._replace(source=source)


@lru_cache(maxsize=16)
def _noise(wanted: Wanted, language: Code) -> Noise | ChineseNoise:
    return wanted.chinese() if language == "zh" else wanted.english()
