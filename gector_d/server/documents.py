"""The part of the JSON API that deals with files and their syntaxes."""

import asyncio
from functools import partial
from io import BytesIO, StringIO
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Base64Bytes

from gector_d.edits import edit
from gector_d.errors import InputError, validating
from gector_d.files import decode_lines
from gector_d.formats.file_types import listed_syntax, syntax_of
from gector_d.formats.syntaxes import SYNTAXES, WORD, named
from gector_d.formats.word.reader import Word
from gector_d.server.api import PROBLEMS, Edit, Schema, described
from gector_d.server.service import Service

MOST_WORD_BYTES = 100_000_000
_WORD_LIMIT = f"a Word document of {MOST_WORD_BYTES:,} bytes"
_WORD_DOCUMENTS_AT_ONCE = 2  # each is held in memory, with its pictures
_DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


class Syntax(Schema):
    name: str
    """The value for `syntax`."""
    title: str
    endings: list[str]
    """The extensions or whole names of its files."""
    has_fields: bool
    """Whether it is a table, of which only the named `fields` are corrected."""


class Opened(Schema):
    text: str
    """As it was saved, with its line ends and any byte-order mark. Of a Word document, its paragraphs."""
    syntax: str
    edits: list[Edit] | None = None
    """Only for a Word document, whose text cannot be sent to `/api/correct`."""


class Sample(Schema, extra="forbid", strict=True):
    text: str
    """A table, or its first lines."""
    syntax: str


class Tracking(Schema, extra="forbid", strict=True):
    document: Base64Bytes
    """The Word document as it was opened, in Base64."""
    edits: list[tuple[int, int, str]]
    """The `start`, `end` and `replacement` of each edit from `/api/open` that is to be made."""
    learner: bool = False
    """As it was for `/api/open`."""


def routes(service: Service) -> APIRouter:
    router = APIRouter(prefix="/api")
    room = asyncio.Semaphore(_WORD_DOCUMENTS_AT_ONCE)

    async def check_word(request: Request, content: bytes, learner: bool) -> tuple[Word, list[edit.Edit]]:
        document = await service.run(request, 0, partial(Word, content))
        work = partial(service.edits, document, WORD, learner=learner)
        return document, await service.run(request, len(document.source), work)

    @router.get("/syntaxes", response_description="One for each syntax.")
    async def syntaxes() -> list[Syntax]:
        """The formats in which a text can be read."""
        return [
            Syntax(name=each.name, title=each.title, endings=[*each.endings], has_fields=bool(each.table))
            for each in SYNTAXES.values()
            if each is not WORD
        ]

    @router.post(
        "/open",
        response_description="What to send to `/api/correct`.",
        response_model_exclude_none=True,
        responses=PROBLEMS,
        openapi_extra=described("application/octet-stream", None, "# A title"),
    )
    async def open_file(
        request: Request,
        name: Annotated[str, Query(description="The file's name.", examples=["notes.md"])] = "",
        learner: Annotated[
            bool, Query(description="As in `/api/correct`, for Word.", examples=[False])
        ] = False,
    ) -> Opened:
        """Read the file in the body as the command would. Code and data that no reader parses are refused."""
        if listed_syntax(Path(name)) is WORD:
            async with room:
                content = await service.read_bytes(request, MOST_WORD_BYTES, _WORD_LIMIT)
                document, edits = await check_word(request, content, learner)
            return Opened(text=document.source, syntax=WORD.name, edits=[*map(Edit.model_validate, edits)])
        content = await service.read_bytes(request)
        syntax = syntax_of(Path(name), content)
        if syntax is None:
            raise InputError(f"{name}: is code or data that cannot be read as prose")
        text = "".join(decode_lines(BytesIO(content), name))
        service.limit_text(len(text))
        return Opened(text=text, syntax=syntax.name)

    @router.post(
        "/fields",
        response_description="The names, in the table's order.",
        responses=PROBLEMS,
        openapi_extra=described("application/json", Sample, {"text": "id,note\n1,Hello", "syntax": "csv"}),
    )
    async def fields(request: Request) -> list[str]:
        """The columns or keys that a table seems to have, for a person to choose its `fields` from."""
        body = await service.read(request)
        with validating("the request's body"):
            sample = Sample.model_validate_json(body)
        if not (syntax := named(sample.syntax)).table:
            raise InputError(f"syntax: {syntax.title} has no fields")
        table, lines = syntax.open_table("text", ()), StringIO(sample.text, newline="")
        return await service.run(request, len(sample.text), lambda: table.names(lines))

    @router.post(
        "/track",
        response_class=Response,
        response_description="The new Word document.",
        responses=PROBLEMS,
        openapi_extra=described("application/json", Tracking),
    )
    async def track(request: Request) -> Response:
        """Make some of a Word document's edits, as tracked changes."""
        async with room:
            body = await service.read_bytes(
                request, MOST_WORD_BYTES * 4 // 3 + service.max_bytes, _WORD_LIMIT
            )
            with validating("the request's body"):
                tracking = await service.run(request, 0, lambda: Tracking.model_validate_json(body))
            # Only our own edits are known to fit the document, so they are found again, mostly from memory.
            document, found = await check_word(request, tracking.document, tracking.learner)
            wanted = set(tracking.edits)
            edits = [each for each in found if (each.start, each.end, each.replacement) in wanted]
            if len(edits) < len(wanted):
                raise InputError("edits: one of them is not suggested for this document; open it again")
            return Response(await service.run(request, 0, partial(document.tracked, edits)), media_type=_DOCX)

    return router
