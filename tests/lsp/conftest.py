import asyncio
import socket
from collections import defaultdict
from contextlib import ExitStack
from threading import Thread

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from scripted import Scripted

from gector_d.files import LINE_END
from gector_d.lsp.actions import with_actions
from gector_d.lsp.checker import Checker
from gector_d.lsp.server import Server

SCRIPT = {"go": "$REPLACE_goes", "becouse": "$REPLACE_because", "owns": "$APPEND_a", "very": "$DELETE"}
EVERYWHERE = types.Range(types.Position(0, 0), types.Position(1 << 20, 0))


class Editor:
    """pygls's client, with the texts of its documents. It knows each by its name in `root`, or its URI."""

    def __init__(self, runner, port, root, encoding):
        self.root, self.encoding = root, encoding
        self.texts, self.versions, self.published, self.messages = {}, {}, defaultdict(list), []
        self.run = lambda awaitable: runner.run(asyncio.wait_for(awaitable, 60))
        self.client = client = LanguageClient("test", "1")
        # By itself, the client takes an action that has a command for that command.
        converter = client.protocol._converter
        converter.register_structure_hook(
            types.Command | types.CodeAction, lambda sent, _: converter.structure(sent, types.CodeAction)
        )
        client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda sent: self.published[sent.uri].append(sent)
        )
        client.feature(types.WINDOW_SHOW_MESSAGE)(lambda sent: self.messages.append(sent.message))
        client.feature(types.WORKSPACE_APPLY_EDIT)(lambda sent: self.apply(sent.edit))
        self.run(client.start_tcp("127.0.0.1", port))
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            workspace=types.WorkspaceClientCapabilities(
                workspace_edit=types.WorkspaceEditClientCapabilities(document_changes=encoding == "utf-16")
            ),
        )
        self.ask("initialize", types.InitializeParams(capabilities, root_uri=root.as_uri()))
        client.initialized(types.InitializedParams())

    def ask(self, method, params):
        return self.run(getattr(self.client, f"{method}_async")(params))

    def uri(self, name):
        return name if ":" in name else (self.root / name).as_uri()

    def open(self, name, text, language="plaintext"):
        uri = self.uri(name)
        self.texts[uri], self.versions[uri] = text, 1
        self.client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, language, 1, text))
        )

    def change(self, name, text):
        uri = self.uri(name)
        self.texts[uri] = text
        self.versions[uri] += 1
        target = types.VersionedTextDocumentIdentifier(uri=uri, version=self.versions[uri])
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(target, [types.TextDocumentContentChangeWholeDocument(text)])
        )

    def actions(self, name, where=EVERYWHERE, only=None):
        context = types.CodeActionContext([], only)
        return self.ask(
            "text_document_code_action",
            types.CodeActionParams(types.TextDocumentIdentifier(self.uri(name)), where, context),
        )

    def diagnostics(self, name):
        self.actions(name)  # which are given once the check has ended
        return self.published[self.uri(name)][-1].diagnostics

    def marked(self, name):
        found, text = self.diagnostics(name), self.texts[self.uri(name)]
        return [
            text[self._offset(text, each.range.start) : self._offset(text, each.range.end)] for each in found
        ]

    def choose(self, name, title):
        """Do the first action whose title begins so, and give the text."""
        action = next(each for each in self.actions(name) if each.title.startswith(title))
        if action.edit:
            self.apply(action.edit)
        else:
            self.execute(action.command)
        return self.texts[self.uri(name)]

    def execute(self, command):
        self.ask("workspace_execute_command", types.ExecuteCommandParams(command.command, command.arguments))

    def apply(self, change):
        versioned = {each.text_document.uri: each.edits for each in change.document_changes or ()}
        for uri, edits in (change.changes or versioned).items():
            text = old = self.texts[uri]
            for edit in reversed(edits):
                text = (
                    text[: self._offset(old, edit.range.start)]
                    + edit.new_text
                    + text[self._offset(old, edit.range.end) :]
                )
            self.change(uri, text)
        return types.ApplyWorkspaceEditResult(True)

    def quit(self):
        self.ask("shutdown", None)
        self.client.exit(None)
        self.run(self.client.stop())
        self.client.protocol.writer.close()

    def _offset(self, text, position):
        start = [0, *(found.end() for found in LINE_END.finditer(text))][position.line]
        codec = self.encoding if self.encoding == "utf-8" else f"{self.encoding}-le"
        return start + len(
            text[start:].encode(codec)[: position.character * len("a".encode(codec))].decode(codec)
        )


@pytest.fixture
def start(tmp_path):
    """Start a server in a thread, and return an editor that has `tmp_path` open."""
    with ExitStack() as stack:

        def start(model=None, encoding="utf-16"):
            server = with_actions(Server(Checker(model or Scripted(SCRIPT), thresholds={"rounds": 1})))
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))

            def serve():
                with listener.accept()[0] as connection, connection.makefile("rb") as requests:
                    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    server.start_io(requests, connection.makefile("wb"))

            Thread(target=serve, daemon=True).start()
            editor = Editor(
                stack.enter_context(asyncio.Runner()), listener.getsockname()[1], tmp_path, encoding
            )
            stack.callback(editor.quit)
            return editor

        yield start


@pytest.fixture
def editor(start):
    return start()
