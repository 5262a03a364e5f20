"""SARIF 2.1.0, the format that code scanning services read."""

import json
import os
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from gector_d.edits.edit import Edit
from gector_d.edits.kinds import Kind
from gector_d.files import LINE_END
from gector_d.formats.syntaxes import WORD
from gector_d.workflow.lines import Marked, Place
from gector_d.workflow.output.findings import RepositoryReport
from gector_d.workflow.sources.source import Source

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# In a message, braces would be placeholders, and brackets before a parenthesis would be a link.
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})


class Sarif(RepositoryReport):
    def write(self, source: Source, passage: Marked) -> str:
        return "".join(json.dumps(self._result(source, passage, place)) + "\n" for place in passage.places())

    def framed(self, texts: Iterable[str]) -> Iterator[str]:
        rules = [
            {"id": kind, "shortDescription": {"text": kind.replace("-", " ").capitalize()}} for kind in Kind
        ]
        run = {
            "tool": {"driver": {"name": "gector-d", "version": version("gector-d"), "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": [],
        }
        head, tail = json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}).rsplit("[]", 1)
        before = head + "["
        for result in (line for text in texts for line in text.splitlines()):
            yield f"{before}\n{result}"
            before = ","
        yield f"{before.removeprefix(',')}\n]{tail}\n"

    def _result(self, source: Source, passage: Marked, place: Place) -> dict[str, Any]:
        edit, file = place.edit, {"uri": quote(os.fsencode(self.name(source)))}
        region = {
            "startLine": place.line,
            "startColumn": place.column,
            "endLine": place.end_line,
            "endColumn": place.end_column,
        }
        result = {
            "ruleId": edit.kind,
            "level": "warning",
            "message": {"text": f"{edit.explanation}: {_change(edit)}".translate(_LITERAL)},
            "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
            "properties": {"confidence": round(edit.confidence, 3)},
        }
        if not (source.syntax is WORD or passage.complete):  # there, a fix is more than its own text
            replacement = {"deletedRegion": region, "insertedContent": {"text": edit.replacement}}
            result["fixes"] = [
                {"artifactChanges": [{"artifactLocation": file, "replacements": [replacement]}]}
            ]
        return result


def _change(edit: Edit) -> str:
    return LINE_END.sub(" ", f'"{edit.original}" → "{edit.replacement}"')
