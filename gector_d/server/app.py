"""The web application, and running it."""

import socket
from collections.abc import Collection
from importlib.resources import files

import uvicorn
from fastapi import FastAPI, Response
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware

from gector_d.errors import InputError
from gector_d.server import api, documents, languagetool
from gector_d.server.access import Access
from gector_d.server.connections import HalfClosable
from gector_d.server.refusals import Refusing
from gector_d.server.service import MAX_REQUESTS, Service

_PAGES = {"index.html": "/", "docs.html": "/docs"}
# Windows' registry may hold other types, with which a browser would not run the scripts.
_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
]
_STOPPING_SECONDS = 2


def listen(host: str, port: int) -> socket.socket:
    """Claim a port. Port 0 is any free one."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise InputError(f"cannot listen on {host}, port {port}: {cause}; see --host and --port") from error
    # asyncio does this only for its own sockets. Without it, a response can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def web_server(
    service: Service, hosts: Collection[str] = (), origins: Collection[str] = ()
) -> uvicorn.Server:
    """A server whose `run` takes a list of listening sockets. `hosts` and `origins` are as for `Access`."""
    config = uvicorn.Config(
        _make_app(service, hosts, origins),
        http=HalfClosable,
        ws="none",
        lifespan="off",
        access_log=False,  # a query can hold the user's text
        log_level="error",
        headers=_HEADERS,
        h11_max_incomplete_event_size=service.max_bytes,
        limit_concurrency=4 * MAX_REQUESTS,
        timeout_graceful_shutdown=_STOPPING_SECONDS,
    )
    return uvicorn.Server(config)


def _make_app(service: Service, hosts: Collection[str], origins: Collection[str]) -> FastAPI:
    app = FastAPI(
        title="gector-d",
        version=api.VERSION,
        docs=None,
        # Newer releases of FastAPI would otherwise hand queries and errors to any OpenTelemetry set-up.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        middleware=[
            Middleware(
                Access,
                hosts={host.lower() for host in hosts},
                origins={origin.lower().rstrip("/") for origin in origins},
            ),
            # It sees only the origins that `Access` has admitted.
            Middleware(CORSMiddleware, allow_origin_regex=".*", allow_methods=["*"], allow_headers=["*"]),
            Middleware(Refusing),
        ],
    )
    for part in (api, documents, languagetool):
        app.include_router(part.routes(service))
    for file in (files("gector_d.server") / "static").iterdir():
        if media_type := _MEDIA_TYPES.get(file.name.rpartition(".")[2]):
            _add_file(app, _PAGES.get(file.name, f"/static/{file.name}"), file.read_bytes(), media_type)
    return app


def _add_file(app: FastAPI, path: str, content: bytes, media_type: str) -> None:
    @app.api_route(path, methods=["GET", "HEAD"], include_in_schema=False)
    async def send() -> Response:
        return Response(content, media_type=media_type)
