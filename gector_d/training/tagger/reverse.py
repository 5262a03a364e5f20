"""Errors drawn from a tagger that was trained from right to wrong (back-translation; Xie et al. 2018)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random

import numpy as np

from gector_d.corpora.synthesis import Clean, format_block, tokens_of
from gector_d.edits.apply import apply_tags
from gector_d.edits.tags import KEEP, SPELL, UNCHANGED, Op, Tag, Tokens
from gector_d.edits.transforms import case_of
from gector_d.lang.en.synthetic.noise import Noise
from gector_d.lang.en.synthetic.spelling import Misspelling
from gector_d.lang.en.synthetic.typos import Typist
from gector_d.models.tagger.predictor import Tagger
from gector_d.models.tagger.runtime import Floats

_BLOCK = 1000
_FLOOR = 0.005  # positions that are less likely than this to go wrong are left alone


class ReverseTagger:
    """Draws each position's tag by its probability, with the odds of an error multiplied by `rate`."""

    def __init__(self, tagger: Tagger, rate: float, misspellings: Iterable[Misspelling] = ()) -> None:
        self._tagger, self._rate, self._typist = tagger, rate, Typist(misspellings)

    def corrupt(self, sentences: Sequence[Tokens], random: Random) -> list[list[str]]:
        chains = [[UNCHANGED] * (len(tokens) + 1) for tokens in sentences]
        for number, (_, positions, rows) in self._tagger.read(list(map(tuple, sentences)), _FLOOR):
            for position, row in zip(positions.tolist(), rows, strict=True):
                token = sentences[number][position - 1] if position else ""
                chains[number][position] = (self._draw(token, row, random),)
        return list(map(apply_tags, sentences, chains, strict=True))

    def _draw(self, token: str, probabilities: Floats, random: Random) -> Tag:
        vocabulary = self._tagger.spec.vocabulary
        odds = probabilities.astype(np.float64) * self._rate
        odds[vocabulary.ids[KEEP]] = probabilities[vocabulary.ids[KEEP]]
        totals = odds.cumsum()
        tag = vocabulary.tags[int(totals.searchsorted(random.random() * totals[-1]))]
        # Most misspellings are in no vocabulary, so the tagger can say only that there is one.
        if tag in (SPELL, Tag(Op.REPLACE)) and token.isascii() and token.isalpha() and len(token) > 1:
            recase, written = case_of(token), self._typist.misspell(token.lower(), random)
            return Tag(Op.REPLACE, recase(written)) if recase and written else KEEP
        return tag


def synthesize(
    sentences: Iterable[Clean], reverse: ReverseTagger, slips: Noise, seed: int
) -> Iterator[tuple[str, Counter[str]]]:
    """Yield blocks of TSV lines, each with its mix of errors."""
    random, remaining = Random(seed), map(tokens_of, sentences)
    while targets := list(islice(remaining, _BLOCK)):
        sources = [slips.corrupt(each, random) for each in reverse.corrupt(targets, random)]
        yield format_block(list(zip(sources, targets, strict=True)))
