"""The messages that the language server answers."""

import re
import sys
from contextlib import redirect_stdout
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from gector_d.lsp.checker import Checker, Origin
from gector_d.lsp.documents import Document, Documents
from gector_d.lsp.findings import SOURCE, diagnostics
from gector_d.workflow.settings import OWN_FILE, PYPROJECT


class Server(LanguageServer):
    """Editors send it the whole text at each change, which costs far less than reading that text."""

    def __init__(self, checker: Checker) -> None:
        super().__init__(SOURCE, version("gector-d"), types.TextDocumentSyncKind.Full)
        self.checker = checker
        self.documents = Documents(checker, self.publish)
        self.feature(types.INITIALIZED)(_watch_settings)
        self.feature(types.TEXT_DOCUMENT_DID_OPEN)(_open)
        self.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_change)
        self.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_close)
        self.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_check_all)

    @property
    def encoding(self) -> str:
        return types.PositionEncodingKind(self.workspace.position_encoding).value

    def serve(self) -> None:
        """Talk on standard input and output until the editor ends it."""
        output = sys.stdout.buffer
        with redirect_stdout(sys.stderr):  # a library's stray line would break the stream
            self.start_io(sys.stdin.buffer, output)

    def publish(self, document: Document) -> None:
        found = diagnostics(document, self.encoding)
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, found, document.version)
        )

    def root(self, path: Path | None = None) -> Path:
        """The editor's innermost folder that holds `path`, or else its own. With no path, the first."""
        uris = [*self.workspace.folders, *filter(None, [self.workspace.root_uri])]
        roots = [Path(name) for name in map(to_fs_path, uris) if name]
        if path is None:
            return roots[0] if roots else Path.cwd()
        return max(filter(path.is_relative_to, roots), key=lambda root: len(root.parts), default=path.parent)


def _watch_settings(ls: Server, _: types.InitializedParams) -> None:
    workspace = ls.client_capabilities.workspace
    if (
        workspace
        and workspace.did_change_watched_files
        and workspace.did_change_watched_files.dynamic_registration
    ):
        watchers = [types.FileSystemWatcher(f"**/{name}") for name in (OWN_FILE, PYPROJECT)]
        options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
        watch = types.Registration("settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(types.RegistrationParams([watch]))


def _open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    opened = params.text_document
    # Neovim calls a buffer that has no name `file://`.
    name = to_fs_path(opened.uri) if re.match("file:.*[^/]$", opened.uri) else None
    origin = Origin(Path(name) if name else ls.root() / "untitled", bool(name), opened.language_id)
    ls.documents.change(Document(opened.uri, origin), opened.text, opened.version)


def _change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    if document := ls.documents.get(uri):
        ls.documents.change(
            document, ls.workspace.get_text_document(uri).source, params.text_document.version
        )


def _close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.documents.close(params.text_document.uri)
    ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))


def _check_all(ls: Server, _: types.DidChangeWatchedFilesParams) -> None:
    ls.documents.check(*ls.documents.values())
