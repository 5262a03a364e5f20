"""A project's `[tool.gector-d]` table. docs/guides/files.md describes each key."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from gector_d.edits.edit import Edit
from gector_d.edits.kinds import Kind
from gector_d.errors import InputError, validating
from gector_d.files import read_lines

_PYPROJECT = "pyproject.toml"
_TOOL = "gector-d"


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, alias_generator=lambda name: name.replace("_", "-")
    )

    words: tuple[str, ...] = ()
    """Words and phrases never to change. Once read from a file, they include those of `words_file`."""
    words_file: Path | None = None
    ignore_comments: tuple[Annotated[str, Field(min_length=1)], ...] = ()
    """A line that holds one of these is left as it is."""
    markdown_comments: dict[Literal["off", "on", "next"], str] = {}
    """Other text for the comments that switch correction off and on in Markdown."""
    disable: tuple[Kind, ...] = ()
    min_confidence: float = Field(default=0, ge=0, le=1)
    include: tuple[str, ...] = ()
    """Patterns for more files to read in a folder."""
    exclude: tuple[str, ...] = ()

    def corrector_arguments(self) -> dict[str, Any]:
        """The settings that `Corrector` applies itself. `allows` and `spares` then sift its edits."""
        return {"words": self.words, "ignore_comments": self.markdown_comments}

    def allows(self, edit: Edit) -> bool:
        """Whether `edit` is sure enough, and of a kind that is not disabled."""
        return edit.confidence >= self.min_confidence and not (self.disable and edit.kind in self.disable)

    def spares(self, line: str) -> bool:
        return any(comment in line for comment in self.ignore_comments)

    def plus(self, **changes: object) -> Self:
        """These settings with `changes`: a tuple is added to the present one, and None changes nothing."""
        update = {
            name: getattr(self, name) + value if isinstance(value, tuple) else value
            for name, value in changes.items()
            if value is not None
        }
        return self.model_copy(update=update)


def find_settings(folder: Path = Path()) -> Settings:
    """The settings that hold in `folder`."""
    path = find_pyproject(folder)
    return read_settings(path) if path else Settings()


def find_pyproject(folder: Path) -> Path | None:
    """The nearest `pyproject.toml`, in `folder` or above it, that has our table."""
    folder = folder.resolve()
    for path in (each / _PYPROJECT for each in (folder, *folder.parents)):
        # A file that never names us is not parsed, so another project's mistakes do not stop us.
        if path.is_file() and _TOOL.encode() in path.read_bytes() and _table(path) is not None:
            return path
    return None


def read_settings(path: Path) -> Settings:
    """Read the `[tool.gector-d]` table of a TOML file."""
    table = _table(path)
    if table is None:
        raise InputError(f"{path}: has no [tool.{_TOOL}] table")
    with validating(f"{path}: [tool.{_TOOL}]"):
        settings = Settings.model_validate(table)
    if settings.words_file:
        return settings.plus(words=tuple(read_lines(path.parent / settings.words_file)))
    return settings


def _table(path: Path) -> object:
    try:
        tools = tomllib.loads("\n".join(read_lines(path))).get("tool")
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not TOML: {error}") from error
    return tools.get(_TOOL) if isinstance(tools, dict) else None
