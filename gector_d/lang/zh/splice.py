"""Turning a Chinese sentence's changes into edits of the text as it was typed."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from gector_d.edits.changes import Change
from gector_d.edits.edit import Edit
from gector_d.lang.generic.typography import Typography
from gector_d.lang.sentence import Sentence
from gector_d.lang.zh.tokens import is_han, would_fuse


def splice(
    sentence: Sentence, changes: Sequence[Change], style: Typography, *, tokenized: bool = False
) -> list[Edit]:
    """The edits that make `changes`. Neighbouring changes are mostly parts of one word, and make one edit.

    The writer's spaces stay. A space is added only between two words or figures that would run together,
    and in `tokenized` text that has one between all its tokens.
    """
    spaced = tokenized and all(map(sentence.gap, range(1, len(sentence.tokens))))
    edits = []
    for change in _merged(changes):
        start, end, replacement = _placed(sentence, change, spaced)
        original = sentence.text[start:end]
        if replacement != original:
            tag = " ".join(map(str, change.tags))
            edits.append(Edit(start, end, original, replacement, tag, change.confidence))
    return edits


def _merged(changes: Sequence[Change]) -> list[Change]:
    merged: list[Change] = []
    for change in changes:
        if merged and merged[-1].end == change.start:
            start, _, tokens, tags, confidence, *_ = merged.pop()
            confidence = min(confidence, change.confidence)
            change = Change(start, change.end, tokens + change.tokens, tags + change.tags, confidence)
        merged.append(change)
    return merged


def _placed(sentence: Sentence, change: Change, spaced: bool) -> tuple[int, int, str]:
    """The range of the text that a change replaces, and what goes there."""
    first, last = change.start, change.end
    before = sentence.tokens[first - 1] if first else ""
    after = sentence.tokens[last] if last < len(sentence.tokens) else ""
    if first < last:
        start, end = sentence.starts[first], sentence.ends[last - 1]
    elif not before or (is_han(after) and not is_han(before) and is_han("".join(change.tokens))):
        start = end = sentence.starts[first]  # across a space, a character joins the Chinese side
    else:
        start = end = sentence.ends[first - 1]
    text = "".join(_written(sentence, change, spaced))
    left = before if before and sentence.ends[first - 1] == start else ""
    right = after if after and sentence.starts[last] == end else ""
    if text:
        lead = bool(left) and (spaced or would_fuse(left, text))
        trail = bool(right) and (spaced or would_fuse(text, right))
        return start, end, " " * lead + text + " " * trail
    if before and not right and (spaced or sentence.gap(first) == " "):  # or two spaces would meet
        return sentence.ends[first - 1], end, ""
    if after and not before and (spaced or sentence.gap(last) == " "):
        return start, sentence.starts[last], ""
    return start, end, " " * would_fuse(left, right)


def _written(sentence: Sentence, change: Change, spaced: bool) -> Iterator[str]:
    """The new tokens, those that only move as they were typed, and the spaces inside the change."""
    places: defaultdict[str, deque[int]] = defaultdict(deque)
    for index in range(change.start, change.end):
        places[sentence.tokens[index]].append(index)
    origins = [places[token].popleft() if places[token] else None for token in change.tokens]
    gaps = {index: sentence.gap(index) for index in range(change.start + 1, change.end)}
    # Tokens that move together take the space between them along. Any other space stays where it was.
    moved = {
        place: gaps.pop(origin)
        for place, origin in enumerate(origins)
        if place and origin is not None and origins[place - 1] == origin - 1
    }
    for place, (token, origin) in enumerate(zip(change.tokens, origins, strict=True)):
        if place:
            gap = moved[place] if place in moved else gaps.pop(change.start + place, "")
            yield gap or " " * (spaced or would_fuse(change.tokens[place - 1], token))
        yield token if origin is None else sentence.typed(origin)
    if not spaced:
        yield from gaps.values()
