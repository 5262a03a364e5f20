"""FCGEC's JSON (Xu et al. 2022), in which a reference is a set of operations on the source's characters."""

import json
import re
from collections.abc import Iterator
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, Json, TypeAdapter

from gector_d.corpora.m2 import M2Sentence
from gector_d.errors import InputError, validating

_MOST_REFERENCES = 1000  # that one operation's alternatives may multiply out to
_REPLACED = re.compile(r"MOD_(\d{1,6})\b")


class _Writing(BaseModel):
    pos: int
    tag: str
    label: Annotated[
        list[str], Field(min_length=1), BeforeValidator(lambda one: [one] if isinstance(one, str) else one)
    ]
    """Alternatives, each of which makes a reference."""


class _Operation(BaseModel):
    """`Switch` comes first, and the other positions count characters in its order."""

    model_config = ConfigDict(extra="forbid", alias_generator=str.title)

    switch: list[int] = []
    delete: list[int] = []
    modify: list[_Writing] = []
    insert: list[_Writing] = []


class _Entry(BaseModel):
    sentence: str
    operation: Annotated[
        Json[list[_Operation]],
        BeforeValidator(lambda each: each if isinstance(each, str) else json.dumps(each)),
    ]


def is_fcgec(content: object) -> bool:
    first = next(iter(content.values()), None) if isinstance(content, dict) else None
    return isinstance(first, dict) and ("operation" in first or first.keys() == {"sentence"})


def read_fcgec(content: object, path: Path) -> Iterator[M2Sentence]:
    """Yield the sentences with all their references. A sentence's `line` is its place in the file."""
    with validating(f"{path}: not FCGEC's JSON with references"):
        entries = TypeAdapter(dict[str, _Entry]).validate_python(content)
    for number, (key, entry) in enumerate(entries.items(), 1):
        where = f"{path}: {key[:40]!r}"
        targets = dict.fromkeys(
            target
            for operation in entry.operation or [_Operation()]
            for target in _targets(entry.sentence, operation, where)
        )
        yield M2Sentence.rewritten(number, entry.sentence.split(), map(str.split, targets))


def _targets(sentence: str, operation: _Operation, where: str) -> Iterator[str]:
    order = [*operation.switch, *range(len(operation.switch), len(sentence))]
    if sorted(order) != list(range(len(sentence))):
        raise InputError(f"{where}: Switch is not an order of the sentence's {len(sentence)} characters")
    removed = set(operation.delete)
    writings = [*operation.modify, *operation.insert]
    for each in writings:  # the tag decides, for a few insertions are filed under Modify
        if length := _REPLACED.match(each.tag):
            removed.update(range(each.pos, each.pos + int(length[1])))
        elif not each.tag.startswith("INS"):
            raise InputError(f"{where}: expected a tag such as MOD_2 or INS_1, not {each.tag[:20]!r}")
    # An insertion follows its position, which is -1 at the start.
    places = {*removed, *(each.pos for each in writings if each.pos != -1)}
    if not places <= set(order):
        outside = min(places.difference(order))
        raise InputError(f"{where}: position {outside} is outside a sentence of {len(sentence)} characters")
    if prod(len(each.label) for each in writings) > _MOST_REFERENCES:
        raise InputError(f"{where}: the alternatives make more than {_MOST_REFERENCES:,} references")
    for labels in product(*(each.label for each in writings)):
        parts = ["", *("" if place in removed else sentence[index] for place, index in enumerate(order))]
        for each, label in zip(writings, labels, strict=True):
            parts[each.pos + 1] += label
        yield "".join(parts)
