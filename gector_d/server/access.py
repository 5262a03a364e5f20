"""Keeping other sites' pages away from the server. Any page that the user visits can send requests to it."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from http import HTTPStatus
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from gector_d.server.refusals import Refusal

ANY = "*"

# Browser add-ons and desktop editors. No page on the web can have such an origin.
_INSTALLED = re.compile(r"([a-z-]+-extension|app|capacitor|file|tauri|vscode-file|vscode-webview)://.*")


@dataclass
class Access:
    """Middleware that admits programs, add-ons, the server's own page, and the pages at `origins`.

    `hosts` are the names by which the server may be called, besides `localhost` and any IP address. All are
    in lower case.
    """

    app: ASGIApp
    hosts: Collection[str]
    origins: Collection[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (cause := self._objection(scope)):
            await Refusal(HTTPStatus.FORBIDDEN, cause).response(scope["path"])(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "localhost").lower(), headers.get("origin", "").lower()
        name = re.sub(r":\d*$", "", host)
        # A site can point its own name at this machine, and its page then has the same origin as ours.
        if not (_cannot_be_rebound(name) or name in self.hosts or ANY in self.hosts):
            return f"this server does not answer to the name {name}: see --allow-host"
        if ANY in self.origins:
            return None
        if origin:
            own = origin in (f"http://{host}", f"https://{host}")
            known = own or origin in self.origins or _INSTALLED.fullmatch(origin)
            return None if known else f"pages from {origin} may not use this server: see --allow-origin"
        # An image or a link names no origin, but its address can hold a text to check.
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign and headers.get("sec-fetch-mode") != "cors" and scope["path"] == "/v2/check":
            return "other sites' pages may not use this server: see --allow-origin"
        return None


def _cannot_be_rebound(name: str) -> bool:
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return name.rpartition(".")[2] == "localhost"
    return True
