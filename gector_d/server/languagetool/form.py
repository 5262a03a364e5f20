"""The fields of a check. The docstrings here become their OpenAPI description."""

from typing import Annotated, Literal
from urllib.parse import parse_qsl

from pydantic import BeforeValidator, WithJsonSchema
from pydantic.alias_generators import to_camel
from starlette.requests import Request

from gector_d.edits.kinds import Kind
from gector_d.errors import InputError, validating
from gector_d.server.api import Schema
from gector_d.server.languagetool.rules import RULES, Rule

_MAX_FIELDS = 200
_NOT_FORMS = ("application/json", "multipart/")

Names = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda names: tuple(filter(None, map(str.strip, names.split(","))))),
    WithJsonSchema({"type": "string"}),
]


class Form(Schema, alias_generator=to_camel):
    language: str
    """A code from `/v2/languages`, or `auto` for the model's language."""
    text: str | None = None
    """The text to check. Either this or `data` is needed."""
    data: str | None = None
    """JSON such as `{"annotation": [{"text": "Hi"}, {"markup": "<br>", "interpretAs": "\\n"}]}`."""
    preferred_variants: Names = ()
    """With `auto`, the code to answer under. Commas separate the items of this and the next four."""
    disabled_rules: Names = ()
    """Such as `GECTOR_D_PUNCTUATION`. Unknown ones are ignored."""
    disabled_categories: Names = ()
    """Of `GRAMMAR`, `PUNCTUATION`, `TYPOS` and `CASING`."""
    enabled_rules: Names = ()
    """These run even if they or their category are disabled."""
    enabled_categories: Names = ()
    """These run even if they are disabled."""
    enabled_only: bool = False
    """Run only the enabled rules and categories."""
    level: str = "default"
    """`picky` suggests style, such as optional commas, as readily as errors."""
    mode: Literal["all", "allButTextLevelOnly", "textLevelOnly", "batch"] = "all"
    """`textLevelOnly` finds nothing, since no rule looks beyond a sentence."""

    def kinds(self) -> set[Kind]:
        """The kinds of edit that the client wants."""
        if self.enabled_only and not (self.enabled_rules or self.enabled_categories):
            raise InputError("enabledOnly needs enabledRules or enabledCategories")
        # The browser add-on asks in two modes and shows both answers.
        return {kind for kind, rule in RULES.items() if self.mode != "textLevelOnly" and self._runs(rule)}

    def _runs(self, rule: Rule) -> bool:
        if rule.id in self.enabled_rules:
            return True
        if rule.id in self.disabled_rules:
            return False
        category = rule.category.id
        return category in self.enabled_categories or not (
            self.enabled_only or category in self.disabled_categories
        )


def read_form(request: Request, body: str) -> Form:
    """The fields of a request's query and body. Starlette would mend bad UTF-8, which shifts offsets."""
    try:
        encoded = request.scope["query_string"].decode() + "&" + body
        fields = dict(parse_qsl(encoded, keep_blank_values=True, errors="strict", max_num_fields=_MAX_FIELDS))
    except UnicodeDecodeError as error:
        raise InputError("the request is not UTF-8") from error
    except ValueError as error:
        raise InputError(
            f"the request has over {_MAX_FIELDS} fields; is each & in the text encoded?"
        ) from error
    if "language" not in fields and request.headers.get("content-type", "").startswith(_NOT_FORMS):
        raise InputError("the body must be application/x-www-form-urlencoded; /api/correct takes JSON")
    with validating(""):
        return Form.model_validate({name: value for name, value in fields.items() if value or name == "text"})
