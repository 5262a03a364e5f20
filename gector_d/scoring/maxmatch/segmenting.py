"""Cutting a Chinese output into words as its source and references are cut, which needs no segmenter."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from gector_d.scoring.hypotheses import Sentence

_TOLERANCE = 0.2


def is_segmented_like(sentences: Sequence[Sentence], sources: Sequence[Sentence]) -> bool:
    """Whether the words of `sentences` are about as long as those of `sources`."""
    ours, theirs = (
        sum(len(word) for each in text for word in each) / max(sum(map(len, text)), 1)
        for text in (sentences, sources)
    )
    return abs(ours - theirs) <= _TOLERANCE * theirs


def segment_like(text: str, models: Iterable[Sequence[str]]) -> Sentence:
    """Settle each gap in `text` by the first of `models` that shares the most characters on its worse side.

    A gap that no model has is a break between words.
    """
    reach, breaks = [0] * (len(text) + 1), [True] * (len(text) + 1)
    for words in models:
        model, ends = "".join(words), set(accumulate(map(len, words)))
        for start, first, size in Levenshtein.editops(text, model).as_matching_blocks():
            opens, closes = start == first == 0, (start + size, first + size) == (len(text), len(model))
            for offset in range(1, size):
                shared = min(len(text) if opens else offset, len(text) if closes else size - offset)
                if shared > reach[start + offset]:
                    reach[start + offset], breaks[start + offset] = shared, first + offset in ends
    cuts = [index for index, cut in enumerate(breaks) if cut]
    return tuple(text[start:end] for start, end in pairwise(cuts))
