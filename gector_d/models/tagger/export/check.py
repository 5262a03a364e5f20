"""Comparing an exported model with the one that it came from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gector_d.edits.tags import Tokens
from gector_d.models.tagger.predictor import Tagger


class Agreement(NamedTuple):
    positions: int
    changed: int
    """The number of positions whose likeliest tag is another."""
    drift: float
    """The probability that moves at an average position, in whichever head moves more."""


def compare(original: Tagger, exported: Tagger, sentences: Sequence[Tokens]) -> Agreement:
    """Each sentence must fit in a window, and is read whole by both models."""
    expected = dict(original.distributions(sentences, 0))
    changed, tags, errors = [], [], []
    for index, (error, _, probabilities) in exported.distributions(sentences, 0):
        if probabilities.shape != expected[index].probabilities.shape:  # as when it gives NaN
            return Agreement(0, 0, 1.0)
        changed += list(probabilities.argmax(1) != expected[index].probabilities.argmax(1))
        tags += list(np.abs(probabilities - expected[index].probabilities).sum(1) / 2)
        errors += list(np.abs(error - expected[index].error))
    return Agreement(len(changed), int(sum(changed)), float(np.mean([tags, errors], 1).max()))
