"""Loading Hugging Face models."""

from collections.abc import Iterator
from contextlib import contextmanager

import transformers

from gector_d.errors import InputError


@contextmanager
def loading(name: object, kind: str = "model") -> Iterator[None]:
    """Silence the reports of transformers, and give a failure one line."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"{name}: cannot load this {kind}: {str(error).strip().splitlines()[0]}") from error
