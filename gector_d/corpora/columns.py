"""Which columns of a table hold the sources and their corrections."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gector_d.errors import InputError

type Columns = Sequence[str | int]
"""The source's column and then each correction's, by name or counting from 1. Empty to go by usual names."""

ADVICE = "name the two with --columns SOURCE,TARGET, or with columns in a recipe"

_SOURCE = frozenset(
    "source src original orig incorrect wrong erroneous ungrammatical corrupted noisy bad raw input before"
    " uncorrected misspelled misspelt".split()
)
_TARGET = frozenset(
    "target tgt trg correct corrected correction reference ref gold grammatical fixed edited revised clean"
    " good right output after".split()
)
_TEXT = frozenset("text sentence sent version".split())  # these say nothing of the side
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")


class Layout(NamedTuple):
    source: int
    targets: Sequence[int]


def by_option(names: Sequence[str], columns: Columns, path: Path) -> Layout | None:
    """The layout that `columns` names, unless `names` has none of them."""
    keys, wanted = list(map(_key, names)), [_key(str(each)) for each in columns]
    if are_numbers(columns) or not set(wanted) & set(keys):
        return None
    for name, key in zip(columns, wanted, strict=True):
        if keys.count(key) != 1:
            count = "several columns" if key in keys else "no column"
            raise InputError(f"{path}: has {count} named {name!r}, among {listed(names)}")
    source, *targets = map(keys.index, wanted)
    return Layout(source, targets)


def by_number(columns: Columns) -> Layout | None:
    if not are_numbers(columns):
        return None
    source, *targets = (int(each) - 1 for each in columns)
    return Layout(source, targets)


def by_usual_names(names: Sequence[str], path: Path) -> Layout | None:
    """The layout, if `names` have a source and a target. Where there is a choice, that is an error."""
    sources, targets = _candidates(names)
    if not (sources and targets):
        return None
    numbered = len({_stem(names[index]) for index in targets}) == 1  # such as ref0 and ref1
    for side, found in (("source", sources), ("correction", [] if numbered else targets)):
        if len(found) > 1:
            choice = listed([names[index] for index in found])
            raise InputError(f"{path}: any of the columns {choice} may be the {side}; {ADVICE}")
    return Layout(sources[0], targets)


def are_usual(names: Sequence[str]) -> bool:
    return all(_candidates(names))


def is_usual(name: str) -> bool:
    return _stem(name) in {"", *_SOURCE, *_TARGET}


def are_numbers(columns: Columns) -> bool:
    return bool(columns) and all(re.fullmatch(r"[1-9]\d{0,5}", str(each)) for each in columns)


def check(columns: Columns) -> None:
    if isinstance(columns, str) or len(columns) == 1 or len({_key(str(c)) for c in columns}) < len(columns):
        raise InputError(f"columns: expected the source's and then a different one, not {columns!r}")


def listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name.strip()[:30]) for name in names[:12]) + ", ..." * (len(names) > 12)


def _candidates(names: Sequence[str]) -> tuple[list[int], list[int]]:
    stems = list(map(_stem, names))
    return (
        [index for index, stem in enumerate(stems) if stem == "" or stem in _SOURCE],
        [index for index, stem in enumerate(stems) if stem in _TARGET],
    )


def _stem(name: str) -> str | None:
    """The words that tell a name's side: `correction` for `corrections_2`, and nothing for `Text`."""
    if len(name) > 60 or name.rstrip().endswith((".", "!", "?")):
        return None
    words = [word.casefold().removesuffix("s") for word in _WORD.findall(name)]
    return " ".join(word for word in words if word not in _TEXT) if words else None


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()
