"""From a generator's output to changes of its source.

The model never sees the source, only what its tokenizer made of it. So the output is compared with that,
and a difference is carried over to the source only where the tokenizer lost nothing: a three-way merge.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gector_d.edits.apply import rewrite
from gector_d.edits.changes import Change
from gector_d.edits.extract import extract_tags
from gector_d.edits.tags import UNCHANGED, Op, Tag, Tokens
from gector_d.edits.transforms import Namer, native_name
from gector_d.models.generator.pieces import UNKNOWN
from gector_d.models.tagger.decoder import Guard


class Difference(NamedTuple):
    """A run of edited tokens: `old[start:end]` becomes `tokens`, which begin at `new[place]`."""

    start: int
    end: int
    place: int
    tokens: tuple[str, ...]
    tags: tuple[tuple[int, Tag], ...]
    """Each with its position in `old`."""


def differences(old: Tokens, new: Tokens, name: Namer = native_name) -> Iterator[Difference]:
    chains = extract_tags(old, new, name)
    runs = rewrite(old, chains)
    position = place = 0
    while position < len(chains):
        first = position
        position += 1
        if chains[first] != UNCHANGED:
            while position < len(chains) and (
                chains[position][0].op not in (Op.KEEP, Op.APPEND) or chains[position - 1][0].op is Op.MERGE
            ):
                position += 1
        tokens = tuple(token for run in runs[first:position] for token in run)
        if chains[first] != UNCHANGED:
            anchor = first > 0 and chains[first][0].op is Op.APPEND
            tags = tuple(
                (p, tag) for p in range(first, position) for tag in chains[p] if tag.op is not Op.KEEP
            )
            yield Difference(max(first - 1, 0) + anchor, position - 1, place + anchor, tokens[anchor:], tags)
        place += len(tokens)


def merge(
    source: Tokens, seen: Tokens, output: Tokens, confidence: Callable[[int, int], float], guard: Guard | None
) -> Iterator[tuple[Change, bool]]:
    """Yield each change that `output` makes to `seen`, placed in `source`, and whether it may be made.

    `confidence` is given the range of `output` that makes a change.
    """
    lost = list(differences(seen, source, lambda token, word, previous: Tag(Op.REPLACE, word)))
    for start, end, place, tokens, tags in differences(seen, output):
        shift = sum(len(each.tokens) - (each.end - each.start) for each in lost if each.end <= start)
        allowed = (
            not any(each.start < end and start < each.end for each in lost)
            and all(token.isprintable() and UNKNOWN not in token for token in tokens)
            and (guard is None or all(guard(source, position + shift, tag) for position, tag in tags))
        )
        sureness = confidence(place, place + len(tokens))
        yield Change(start + shift, end + shift, tokens, tuple(tag for _, tag in tags), sureness), allowed


def whole_moves(source: Tokens, changes: Sequence[tuple[Change, bool]]) -> list[Change]:
    """The allowed changes, less any that is one half of a move whose other half is refused."""
    kept = [change for change, allowed in changes if allowed]
    refused = [change for change, allowed in changes if not allowed]
    while halves := [each for each in kept if any(_one_move(source, each, other) for other in refused)]:
        kept, refused = [each for each in kept if each not in halves], halves
    return kept


def _one_move(source: Tokens, left: Change, right: Change) -> bool:
    return any(
        set(source[origin.start : origin.end]).difference(origin.tokens).intersection(goal.tokens)
        for origin, goal in ((left, right), (right, left))
    )
