"""Workflow commands, which GitHub Actions shows as annotations on the lines of a pull request."""

from gector_d.workflow.display import harmless, one_line
from gector_d.workflow.lines import Marked, Place
from gector_d.workflow.output.findings import RepositoryReport, excerpt
from gector_d.workflow.sources.source import Source

_IN_MESSAGES = str.maketrans({each: f"%{ord(each):02X}" for each in "%\r\n"})
_IN_PROPERTIES = str.maketrans({each: f"%{ord(each):02X}" for each in "%\r\n:,"})


class Annotations(RepositoryReport):
    def write(self, source: Source, passage: Marked) -> str:
        return "".join(self._command(source, passage, place) for place in passage.places())

    def _command(self, source: Source, passage: Marked, place: Place) -> str:
        properties = {"file": harmless(self.name(source)), "line": place.line, "endLine": place.end_line}
        if place.line == place.end_line:  # GitHub takes columns only then
            properties |= {"col": place.column, "endColumn": max(place.end_column - 1, place.column)}
        properties["title"] = f"gector-d ({place.edit.kind})"
        listed = ",".join(
            f"{key}={str(value).translate(_IN_PROPERTIES)}" for key, value in properties.items()
        )
        message = f"{one_line(place.edit.explanation)}: {excerpt(passage.text, place)}"
        return f"::warning {listed}::{message.translate(_IN_MESSAGES)}\n"
