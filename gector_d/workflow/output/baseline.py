"""Baselines: the findings that a project has put off, so that only new ones are reported.

A finding is known by its change and the words round it, never by its line's number.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Self

from gector_d.errors import InputError
from gector_d.files import read_lines
from gector_d.workflow.lines import Marked, Place
from gector_d.workflow.output.report import Report, name_from
from gector_d.workflow.sources.source import Source

_WORDS = 3
_REACH = 200  # characters
_WORD = re.compile(r"\w+")
_SENTENCE_END = re.compile(r"[.!?](?!\w)|[。！？]|(?:\r\n|\r(?!\n)|\n)\W*?[\r\n]")
_WRAP = re.compile(r"\s*[\r\n][\s>#%]*|\s+")
# What must be the same, from the surest sign to the least: a line may have been moved, wrapped or reworded.
_SIGNS = (("before", "after", "line"), ("before", "after"), ("line",), ("before",), ("after",))


class Entry(NamedTuple):
    original: str
    replacement: str
    before: str
    """A digest of the words before the edit in its sentence, or "" if there are none."""
    after: str
    line: str

    @classmethod
    def of(cls, text: str, place: Place) -> Self:
        edit, around = place.edit, place.around
        start, end = max(edit.start - _REACH, 0), edit.end + _REACH
        before = _WORD.findall(_SENTENCE_END.split(text[start : edit.start])[-1])[-_WORDS:]
        after = _WORD.findall(_SENTENCE_END.split(text[edit.end : end])[0])[:_WORDS]
        line = _WORD.findall(text[max(start, around.start) : min(end, around.stop)])
        sides = (_WRAP.sub(" ", each).strip() for each in (edit.original, edit.replacement))
        return cls(*sides, *map(_digest, (before, after, line)))

    def key(self, signs: Iterable[str]) -> tuple[str, ...]:
        return self.original, self.replacement, *(getattr(self, sign) for sign in signs)


class BaselineWriter(Report):
    """A line of JSON for each finding, so that the baselines of two branches can be merged."""

    whole = True

    def write(self, source: Source, passage: Marked) -> str:
        entries = (Entry.of(passage.text, place)._asdict() for place in passage.places())
        return "".join(json.dumps({"file": self.name(source), **entry}) + "\n" for entry in entries)


class Baseline:
    def __init__(self, path: Path) -> None:
        self._root = path.parent.resolve()
        self.entries: defaultdict[str, list[Entry]] = defaultdict(list)
        for number, line in enumerate(read_lines(path), 1):
            try:
                if line.strip():
                    fields = {key: value + "" for key, value in json.loads(line).items()}
                    self.entries[fields.pop("file")].append(Entry(**fields))
            except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
                raise InputError(
                    f"{path}:{number}: not a baseline; make one with --write-baseline"
                ) from error
        gone = (own for name, own in self.entries.items() if not (self._root / name).exists())
        self._homeless = [entry for own in gone for entry in own]

    def unseen(self, source: Source, file: Marked) -> Marked:
        """A whole file with only its new edits. Each entry stands for one edit."""
        if not file.edits:
            return file
        new = [(Entry.of(file.text, place), place.edit) for place in file.places()]
        own = self.entries.get(name_from(self._root, source))
        old = own or self._homeless  # it may be one of the files that are gone, under a new name
        for signs in _SIGNS if own else _SIGNS[:2]:
            waiting = defaultdict(list)
            for entry in old:
                waiting[entry.key(signs)].append(entry)
            left = []
            for entry, edit in new:
                if any(entry.key(signs)[2:]) and (same := waiting.get(entry.key(signs))):
                    same.pop()
                else:
                    left.append((entry, edit))
            new, old = left, [entry for same in waiting.values() for entry in same]
        return file._replace(edits=[edit for _, edit in new])


def _digest(words: list[str]) -> str:
    return sha256(" ".join(words).encode()).hexdigest()[:8] if words else ""
