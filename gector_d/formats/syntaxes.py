"""The table of syntaxes. A new one is a `Reader` and a row here."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from gector_d.errors import InputError

if TYPE_CHECKING:
    from gector_d.formats.ignores import IgnoreComments
    from gector_d.formats.prose import Prose


@dataclass(frozen=True)
class Syntax:
    name: str
    """What users call it, as in `--syntax markdown`."""
    title: str
    endings: tuple[str, ...]
    """The extensions or whole names of its files, in lower case."""
    reader: str | None = None
    """Where its `Reader` is in this package. Parsers are slow to import, so that waits for the first use."""
    on_request: bool = False
    """Whether a folder gives its files only if they are asked for."""

    def read(self, source: str, comments: "IgnoreComments") -> "Prose":
        """The prose of `source`. Raises `ParseError` if it cannot be parsed."""
        from gector_d.formats.document import Document
        from gector_d.formats.passages import unwrap

        if self is TEXT:
            return unwrap(source)
        if self.reader is None:
            raise InputError(f"syntax: {self.title} is corrected only as a file, by the command")
        return Document(resolve_name(f"{__package__}.{self.reader}")(source), comments)


TEXT = Syntax("text", "Plain text", (".txt", ".text"))
MARKDOWN = Syntax("markdown", "Markdown", (".md", ".markdown", ".mdown", ".mkd"), "markdown.reader:Markdown")
SYNTAXES = {
    syntax.name: syntax
    for syntax in (
        TEXT,
        MARKDOWN,
    )
}


def named(name: str | None, *, markdown: bool = False) -> Syntax:
    """The syntax called `name`, or plain text. `markdown` is the short way to name Markdown."""
    if markdown and name not in (None, MARKDOWN.name):
        raise InputError(f"syntax: {name} cannot be used with markdown")
    if name is None:
        return MARKDOWN if markdown else TEXT
    if name not in SYNTAXES:
        raise InputError(f"syntax: {name} is unknown; use {', '.join(SYNTAXES)}")
    return SYNTAXES[name]
