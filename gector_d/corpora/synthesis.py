"""From files of clean text to lines of pairs, on all cores."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from gector_d.corpora.characters import SAMPLE, characters, refuse_unsegmented
from gector_d.corpora.columns import Columns
from gector_d.corpora.pairs import Pair, corpus_format, format_tsv, read_pairs
from gector_d.errors import InputError
from gector_d.files import read_lines
from gector_d.lang.en.synthetic.learn import learn
from gector_d.lang.en.synthetic.misspelling_lists import read_misspellings
from gector_d.lang.en.synthetic.mix import count_tags, literal_tags
from gector_d.lang.en.synthetic.noise import Noise
from gector_d.lang.languages import Code
from gector_d.lang.zh.synthetic.corrupt import ChineseNoise
from gector_d.lang.zh.synthetic.slips import builtin_slips, learn_slips, look_alikes, sound_alikes
from gector_d.parallel import map_chunks

Clean = str | list[str]
"""A sentence as raw text, or as tokens."""

# Tagging is slower than corrupting, so after the first chunk the mix is counted on one pair in this many.
_MIX_STRIDE = 20


def read_clean(
    path: Path, language: Code = "en", *, tokenized: bool, columns: Columns = ()
) -> Iterator[Clean]:
    """Yield the lines of a text file that are not blank, or the corrected side of a corpus.

    Chinese loses the spaces between its words if it is `tokenized`.
    """
    if corpus_format(path):
        return _filled((pair.target for pair in read_pairs(path, language=language, columns=columns)), path)
    lines = _filled(map(str.strip, read_lines(path)), path)
    if language == "zh":
        return (characters(line.split()) if tokenized else line for line in lines)
    sample = list(islice(lines, SAMPLE))
    refuse_unsegmented([line.split() for line in sample], path)
    return (line.split() if tokenized else line for line in chain(sample, lines))


class Wanted(NamedTuple):
    """The errors to make: `rate` times those of the corpora `like`, then `slips` slips a sentence."""

    like: tuple[Path, ...]
    lists: tuple[Path, ...]
    """Of misspellings, or for Chinese of characters that are confused."""
    rate: float
    slips: float
    columns: Columns = ()

    def english(self) -> Noise:
        listed = [misspelling for path in self.lists for misspelling in read_misspellings(path)]
        return Noise(learn(self._pairs("en")) if self.like else None, self.rate, self.slips, listed)

    def chinese(self) -> ChineseNoise:
        slips = learn_slips(self._pairs("zh")) if self.like else builtin_slips()
        return ChineseNoise(slips, sound_alikes(), look_alikes(self.lists), self.rate, self.slips)

    def _pairs(self, language: Code) -> Iterator[Pair]:
        return (
            pair for path in self.like for pair in read_pairs(path, language=language, columns=self.columns)
        )


def synthesize(sentences: Iterable[Clean], noise: Noise, seed: int) -> Iterator[tuple[str, Counter[str]]]:
    """Yield blocks of TSV lines, each with its estimated mix. The number of cores makes no difference."""
    return map_chunks(partial(_block, noise, seed), enumerate(sentences))


def _filled[Sentence: Clean](sentences: Iterable[Sentence], path: Path) -> Iterator[Sentence]:
    found = False
    for sentence in filter(None, sentences):
        found = True
        yield sentence
    if not found:
        raise InputError(f"{path}: holds no sentences")


def _block(noise: Noise, seed: int, chunk: list[tuple[int, Clean]]) -> tuple[str, Counter[str]]:
    first = chunk[0][0]
    sentences = (tokens_of(sentence) for _, sentence in chunk)
    return format_block(
        list(noise.corrupt_all(sentences, Random(f"{seed} {first}"))), _MIX_STRIDE if first else 1
    )


def format_block(pairs: Sequence[tuple[list[str], list[str]]], stride: int = 1) -> tuple[str, Counter[str]]:
    """The TSV lines of `pairs`, and their mix of errors as one pair in `stride` shows it."""
    sample: Counter[str] = Counter()
    for source, target in pairs[::stride]:
        sample.update(count_tags(source, literal_tags(source, target)))
    mix = Counter({kind: count * stride for kind, count in sample.items()})
    return "".join(format_tsv(*pair) for pair in pairs), mix


def tokens_of(sentence: Clean) -> list[str]:
    if isinstance(sentence, list):
        return sentence
    from gector_d.lang.en.sentences import tokenize

    return tokenize(sentence)
