"""One pass of a model over sentences: windows, batches, and the likeliest edit at each position."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple, Protocol

import numpy as np

from gector_d.edits.apply import rewrite_token
from gector_d.edits.tags import DELETE, KEEP, PAST, PRESENT, Op, Tag, Tokens
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.pieces import Encoded
from gector_d.models.tagger.runtime import Batch, Floats, Ids, Runtime
from gector_d.models.tagger.speller import Speller
from gector_d.models.tagger.vocabulary import Head

Sentence = tuple[str, ...]

# Tags less likely than this are not looked at for the probability that they add to an equivalent one.
_NEGLIGIBLE = 0.03
_SHARED = 0.3  # the least share of a deletion that each copy of a word must have
_REWRITES = frozenset({Op.REPLACE, Op.CASE, Op.NUMBER, Op.VERB, Op.INFLECT, Op.SPELL})


class Guess(NamedTuple):
    """A position that may need an edit."""

    position: int
    keep: float
    delete: float
    tag: Tag
    """The likeliest tag besides KEEP and DELETE."""
    probability: float
    present: float = 0.0
    """If `tag` makes a verb past, the probability of making it agree in the present instead."""


class Prediction(NamedTuple):
    error: float
    """The highest probability of being incorrect that any position has."""
    guesses: list[Guess]


class Predictor(Protocol):
    def predict(self, sentences: Sequence[Sentence], floor: float) -> list[Prediction]:
        """Predict for each sentence, leaving out positions where KEEP has more than 1 - `floor`."""
        ...


class Distribution(NamedTuple):
    """A runtime's `Output` for one sentence."""

    error: Floats
    positions: Ids
    probabilities: Floats


