"""What a writer can do about a finding: make its fix, list its word, ignore it, or make every fix."""

import asyncio
import re
from collections.abc import Iterable, Iterator

from lsprotocol import types

from gector_d.edits.edit import Edit
from gector_d.errors import InputError
from gector_d.formats.ignores import IgnoreComments
from gector_d.lsp.comments import ignoring
from gector_d.lsp.documents import Document
from gector_d.lsp.findings import Finding, findings, workspace_edit
from gector_d.lsp.server import Server
from gector_d.lsp.words import add_word

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.gector-d"
ADD_WORD, IGNORE, COMMENT = "gector-d.addWord", "gector-d.ignore", "gector-d.addIgnoreComment"

_WORD = re.compile(r"\w[\w'’-]*")


def with_actions(server: Server) -> Server:
    options = types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(_actions)
    for name, handler in ((ADD_WORD, _add_word), (IGNORE, _ignore), (COMMENT, _comment)):
        server.command(name)(handler)
    return server


async def _actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    if not (document := await _settled(ls, params.text_document.uri)):
        return []

    def wanted(kind: str) -> bool:
        return not params.context.only or any(
            f"{kind}.".startswith(f"{each}.") for each in params.context.only
        )

    found, asked = findings(document, ls.encoding), params.range
    here = [
        each
        for each in found
        if each.diagnostic.range.start <= asked.end and asked.start <= each.diagnostic.range.end
    ]
    actions = (
        [action for each in here for action in _quick_fixes(ls, document, each)] if wanted(QUICK_FIX) else []
    )
    if found and wanted(FIX_ALL):
        edit = _making(ls, document, (each.edit for each in found))
        actions.append(types.CodeAction(f"Fix all {len(found)} in this file", FIX_ALL, edit=edit))
    return actions


def _quick_fixes(ls: Server, document: Document, finding: Finding) -> Iterator[types.CodeAction]:
    edit, about = finding.edit, [finding.diagnostic]

    def command(title: str, name: str, *arguments: object) -> types.CodeAction:
        return types.CodeAction(
            title, QUICK_FIX, about, command=types.Command(title, name, arguments=[document.uri, *arguments])
        )

    fix = _making(ls, document, [edit])
    yield types.CodeAction(f"Fix: {finding.change}", QUICK_FIX, about, is_preferred=True, edit=fix)
    if _WORD.fullmatch(edit.original):
        yield command(f"Add “{edit.original}” to the word list", ADD_WORD, edit.original)
    if document.checked.syntax and document.checked.syntax.comment:
        yield command("Ignore here, by a comment above the paragraph", COMMENT, document.version, edit.start)
    yield command("Ignore here, until the file is closed", IGNORE, document.version, edit.start)


async def _add_word(ls: Server, uri: str, word: str) -> None:
    if not ((document := await _settled(ls, uri)) and _WORD.fullmatch(word)):
        return
    path = document.origin.path
    try:
        add_word(word, path.parent, ls.root(path), ls.checker.config)
    except (InputError, OSError) as error:
        _warn(ls, f"Could not add “{word}”: {error}")
    else:
        ls.documents.check(*(each for each in ls.documents.values() if each is not document), document)


async def _ignore(ls: Server, uri: str, version: int, start: int) -> None:
    if chosen := await _chosen(ls, uri, version, start):
        chosen[0].ignore(chosen[1])
        ls.publish(chosen[0])


async def _comment(ls: Server, uri: str, version: int, start: int) -> None:
    if not (chosen := await _chosen(ls, uri, version, start)):
        return
    document, edit = chosen
    text, _, syntax, settings, _ = document.checked
    comments = IgnoreComments(settings.corrector_arguments()["ignore_comments"])
    place = await asyncio.to_thread(ignoring, text, edit, syntax, comments) if syntax else None
    if not place:
        document.ignore(edit)
        _warn(ls, "No comment can stand here, so this is ignored only until the file is closed.")
        ls.publish(document)
    elif document.version == version:
        change = _changing(ls, document, [(place[0], place[0], place[1])])
        ls.workspace_apply_edit(types.ApplyWorkspaceEditParams(change))


async def _settled(ls: Server, uri: str) -> Document | None:
    """The document, once its findings are those of its present text."""
    document = ls.documents.get(uri)
    while document and not document.settled.is_set():
        await document.settled.wait()
    return document


async def _chosen(ls: Server, uri: str, version: int, start: int) -> tuple[Document, Edit] | None:
    document = await _settled(ls, uri)
    if document and document.version == version:
        return next(((document, edit) for edit in document.edits() if edit.start == start), None)
    _warn(ls, "The text has changed; choose the action again.")
    return None


def _making(ls: Server, document: Document, edits: Iterable[Edit]) -> types.WorkspaceEdit:
    return _changing(ls, document, ((edit.start, edit.end, edit.replacement) for edit in edits))


def _changing(ls: Server, document: Document, changes: Iterable[tuple[int, int, str]]) -> types.WorkspaceEdit:
    workspace = ls.client_capabilities.workspace
    versioned = bool(workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes)
    return workspace_edit(document, changes, ls.encoding, versioned=versioned)


def _warn(ls: Server, message: str) -> None:
    ls.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))
