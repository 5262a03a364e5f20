"""From a generator's output to changes of its source.

The model never sees the source, only what its tokenizer made of it. So the output is compared with that,
and a difference is carried over to the source only where the tokenizer lost nothing: a three-way merge.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gector_d.edits.apply import rewrite
from gector_d.edits.changes import Change
from gector_d.edits.extract import extract_tags
from gector_d.edits.tags import KEEP, Op, Tag, Tokens
from gector_d.edits.transforms import Namer, native_name
from gector_d.models.generator.pieces import UNKNOWN


class Difference(NamedTuple):
    """`old[start:end]` becomes `tokens`, which begin at `new[place]`."""

    start: int
    end: int
    place: int
    tokens: tuple[str, ...]
    tags: tuple[Tag, ...]


def differences(old: Tokens, new: Tokens, name: Namer = native_name) -> Iterator[Difference]:
    """What becomes of each token, or of the tokens that merge, and each run of inserted tokens."""
    chains = extract_tags(old, new, name)
    runs = rewrite(old, chains)
    position = place = 0
    while position < len(chains):
        first = position
        while chains[position][0].op is Op.MERGE:
            position += 1
        position += 1
        tokens = tuple(token for run in runs[first:position] for token in run)
        tags = [tag for chain in chains[first:position] for tag in chain if tag != KEEP]
        added = tuple(tag for tag in tags if tag.op is Op.APPEND)
        kept = len(tokens) - len(added)
        if own := tuple(tag for tag in tags if tag.op is not Op.APPEND):
            yield Difference(first - 1, position - 1, place, tokens[:kept], own)
        if added:
            yield Difference(position - 1, position - 1, place + kept, tokens[kept:], added)
        place += len(tokens)


def merge(
    source: Tokens, seen: Tokens, output: Tokens, confidence: Callable[[int, int], float]
) -> Iterator[Change]:
    """Yield each change that `output` makes to `seen`, placed in `source`.

    `confidence` is given the range of `output` that makes a change.
    """
    lost = list(differences(seen, source, lambda token, word, previous: Tag(Op.REPLACE, word)))
    garbled = {index for each in lost for index in range(each.start, each.end)}
    for start, end, place, tokens, tags in differences(seen, output):
        blind = (
            any(each.start < end and start < each.end for each in lost)
            or garbled.issuperset((start - 1, end))
            or not all(token.isprintable() and UNKNOWN not in token for token in tokens)
        )
        shift = sum(len(each.tokens) - (each.end - each.start) for each in lost if each.end <= start)
        yield Change(
            start + shift, end + shift, tokens, tags, confidence(place, place + len(tokens)), (), blind
        )
