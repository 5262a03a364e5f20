"""A line for each edit, which says where it is and why."""

from collections.abc import Sequence
from pathlib import Path

from gector_d.workflow.display import BOLD, RESET, change, one_line
from gector_d.workflow.lines import Marked, Place
from gector_d.workflow.output.report import Report
from gector_d.workflow.sources.ignoring import repository_root
from gector_d.workflow.sources.source import Source

_CONTEXT = 30  # characters on each side of an edit


class Findings(Report):
    def write(self, source: Source, passage: Marked) -> str:
        return "".join(finding(source, passage.text, place, self.colour) for place in passage.places())


class RepositoryReport(Report):
    """Findings for a service that knows each file by its path in the repository."""

    @classmethod
    def root_for(cls, sources: Sequence[Source]) -> Path:
        return repository_root(Path.cwd()) or Path.cwd()


def finding(source: Source, text: str, place: Place, colour: bool, context: int = _CONTEXT) -> str:
    where = f"{one_line(source.name)}:{place.line}:{place.column}:"
    why = f"{one_line(place.edit.explanation)} ({place.edit.kind})"
    return f"{BOLD + where + RESET if colour else where} {why}: {excerpt(text, place, colour, context)}\n"


def excerpt(text: str, place: Place, colour: bool = False, context: int = _CONTEXT) -> str:
    """An edit of `text` among the words of its line."""
    edit, around = place.edit, place.around
    start, end = max(edit.start - context, around.start), min(edit.end + context, around.stop)
    before, after = text[start : edit.start], text[edit.end : end]
    before = "... " + before.split(" ", 1)[-1] if start > around.start else before.lstrip()
    goes_on = end < around.stop and text[end] not in "\r\n"
    after = after.rsplit(" ", 1)[0] + " ..." if goes_on else after.rstrip()
    return one_line(before) + change(edit, colour, " ↵ ") + one_line(after)
