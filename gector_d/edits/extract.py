"""Turning a sentence pair into tags.

The longest common subsequence anchors the two sentences. Between anchors, a Levenshtein alignment in which
g-transforms are all but free decides which target tokens each source token becomes.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

import Levenshtein
from rapidfuzz.distance import LCSseq

from gector_d.edits.morphology import english
from gector_d.edits.tags import (
    DELETE,
    KEEP,
    MERGE_APOSTROPHE,
    MERGE_HYPHEN,
    MERGE_SPACE,
    SPLIT,
    SPLIT_WORDS,
    SWAP,
    UNCHANGED,
    Chain,
    Op,
    Tag,
    Tokens,
)
from gector_d.edits.transforms import Namer, grammatical_transforms, native_name

# Costs, in hundredths of an ordinary edit.
_EDIT = 100
_TRANSFORM = 1
_SIMILAR = 70  # two words that look like one word misspelt
_REPLACE = 120  # so that keeping a word between an insertion and a deletion beats replacing two

# Past this many source x target tokens without an anchor, tokens are paired in order instead.
_MAX_CELLS = 10_000

_Step = tuple[int, int, Tag | None]
"""Source tokens read, target tokens written, and the merge or split that does so, if it takes one."""
_PAIR: _Step = (1, 1, None)
_DROP: _Step = (1, 0, None)
_INSERT: _Step = (0, 1, None)


def extract_tags(
    source: Tokens, target: Tokens, name: Namer = native_name, *, respace: bool = False, inflect: bool = True
) -> list[Chain]:
    """The chains, for the start and then each source token, that turn `source` into `target` exactly.

    With `respace` they may hold the tags of `RESPACINGS`, which not every model has. Without `inflect`,
    the forms of an English word count as different words.
    """
    chains = [UNCHANGED] * (len(source) + 1)
    for i, i_end, j, j_end in _differences(source, target):
        for read, written, tag in _align(source[i:i_end], target[j:j_end], respace, inflect):
            if tag:
                chains[i + 1] = (tag,)
            elif not read:
                earlier = () if chains[i] == UNCHANGED else chains[i]
                chains[i] = (*earlier, Tag(Op.APPEND, target[j]))
            elif not written:
                chains[i + 1] = (DELETE,)
            elif source[i] != target[j]:
                chains[i + 1] = (name(source[i], target[j], target[j - 1] if j else ""),)
            i += read
            j += written
    return chains


def first_tag(chain: Chain) -> Tag:
    """The tag that a position is trained on: the first that is not KEEP."""
    return next((tag for tag in chain if tag != KEEP), KEEP)


def _differences(source: Tokens, target: Tokens) -> list[tuple[int, int, int, int]]:
    """The source and target ranges between anchors. One shared token may be half a swap, so is no anchor."""
    if source == target:
        return []
    # RapidFuzz compares hashes, and takes a one-character string for its code point: number the tokens.
    numbers = {token: number for number, token in enumerate(source)}
    edits = LCSseq.opcodes([numbers[token] for token in source], [numbers.get(token, -1) for token in target])
    ranges: list[tuple[int, int, int, int]] = []
    for kind, i, i_end, j, j_end in edits.as_list():
        if kind == "equal":
            continue
        if ranges and i - ranges[-1][1] <= 1:
            i, _, j, _ = ranges.pop()
        ranges.append((i, i_end, j, j_end))
    return ranges


def _align(source: Tokens, target: Tokens, respace: bool, inflect: bool) -> list[_Step]:
    """The cheapest steps from `source` to `target`. Of equals, the one that pairs tokens earliest wins."""
    n, m = len(source), len(target)
    if n * m <= 1 or n * m > _MAX_CELLS:
        return [_PAIR] * min(n, m) + [_DROP] * (n - m) + [_INSERT] * (m - n)
    # The cost of finishing from each place, and the step to take there. Past the end of a side, it is forced.
    costs = [[_EDIT * (n - i + m - j) for j in range(m + 1)] for i in range(n + 1)]
    best = [[_DROP] * (m + 1) for _ in range(n)] + [[_INSERT] * m]
    for i in range(n - 1, -1, -1):
        for j in range(m - 1, -1, -1):
            least = inf
            for cost, step in _steps(source, target, i, j, respace, inflect):
                if (total := cost + costs[i + step[0]][j + step[1]]) < least:
                    least = costs[i][j] = total
                    best[i][j] = step
    steps: list[_Step] = []
    i = j = 0
    while i < n or j < m:
        steps.append(step := best[i][j])
        i, j = i + step[0], j + step[1]
    return steps


def _steps(
    source: Tokens, target: Tokens, i: int, j: int, respace: bool, inflect: bool
) -> Iterator[tuple[int, _Step]]:
    """Each step that can be taken with `source[i]` and `target[j]` next, and its cost."""
    token, word = source[i], target[j]
    yield _pair_cost(token, word, inflect), _PAIR
    if i + 1 < len(source):
        following = source[i + 1]
        if word == token + following:
            yield _TRANSFORM, (2, 1, MERGE_SPACE)
        elif word == f"{token}-{following}":
            yield _TRANSFORM, (2, 1, MERGE_HYPHEN)
        elif respace and word == english().merge_apostrophe(token, following):
            yield _TRANSFORM, (2, 1, MERGE_APOSTROPHE)
        elif word == following != token and j + 1 < len(target) and target[j + 1] == token:
            yield _TRANSFORM, (2, 2, SWAP)
    if "-" in token and all(parts := token.split("-")) and list(target[j : j + len(parts)]) == parts:
        yield _TRANSFORM, (1, len(parts), SPLIT)
    if (
        respace
        and word != token
        and word[0] == token[0]
        and len(words := english().split_words(token)) == 2
        and tuple(target[j : j + 2]) == words
    ):
        yield _TRANSFORM, (1, 2, SPLIT_WORDS)
    yield _EDIT, _DROP
    yield _EDIT, _INSERT


@lru_cache(maxsize=1 << 16)
def _pair_cost(token: str, word: str, inflect: bool) -> int:
    if token == word:
        return 0
    if grammatical_transforms(token, word) if inflect else token.lower() == word.lower():
        return _TRANSFORM
    if min(len(token), len(word)) > 2 and Levenshtein.ratio(token.lower(), word.lower()) >= 0.65:
        return _SIMILAR
    # Punctuation is more likely to stand for other punctuation than for a word.
    return _REPLACE + (token.isalpha() != word.isalpha())