class Tagger:
    """A model that is ready to predict."""

    def __init__(self, spec: ModelSpec, runtime: Runtime) -> None:
        self.spec = spec
        self.runtime = runtime
        self._speller = Speller(spec.vocabulary) if spec.vocabulary.spells_by_context else None

    def predict(self, sentences: Sequence[Sentence], floor: float) -> list[Prediction]:
        errors = [0.0] * len(sentences)
        guesses: list[list[Guess]] = [[] for _ in sentences]
        for number, (error, positions, probabilities) in self.read(sentences, floor):
            errors[number] = max(errors[number], float(error.max()))
            guesses[number] += (
                self.guess(sentences[number], position, row)
                for position, row in zip(positions.tolist(), probabilities, strict=True)
            )
        for tokens, found in zip(sentences, guesses, strict=True):
            found.sort()
            if self.spec.settings.head is Head.FACTORISED:
                _pool_doubles(tokens, found)
        return list(map(Prediction, errors, guesses, strict=True))

    def read(self, sentences: Sequence[Sentence], floor: float) -> Iterator[tuple[int, Distribution]]:
        """Yield the trusted part of each window, in its sentence's positions, with that sentence's index."""
        windows = [
            (number, window)
            for number, tokens in enumerate(sentences)
            for window in self.spec.encoder.windows(tokens)
            if window.trusted
        ]
        parts = [sentences[number][window.start : window.end] for number, window in windows]
        for index, (error, positions, probabilities) in self.distributions(parts, floor):
            number, (start, _, trusted) = windows[index]
            first, last = trusted.start - start, trusted.stop - start
            rows = slice(*positions.searchsorted([first, last]))
            yield number, Distribution(error[first:last], positions[rows] + start, probabilities[rows])

    def distributions(self, sentences: Sequence[Tokens], floor: float) -> Iterator[tuple[int, Distribution]]:
        """Yield the index and distribution of each sentence, shortest first. Each must fit in a window."""
        encoded = [self.spec.encoder.encode(tokens) for tokens in sentences]
        groups = list(self._group([len(each.pieces) for each in encoded]))
        batches = (
            self._batch([sentences[i] for i in group], [encoded[i] for i in group]) for group in groups
        )
        for group, (error, rows, probabilities) in zip(groups, self.runtime.run(batches, floor), strict=True):
            bounds = np.cumsum([0, *(len(encoded[index].starts) for index in group)])
            row_bounds = np.searchsorted(rows, bounds)
            for k, index in enumerate(group):
                own = slice(row_bounds[k], row_bounds[k + 1])
                yield (
                    index,
                    Distribution(error[bounds[k] : bounds[k + 1]], rows[own] - bounds[k], probabilities[own]),
                )

    def _group(self, lengths: Sequence[int]) -> Iterator[list[int]]:
        group: list[int] = []
        for index in sorted(range(len(lengths)), key=lengths.__getitem__):
            full = (len(group) + 1) * lengths[index] > self.runtime.batch_pieces
            if group and (full or (lengths[index] != lengths[group[0]] and not self.runtime.pads)):
                yield group
                group = []
            group.append(index)
        if group:
            yield group

    def _batch(self, sentences: Sequence[Tokens], encoded: Sequence[Encoded]) -> Batch:
        own_replacement = self.spec.vocabulary.own_replacement
        return Batch.pad(
            pieces=np.fromiter(chain.from_iterable(each.pieces for each in encoded), np.int64),
            lengths=np.array([len(each.pieces) for each in encoded]),
            starts=np.fromiter(chain.from_iterable(each.starts for each in encoded), np.int64),
            counts=np.array([len(each.starts) for each in encoded]),
            barred=np.array(
                [n for tokens in sentences for n in (-1, *map(own_replacement, tokens))], np.int64
            ),
            padding=self.spec.settings.scheme.padding,
        )

    def guess(self, tokens: Tokens, position: int, probabilities: Floats) -> Guess:
        """Sum up one position's distribution over this model's tags."""
        vocabulary = self.spec.vocabulary
        plain = [vocabulary.ids[KEEP], vocabulary.ids[DELETE]]
        keep, delete = probabilities[plain].tolist()
        others = probabilities.copy()
        others[plain] = 0
        best = int(others.argmax())
        tag, probability = vocabulary.tags[best], float(others[best])
        if position and self.spec.settings.head is Head.FACTORISED:
            likely = {vocabulary.tags[n]: float(others[n]) for n in np.flatnonzero(others >= _NEGLIGIBLE)}
            if self._speller:
                likely = self._speller.revise(tokens[position - 1], likely, 1 - keep - delete, probabilities)
                tag, probability = Tag(Op.REPLACE), 0.0
            if likely:
                tag, probability = _pool(tokens[position - 1], likely)
        present = float(others[vocabulary.ids[PRESENT]]) if tag == PAST and PRESENT in vocabulary.ids else 0.0
        return Guess(position, keep, delete, tag, probability, present)


def _pool(token: str, likely: dict[Tag, float]) -> tuple[Tag, float]:
    """The likeliest result, where tags that agree count together: "works" is a plural and a verb form."""
    results: dict[Tag | str, tuple[Tag, float]] = {}
    for tag, probability in sorted(likely.items(), key=lambda each: -each[1]):
        word = rewrite_token(token, tag)[0] if tag.op in _REWRITES else token
        result = tag if word == token else word
        first, total = results.get(result, (tag, 0.0))
        results[result] = first, min(total + probability, 1.0)
    return max(results.values(), key=lambda each: each[1])


def _pool_doubles(tokens: Tokens, guesses: list[Guess]) -> None:
    """Deleting either copy of a doubled word has one result, so the second gets the chances of both."""
    for index, (first, second) in enumerate(pairwise(guesses)):
        pair = tokens[first.position - 1 : second.position]
        if (
            len(pair) == 2
            and pair[0].lower() == pair[1].lower()
            and min(first.delete, second.delete) > _SHARED
        ):
            delete = min(first.delete + second.delete, 1.0)
            guesses[index] = first._replace(keep=first.keep + first.delete, delete=0.0)
            guesses[index + 1] = second._replace(keep=min(second.keep, 1 - delete), delete=delete)
