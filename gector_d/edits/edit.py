"""What a correction returns."""

from collections.abc import Iterable
from dataclasses import dataclass

from gector_d.edits.kinds import Kind
from gector_d.lang.en.explain import explain


@dataclass(frozen=True, slots=True)
class Edit:
    """`text[start:end]`, which is `original`, becomes `replacement`. Offsets count code points."""

    start: int
    end: int
    original: str
    replacement: str
    tag: str
    """The name of the tag that made the edit. Several, in the order they applied, have spaces between."""
    confidence: float
    """The probability of the least likely of those tags."""

    @property
    def kind(self) -> Kind:
        return explain(self.original, self.replacement, self.tag).kind

    @property
    def explanation(self) -> str:
        """A short sentence for the writer, such as "Use the plural here"."""
        return explain(self.original, self.replacement, self.tag).explanation


@dataclass(frozen=True, slots=True)
class Correction:
    """The corrected text, and the edits that make it of the original: in order, and not overlapping."""

    text: str
    edits: list[Edit]


def apply_edits(text: str, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with `edits` made. Any of a correction's edits may be left out."""
    parts: list[str] = []
    for edit in edits:
        parts += text[start : edit.start], edit.replacement
        start = edit.end
    return "".join([*parts, text[start:end]])
