"""Taking on a request's work within the server's limits, and dropping it if the client leaves."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from http import HTTPStatus
from threading import Event
from typing import Any

from starlette.requests import ClientDisconnect, Request

from gector_d.edits.edit import Edit
from gector_d.errors import InputError
from gector_d.formats.reader import Reader
from gector_d.formats.syntaxes import Syntax
from gector_d.server.batches import SharedCorrector, abandoned
from gector_d.server.refusals import Refusal
from gector_d.workflow.reading import correct_text

MAX_REQUESTS = 256
# Texts that are being checked may add up to this many of the longest. Short ones are let in regardless.
_BACKLOG = 3
_SHORT_TEXT = 2000
# A character takes at most 12 bytes, as %F0%9F%99%82 or \ud83d\ude42.
_BYTES_A_CHARACTER = 12
_OTHER_BYTES = 1 << 16


class Service:
    """A corrector, for texts of up to `max_characters`."""

    def __init__(self, corrector: SharedCorrector, max_characters: int) -> None:
        self.corrector, self.max_characters = corrector, max_characters
        self.max_bytes = max_characters * _BYTES_A_CHARACTER + _OTHER_BYTES
        self._sizes: list[int] = []
        self._threads = ThreadPoolExecutor(MAX_REQUESTS)

    def warm_up(self) -> None:
        """Load what is loaded on first use: dictionaries, the Markdown parser and the model's sessions."""
        self.corrector.correct("It is a mistak.")
        self.corrector.correct("She go. The dogs is here.", markdown=True)

    def corrector_for(self, learner: bool) -> SharedCorrector:
        return self.corrector.without("style") if learner else self.corrector

    def edits(
        self, text: str | Reader, syntax: Syntax, fields: Sequence[str] = (), *, learner: bool = False
    ) -> list[Edit]:
        """The edits that the command would make with the same settings."""
        return correct_text(self.corrector_for(learner), text, syntax, fields)

    async def read_bytes(self, request: Request, most: int | None = None, limit: str = "") -> bytes:
        """A request's body. Past `most` bytes, which `limit` puts in words, it is refused at once."""

        def admit(count: int) -> None:
            if count > (most or self.max_bytes):
                words = limit or f"{self.max_characters:,} characters of text"
                cause = f"the request is too large; the limit is {words}"
                raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)

        admit(int(request.headers.get("content-length", 0)))
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            admit(len(body))
        return bytes(body)

    async def read(self, request: Request) -> str:
        try:
            return (await self.read_bytes(request)).decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise InputError("the request is not UTF-8") from error

    async def run[Result](self, request: Request, size: int, work: Callable[[], Result]) -> Result:
        """Do `work`, on a text of `size` characters, in a thread. The request's body must have been read."""
        self._admit(size)
        self._sizes.append(size)
        unwanted = Event()
        abandoned.set(unwanted)
        result = asyncio.wrap_future(self._threads.submit(copy_context().run, work))
        hang_up: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([result, hang_up], return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise ClientDisconnect
            return result.result()
        finally:
            unwanted.set()
            result.cancel()
            hang_up.cancel()
            self._sizes.remove(size)

    def limit_text(self, size: int) -> None:
        if size > self.max_characters:
            cause = f"the text has {size:,} characters, and the limit is {self.max_characters:,}"
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)

    def _admit(self, size: int) -> None:
        self.limit_text(size)
        no_room = size > _SHORT_TEXT and sum(self._sizes) + size > _BACKLOG * self.max_characters
        if no_room or len(self._sizes) >= MAX_REQUESTS:
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "the server is busy; try again shortly")
