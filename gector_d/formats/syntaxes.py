"""The table of syntaxes. A new one is a `Reader` and a row here."""

from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from gector_d.errors import InputError

if TYPE_CHECKING:
    from gector_d.formats.ignores import IgnoreComments
    from gector_d.formats.prose import Prose
    from gector_d.formats.reader import Reader
    from gector_d.formats.rows.table import Table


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
    table: str | None = None
    """If it is a file of records, where its `Table` is."""
    comment: str | None = None
    """How an ignore comment is written on a line of its own, with `{}` for its text."""
    language_ids: tuple[str, ...] = ()
    """What editors call it, besides `name`."""

    def read(self, source: str | Reader, comments: IgnoreComments) -> Prose:
        """The prose of `source`. Raises `ParseError` if it cannot be parsed."""
        from gector_d.formats.document import Document
        from gector_d.formats.passages import unwrap

        if not isinstance(source, str):
            return Document(source, comments)
        return unwrap(source) if self is TEXT else Document(self.open(source), comments)

    def open(self, source: str) -> Reader:
        if self.reader is None:
            raise InputError(f"syntax: {self.title} is corrected only as a file, by the command")
        return cast("Reader", resolve_name(f"{__package__}.{self.reader}")(source))

    def open_table(self, name: str, fields: Sequence[str]) -> Table:
        """A reader of `fields` for the file that errors call `name`."""
        return cast("Table", resolve_name(f"{__package__}.{self.table}")(name, fields))


WORD = Syntax("word", "Word", (".docx",))
TEXT = Syntax("text", "Plain text", (".txt", ".text"), language_ids=("plaintext",))
MARKDOWN = Syntax(
    "markdown",
    "Markdown",
    (".md", ".markdown", ".mdown", ".mkd"),
    "markdown.reader:Markdown",
    comment="<!-- {} -->",
)
SYNTAXES = {
    syntax.name: syntax
    for syntax in (
        TEXT,
        MARKDOWN,
        WORD,
        Syntax("csv", "CSV", (".csv",), table="rows.delimited:Csv"),
        Syntax("tsv", "TSV", (".tsv", ".tab"), table="rows.delimited:Tsv"),
        Syntax("jsonl", "JSON Lines", (".jsonl", ".ndjson"), table="rows.json_lines:JsonLines"),
        Syntax(
            "mdx",
            "MDX",
            (".mdx",),
            "markdown.mdx:Mdx",
            comment="{/* {} */}",
            language_ids=("markdown.mdx",),
        ),
        Syntax(
            "quarto",
            "Quarto and R Markdown",
            (".qmd", ".rmd", ".rmarkdown"),
            "markdown.quarto:Quarto",
            comment="<!-- {} -->",
            language_ids=("rmd", "rmarkdown"),
        ),
        Syntax(
            "rst",
            "reStructuredText",
            (".rst", ".rest"),
            "rst.reader:Rst",
            comment=".. {}\n",
            language_ids=("restructuredtext",),
        ),
        Syntax(
            "latex",
            "LaTeX",
            (".tex", ".ltx", ".latex"),
            "latex.reader:Latex",
            comment="% {}",
            language_ids=("tex", "plaintex"),
        ),
        Syntax(
            "html",
            "HTML",
            (".html", ".htm", ".xhtml"),
            "html:Html",
            comment="<!-- {} -->",
            language_ids=("xhtml", "htmldjango"),
        ),
        Syntax("notebook", "Jupyter notebook", (".ipynb",), "notebook:Notebook"),
        Syntax(
            "python",
            "Python",
            (".py", ".pyi", ".pyw"),
            "notes.python:Python",
            on_request=True,
            comment="# {}",
        ),
        Syntax(
            "commit",
            "Commit message",
            ("commit_editmsg", "merge_msg", "tag_editmsg", "squash_msg"),
            "notes.commit:CommitMessage",
            comment="# {}",
            language_ids=("git-commit", "gitcommit"),
        ),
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
