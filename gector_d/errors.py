"""The one exception that bad input raises, and the failures that are turned into it."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_DISK_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_RUST_ERRNO = re.compile(r"\(os error (\d+)\)")  # safetensors and tokenizers give it only in their message


class InputError(ValueError):
    """Something the user supplied cannot be used. The message is one line that names the cause."""


class WriteError(InputError):
    """A file could not be written, and is as it was."""


def first_line(error: Exception) -> str:
    """What another library's exception says, as part of a one-line message."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__)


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


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Report a failure in the block as one to write `path`."""
    try:
        yield
    except OSError as error:
        raise WriteError(f"{path}: cannot be written: {error.strerror}") from error


@contextmanager
def blaming_disk(name: object, scratch: Path | None = None) -> Iterator[None]:
    """Like `blaming`, for a block that does other work too: only a full or failing disk is reported."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        code = _errno(error)
        if code is None and scratch:  # torch and numpy do not say why a write failed, so try another
            code = _errno_of_writing(scratch)
        if code is None or code not in _DISK_FAILURES:
            raise
        cause = OSError(code, os.strerror(code))
        raise WriteError(f"{name}: cannot be written: {cause.strerror}") from cause


def _errno(error: Exception) -> int | None:
    rust = _RUST_ERRNO.search(str(error))
    return int(rust[1]) if rust else error.errno if isinstance(error, OSError) else None


def _errno_of_writing(path: Path) -> int | None:
    try:
        with path.open("ab") as file:
            file.write(os.urandom(1 << 20))
    except OSError as error:
        return error.errno
    return None
