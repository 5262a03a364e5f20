"""What every report implements, and those that give all the text."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import ClassVar

from gector_d.workflow.display import change, harmless, highlight
from gector_d.workflow.lines import Marked
from gector_d.workflow.sources.source import Source


@dataclass(frozen=True)
class Report(ABC):
    terminal: bool = False
    colour: bool = False
    name_files: bool = False
    """Whether there may be several files, so that a report that names none by default should."""
    root: Path | None = None
    """The folder that the names of files start from. Without it, they are as the user gave them."""

    whole: ClassVar[bool] = False
    """Whether it needs each file in one piece."""
    repeats: ClassVar[bool] = False
    """Whether a file that is named twice is reported twice."""

    @classmethod
    def root_for(cls, sources: Sequence[Source]) -> Path | None:
        return None

    @abstractmethod
    def write(self, source: Source, passage: Marked) -> str: ...

    def framed(self, texts: Iterable[str]) -> Iterable[str]:
        """The whole output, given what was written for each passage."""
        return texts

    def name(self, source: Source) -> str:
        """What the output calls `source`."""
        return name_from(self.root, source) if self.root else source.name

    def safe(self, text: str) -> str:
        return harmless(text) if self.terminal else text


class Text(Report):
    repeats = True

    def write(self, source: Source, passage: Marked) -> str:
        if self.colour:
            return highlight(passage.text, passage.completed().edits, change)
        return self.safe(passage.corrected())

    def name(self, source: Source) -> str:
        return ""


class M2(Text):
    """Its passages are blocks of M2 already, since only the corrector knows the tokens."""


class JsonLines(Report):
    repeats = True

    def write(self, source: Source, passage: Marked) -> str:
        return self.safe("".join(self._object(source, line.bare()) for line in passage.lines()))

    def _object(self, source: Source, line: Marked) -> str:
        edits = [{**asdict(edit), "kind": edit.kind, "explanation": edit.explanation} for edit in line.edits]
        fields = {"text": line.corrected(), "edits": edits}
        if self.name_files:
            fields["file"] = source.name.encode(errors="replace").decode()
        return json.dumps(fields, ensure_ascii=False) + "\n"


def name_from(root: Path, source: Source) -> str:
    """The way from the folder `root` to a file, with forward slashes."""
    if source.lines is not None:
        with suppress(ValueError):  # on Windows, there is none between drives
            return Path(os.path.relpath(source.path.resolve(), root)).as_posix()
    return source.name.lstrip("/")
