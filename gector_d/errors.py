"""The one exception that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something the user supplied cannot be used. The message is one line that names the cause."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import inside the block into advice to install `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"this needs the [{extra}] extra ({error.name} is not installed): "
            f"run pip install '.[{extra}]' in a gector-d checkout"
        ) from error


@contextmanager
def validating(name: object) -> Iterator[None]:
    """Report pydantic's complaints about the file `name` in one line."""
    from pydantic import ValidationError

    try:
        yield
    except ValidationError as error:
        # A misspelt key also shows as a missing one, so unknown keys are reported first.
        problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        key = ".".join(map(str, problem["loc"]))
        cause = "unknown key" if problem["type"] == "extra_forbidden" else problem["msg"]
        raise InputError(
            ": ".join(filter(None, [str(name), key, cause.removeprefix("Value error, ")]))
        ) from error
