"""The forms that the output of `correct` takes."""

from enum import StrEnum
from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from gector_d.workflow.output.report import Report


class Format(StrEnum):
    TEXT = "text"
    FINDINGS = "findings"
    DIFF = "diff"
    JSONL = "jsonl"
    M2 = "m2"
    SARIF = "sarif"
    GITHUB = "github"

    def report(self) -> type[Report]:
        return cast("type[Report]", resolve_name(f"{__package__}.{_REPORTS[self]}"))


_REPORTS = {
    Format.TEXT: "report:Text",
    Format.FINDINGS: "findings:Findings",
    Format.DIFF: "patch:Patch",
    Format.JSONL: "report:JsonLines",
    Format.M2: "report:M2",
    Format.SARIF: "sarif:Sarif",
    Format.GITHUB: "github:Annotations",
}
