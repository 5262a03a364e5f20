"""Turning failures into responses that name their cause, without logging anyone's text."""

import asyncio
import logging
import traceback
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus

from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gector_d.errors import InputError

_LINGER_SECONDS = 5

log = logging.getLogger(__name__)


class Refusal(Exception):
    """A request is turned down. An `InputError` is one with status 400."""

    def __init__(self, status: HTTPStatus, cause: str) -> None:
        super().__init__(cause)
        self.status = status

    def response(self, path: str) -> Response:
        headers = {"Retry-After": "1"} if self.status == HTTPStatus.SERVICE_UNAVAILABLE else None
        if path.startswith("/v2/"):  # LanguageTool's clients take any JSON for a result
            return PlainTextResponse(f"Error: {self}\n", self.status, headers)
        return JSONResponse({"detail": str(self)}, self.status, headers)


@dataclass
class Refusing:
    """Middleware that lets no exception reach the web server, which would log its message."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        unread = True

        async def watch() -> Message:
            nonlocal unread
            message = await receive()
            unread = message.get("more_body", False)
            return message

        try:
            return await self.app(scope, watch, send)
        except ClientDisconnect:
            return None
        except (Exception, asyncio.CancelledError) as error:
            failure = error
        # Outside the handler, or a log that cannot be written would print the exception after all.
        response = _refusal(failure).response(scope["path"])
        await send(
            {"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers}
        )
        await send({"type": "http.response.body", "body": response.body, "more_body": True})
        # To hang up on a client that is still sending would reset its connection before it read the answer.
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER_SECONDS):
                while unread:
                    await watch()
        return await send({"type": "http.response.body"})


def _refusal(error: BaseException) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, InputError):
        return Refusal(HTTPStatus.BAD_REQUEST, str(error))
    if isinstance(error, asyncio.CancelledError):
        return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "the server is stopping")
    # The frames show only our source. The message may quote the text.
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("A request failed with %s:\n%s", type(error).__name__, frames.rstrip())
    return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "the server failed; its log says where")
