"""GLEU without tuning (Napoles, Sakaguchi, Post and Tetreault 2016), as JFLEG's script computes it.

It is BLEU, less the n-grams that a hypothesis keeps from the source although the reference dropped them.
The score is the mean over many draws of one reference for each sentence.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Self

import numpy as np

from gector_d.corpora.characters import are_unsegmented
from gector_d.corpora.columns import Columns
from gector_d.errors import InputError
from gector_d.scoring.hypotheses import Sentence, Text
from gector_d.scoring.references import read_references
from gector_d.scoring.scorer import Floats, Score, Scorer, sign

ORDER = 4
DRAWS = 500

type _Rows = list[list[int]]


class Gleu(Scorer[_Rows]):
    """A sentence's statistics are a row for each reference.

    A row holds the reference's length, the credit for each order of n-gram, and the number of n-grams.
    """

    metric = "gleu"

    def __init__(self, source: Text | None, references: Sequence[Text], columns: Columns = ()) -> None:
        """A sentence's other references stand in for any that it lacks. With none, it does not count."""
        read = read_references(references, source, columns)
        sources = [sentence.source for sentence in read.sentences]
        if are_unsegmented(sources):
            raise InputError(f"{read.name}: is unsegmented Chinese; give --metric cherrant")
        targets = [list(map(tuple, sentence.targets())) or [()] for sentence in read.sentences]
        width = max(map(len, targets))
        self.references = [tuple(islice(cycle(own), width)) for own in targets]
        settings = {"order": ORDER, "draws": DRAWS, "refs": width}
        super().__init__(
            sources, sign(self.metric, settings, list(zip(sources, self.references, strict=True)))
        )
        self._draws = [_draw(number, len(sources), width) for number in range(DRAWS)]
        self._adopt(read, source)

    @classmethod
    def from_files(
        cls, references: Sequence[Text], source: Text | None = None, columns: Columns = ()
    ) -> Self:
        return cls(source, references, columns)

    def aggregate(self, statistics: Sequence[_Rows]) -> Score:
        (value,) = self.resample(statistics, np.ones((1, len(statistics))))
        return Score("gleu", float(value), self.signature)

    def resample(self, statistics: Sequence[_Rows], weights: Floats) -> Floats:
        rows, sentences = np.array(statistics, dtype=float), np.arange(len(statistics))
        values: Floats = np.mean([_gleu(weights @ rows[sentences, draw]) for draw in self._draws], axis=0)
        return values

    def _measure(self, hypotheses: Sequence[tuple[int, Sentence]]) -> Iterator[_Rows]:
        for index, hypothesis in hypotheses:
            source, proposed = _ngrams(self.sources[index]), _ngrams(hypothesis)
            sizes = [ngrams.total() for ngrams in proposed]
            yield [
                [len(reference), *map(_credit, proposed, source, _ngrams(reference), strict=True), *sizes]
                if reference
                else [0] * (1 + 2 * ORDER)
                for reference in self.references[index]
            ]


def _draw(number: int, sentences: int, references: int) -> list[int]:
    """The references that the script draws: these are its seeds, and this is Python 2's `randint`."""
    generator = random.Random(101 * number)
    return [int(generator.random() * references) for _ in range(sentences)]


def _ngrams(tokens: Sentence) -> list[Counter[Sentence]]:
    return [Counter(tokens[i : i + n] for i in range(len(tokens) - n + 1)) for n in range(1, ORDER + 1)]


def _credit(proposed: Counter[Sentence], source: Counter[Sentence], reference: Counter[Sentence]) -> int:
    stale = sum(count for ngram, count in (proposed & source).items() if ngram not in reference)
    return max((proposed & reference).total() - stale, 0)


def _gleu(totals: Floats) -> Floats:
    """The score of each row of summed statistics."""
    wanted, credits, sizes = totals[:, 0], totals[:, 1 : 1 + ORDER], np.maximum(totals[:, 1 + ORDER :], 1)
    brevity = np.exp(np.minimum(1 - wanted / sizes[:, 0], 0))
    values: Floats = 100 * brevity * np.prod(credits / sizes, axis=1) ** (1 / ORDER)
    return values
