"""Answering a client that shuts its side of the connection once it has asked, as Emacs's langtool.el does."""

import asyncio
from typing import Any, cast

from uvicorn.protocols.http.h11_impl import H11Protocol

_OPENING = b"HTTP/1.1 "
_FIRST_WAIT_SECONDS = 0.01


class HalfClosable(H11Protocol):
    """uvicorn's protocol, which by itself takes the end of a client's data for a hang-up."""

    def eof_received(self) -> bool:  # type: ignore[override]
        """Whether to keep the connection for the answer to a whole request."""
        cycle = self.cycle
        if cycle is None or cycle.more_body or cycle.response_complete:
            return False
        cycle.keep_alive = False
        if not cycle.response_started:
            cycle.transport = cast(asyncio.Transport, _Probing(self.transport))
        return True


class _Probing:
    """A transport that sends the bytes with which every response opens ahead of time, one by one.

    TCP tells a client that has left from one that still listens only when a write to it fails. That closes
    the connection, and so drops the request's work.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._sent = 0
        self._timer = asyncio.get_running_loop().call_later(_FIRST_WAIT_SECONDS, self._probe)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        self._timer.cancel()
        self._transport.write(data[self._sent :])
        self._sent = 0

    def _probe(self) -> None:
        if self._sent < len(_OPENING) and not self._transport.is_closing():
            self._transport.write(_OPENING[self._sent : self._sent + 1])
            self._sent += 1
            wait = _FIRST_WAIT_SECONDS * 2**self._sent
            self._timer = asyncio.get_running_loop().call_later(wait, self._probe)
