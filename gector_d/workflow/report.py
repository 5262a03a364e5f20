"""Writing a passage and its edits in one of the output formats."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from gector_d.edits.edit import Edit
from gector_d.workflow.display import BOLD, RESET, change, harmless, highlight, one_line
from gector_d.workflow.lines import Marked
from gector_d.workflow.outputs import Format
from gector_d.workflow.patch import patch
from gector_d.workflow.sources import Source

_CONTEXT = 30  # characters on each side of a finding


@dataclass(frozen=True)
class Report:
    format: Format
    terminal: bool = False
    colour: bool = False
    name_files: bool = False
    """Whether each object of jsonl says which file it is from."""
    root: Path = field(default_factory=Path.cwd)
    """The folder that a patch's names start from."""

    def write(self, source: Source, passage: Marked) -> str:
        if self.format is Format.FINDINGS:
            lines = [line.bare() for line in passage.lines() if line.edits] if passage.edits else []
            return "".join(finding(source, line, edit, self.colour) for line in lines for edit in line.edits)
        if self.format is Format.JSONL:
            return self.safe("".join(self._json(source, line.bare()) for line in passage.lines()))
        if self.format is Format.DIFF:
            text = patch(self.name(source).lstrip("/"), passage, self.colour)
            return text if self.colour else self.safe(text)
        return (
            highlight(passage.text, passage.edits, change) if self.colour else self.safe(passage.corrected())
        )

    def name(self, source: Source) -> str:
        """What the output calls `source`. Text and M2 name no file."""
        if self.format is Format.DIFF and source.lines is not None:
            return source.path.resolve().relative_to(self.root).as_posix()
        return "" if self.format in (Format.TEXT, Format.M2) else source.name

    def safe(self, text: str) -> str:
        return harmless(text) if self.terminal else text

    def _json(self, source: Source, line: Marked) -> str:
        edits = [{**asdict(edit), "kind": edit.kind, "explanation": edit.explanation} for edit in line.edits]
        fields = {"text": line.corrected(), "edits": edits}
        if self.name_files:
            fields["file"] = source.name.encode(errors="replace").decode()
        return json.dumps(fields, ensure_ascii=False) + "\n"


def finding(source: Source, line: Marked, edit: Edit, colour: bool, context: int = _CONTEXT) -> str:
    """A line that says where `edit` is and why, and shows it among the words of the bare `line`."""
    start, end = max(edit.start - context, 0), edit.end + context
    before, after = line.text[start : edit.start], line.text[edit.end : end]
    before = "... " + before.split(" ", 1)[-1] if start else before.lstrip()
    after = after.rsplit(" ", 1)[0] + " ..." if end < len(line.text) else after.rstrip()
    place = f"{one_line(source.name)}:{line.number}:{edit.start + 1}:"
    if colour:
        place = BOLD + place + RESET
    excerpt = one_line(before) + change(edit, colour) + one_line(after)
    return f"{place} {one_line(edit.explanation)} ({edit.kind}): {excerpt}\n"
