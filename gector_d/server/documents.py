"""The part of the JSON API that deals with files and their syntaxes."""

from io import BytesIO
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request

from gector_d.errors import InputError
from gector_d.files import decode_lines
from gector_d.formats.file_types import syntax_of
from gector_d.formats.syntaxes import SYNTAXES, TEXT
from gector_d.server.api import PROBLEMS, Schema, described
from gector_d.server.service import Service


class Syntax(Schema):
    name: str
    """The value for `syntax`."""
    title: str
    endings: list[str]
    """The extensions or whole names of its files."""


class Opened(Schema):
    text: str
    """As it was saved, with its line ends and any byte-order mark."""
    syntax: str


def routes(service: Service) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/syntaxes", response_description="One for each syntax.")
    async def syntaxes() -> list[Syntax]:
        """The formats in which a text can be read."""
        return [Syntax.model_validate(each) for each in SYNTAXES.values() if each.reader or each is TEXT]

    @router.post(
        "/open",
        response_description="What to send to `/api/correct`.",
        responses=PROBLEMS,
        openapi_extra=described("application/octet-stream", None, "# A title"),
    )
    async def open_file(
        request: Request,
        name: Annotated[str, Query(description="The file's name.", examples=["notes.md"])] = "",
    ) -> Opened:
        """Read the file in the body as the command would. Code and data that no reader parses are refused."""
        content = await service.read_bytes(request)
        syntax = syntax_of(Path(name), content)
        if syntax is None:
            raise InputError(f"{name}: is code or data that cannot be read as prose")
        text = "".join(decode_lines(BytesIO(content), name))
        service.limit_text(len(text))
        return Opened(text=text, syntax=syntax.name)

    return router
