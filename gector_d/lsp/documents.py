"""The open documents and their findings. The one that changed last is checked first."""

import asyncio
import logging
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from gector_d.edits.edit import Edit
from gector_d.errors import InputError
from gector_d.lsp.checker import Checked, Checker, Origin
from gector_d.lsp.rereading import Interrupted, Memory

PAUSE_SECONDS = 0.3  # from a quick answer to the whole check, if no key is pressed

_CONTEXT = 40
_SURROGATE = re.compile("[\ud800-\udfff]")

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Document:
    uri: str
    origin: Origin
    text: str = ""
    version: int = 0
    checked: Checked = field(default_factory=lambda: Checked(""))
    failure: str = ""
    """Why it could not be checked."""
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    """Set while `checked` is of the present text, and is sure."""
    pause: asyncio.TimerHandle | None = None
    memory: Memory = field(default_factory=dict)
    ignored: set[tuple[str, ...]] = field(default_factory=set)

    def edits(self) -> list[Edit]:
        return [
            edit for edit in self.checked.edits if not self.ignored or self._key(edit) not in self.ignored
        ]

    def ignore(self, edit: Edit) -> None:
        self.ignored.add(self._key(edit))

    def _key(self, edit: Edit) -> tuple[str, ...]:
        """An edit with the two words on each side, by which it is known wherever it moves."""
        text = self.checked.text
        before = text[max(edit.start - _CONTEXT, 0) : edit.start].rpartition("\n")[2]
        after = text[edit.end : edit.end + _CONTEXT].partition("\n")[0]
        return (*before.split()[-2:], edit.original, edit.replacement, *after.split()[:2])


class Documents(dict[str, Document]):
    """By their URIs. `publish` is called with each document whose check has ended, unless it has changed."""

    def __init__(self, checker: Checker, publish: Callable[[Document], None]) -> None:
        self._checker, self._publish = checker, publish
        self._waiting: list[Document] = []
        self._worker: asyncio.Task[None] | None = None

    def change(self, document: Document, text: str, version: int) -> None:
        # Half of a surrogate pair cannot be encoded. Its stand-in is as long in each of the protocol's units.
        document.text, document.version = _SURROGATE.sub("\ufffd", text), version
        self[document.uri] = document
        self.check(document)

    def check(self, *documents: Document) -> None:
        documents = tuple(each for each in documents if self.get(each.uri) is each)
        for document in documents:
            document.settled.clear()
            if document.pause:
                document.pause.cancel()
        self._waiting = [*(each for each in self._waiting if each not in documents), *documents]
        self._checker.interrupt.set()
        if not self._worker or self._worker.done():
            self._worker = asyncio.create_task(self._work())

    def close(self, uri: str) -> None:
        if document := self.pop(uri, None):
            document.checked = Checked("")
            document.settled.set()
            self._checker.interrupt.set()

    async def _work(self) -> None:
        try:
            while self._waiting:
                document = self._waiting.pop()
                if self.get(document.uri) is document:
                    await self._check(document)
        finally:
            self._checker.interrupt.set()  # the server is ending, and would wait for the thread

    async def _check(self, document: Document) -> None:
        self._checker.interrupt.clear()
        earlier, checked, failure = document.checked, Checked(document.text), ""
        try:
            checked = await asyncio.to_thread(
                self._checker.check, document.text, document.origin, document.memory, earlier
            )
        except Interrupted:
            if document not in self._waiting:
                self._waiting.insert(0, document)
        except (InputError, OSError) as error:
            failure = str(error)
        except Exception:
            log.exception("The check of %s failed", document.uri)
            failure = "the server failed; its log says where"
        if document in self._waiting or self.get(document.uri) is not document:
            return
        document.checked, document.failure = checked, failure
        if checked.is_sure:
            document.settled.set()
        else:
            document.pause = asyncio.get_running_loop().call_later(PAUSE_SECONDS, self.check, document)
        if earlier.is_sure or checked != earlier._replace(is_sure=True):
            self._publish(document)
