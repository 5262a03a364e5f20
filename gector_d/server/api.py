"""Our own JSON API. The docstrings here become its OpenAPI description."""

from importlib.metadata import version
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict

from gector_d.edits.edit import apply_edits
from gector_d.edits.kinds import Kind
from gector_d.errors import validating
from gector_d.formats.syntaxes import named
from gector_d.server.service import Service

VERSION = version("gector-d")
REFUSALS = {
    400: "The request is malformed.",
    403: "The request has a host name or an origin that is not allowed.",
    413: "The text is too long.",
    503: "The server is busy.",
}


class Schema(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, from_attributes=True)


class Question(Schema, extra="forbid", strict=True):
    text: str
    """The text to correct."""
    syntax: str | None = None
    """The text's format, from `/api/syntaxes`. Only its prose is edited. The default is plain text."""
    markdown: bool = False
    """Short for the syntax `markdown`."""
    fields: list[str] = []
    """For a table, the columns or keys to correct."""
    learner: bool = False
    """Suggest style, such as optional commas, as readily as errors, whatever the server's settings."""


class Edit(Schema):
    """Each edit can be accepted or rejected on its own."""

    start: int
    """In code points from the start of the text, as Python counts. JavaScript counts an emoji as two."""
    end: int
    """Equal to `start` for an insertion."""
    original: str
    """The text from `start` to `end`."""
    replacement: str
    tag: str
    """The model's tags, with spaces between."""
    confidence: float
    """The probability of the least likely tag."""
    kind: Kind
    explanation: str
    """A short sentence for the writer."""


class Correction(Schema):
    text: str
    """The text with every edit made."""
    edits: list[Edit]
    """In order, and not overlapping."""


class Problem(Schema):
    detail: str
    """The cause, in one line."""


class Health(Schema):
    status: Literal["ok"]
    version: str
    language: str
    """The model's language, such as `en`."""


PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": cause} for status, cause in REFUSALS.items()
}


def described(media_type: str, body: type[BaseModel] | None, example: object = None) -> dict[str, Any]:
    """The description of a body that the endpoint reads itself, within the limits and as strict UTF-8."""
    content = {"schema": body.model_json_schema() if body else {}} | ({"example": example} if example else {})
    return {"requestBody": {"required": True, "content": {media_type: content}}}


def routes(service: Service) -> APIRouter:
    router = APIRouter()

    @router.post(
        "/api/correct",
        response_model=Correction,
        response_description="The corrected text and its edits.",
        responses=PROBLEMS,
        openapi_extra=described(
            "application/json", Question, {"text": "She go to *school*.", "syntax": "markdown"}
        ),
    )
    async def correct(request: Request) -> Response:
        """Correct a text, leaving all but the edited words as they are."""
        body = await service.read(request)
        with validating("the request's body"):
            question = Question.model_validate_json(body)

        def answer() -> str:
            syntax = named(question.syntax, markdown=question.markdown)
            edits = service.edits(question.text, syntax, question.fields, learner=question.learner)
            text = apply_edits(question.text, edits)
            return Correction(text=text, edits=list(map(Edit.model_validate, edits))).model_dump_json()

        return Response(await service.run(request, len(question.text), answer), media_type="application/json")

    @router.get("/health", response_description="The model is loaded.")
    async def health() -> Health:
        """Answers at once, however busy the model is."""
        return Health(status="ok", version=VERSION, language=service.corrector.language)

    return router
