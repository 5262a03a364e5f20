"""A document's edits as the protocol's diagnostics and text edits."""

from collections.abc import Iterable
from typing import NamedTuple

from lsprotocol import types

from gector_d.edits.edit import Edit
from gector_d.edits.widening import widened
from gector_d.lsp.documents import Document
from gector_d.lsp.positions import Positions

SOURCE = "gector-d"


class Finding(NamedTuple):
    edit: Edit
    change: str
    """Such as `“dog” → “a dog”`."""
    diagnostic: types.Diagnostic


def findings(document: Document, encoding: str) -> list[Finding]:
    text, edits = document.checked.text, document.edits()
    positions = Positions(text, encoding)
    found = []
    for edit, (start, end, replacement) in zip(edits, widened(text, edits), strict=True):
        old, new = (" ".join(side.split()) for side in (text[start:end], replacement))
        change = f"“{old}” → “{new}”" if new else f"remove “{old}”"
        diagnostic = types.Diagnostic(
            positions.range(start, end),
            f"{edit.explanation}: {change}",
            types.DiagnosticSeverity.Information,
            code=edit.kind.value,
            source=SOURCE,
        )
        found.append(Finding(edit, change, diagnostic))
    return found


def diagnostics(document: Document, encoding: str) -> list[types.Diagnostic]:
    if not document.failure:
        return [each.diagnostic for each in findings(document, encoding)]
    top = Positions("", encoding).range(0, 0)
    return [
        types.Diagnostic(
            top, f"Not checked: {document.failure}", types.DiagnosticSeverity.Warning, source=SOURCE
        )
    ]


def workspace_edit(
    document: Document, changes: Iterable[tuple[int, int, str]], encoding: str, *, versioned: bool
) -> types.WorkspaceEdit:
    """`changes` are a start, an end and new text. An editor refuses a versioned edit of an older text."""
    positions = Positions(document.checked.text, encoding)
    edits = [types.TextEdit(positions.range(start, end), text) for start, end, text in changes]
    if not versioned:
        return types.WorkspaceEdit(changes={document.uri: edits})
    target = types.OptionalVersionedTextDocumentIdentifier(uri=document.uri, version=document.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, edits)])
