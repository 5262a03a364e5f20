"""Telling a file's syntax by its name or its shebang, and telling prose from code and data."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from fnmatch import translate
from functools import cache
from pathlib import Path

from gector_d.formats.syntaxes import SYNTAXES, TEXT, Syntax

_BY_ENDING = {ending: syntax for syntax in SYNTAXES.values() for ending in syntax.endings}
_CODE_NAMED_AS_TEXT = (
    "CMakeLists.txt CMakeCache.txt *requirements*.txt requirements/*.txt *constraints*.txt robots.txt "
    "meson_options.txt conanfile.txt runtime.txt *.egg-info/*.txt *.dist-info/*.txt"
).split()
# The libraries' tables are of code, and lack these.
_OTHER_DOCUMENTS = frozenset(
    ".adoc .asciidoc .creole .dita .doc .dtx .epub .mediawiki .odt .org .pod .rdoc .rnw .rtf .srt .texi "
    ".texinfo .textile .typ .vtt .wiki".split()
)
_OTHER_DATA = frozenset(".bbl .cff .conf .conll .conllu .lock .mmd .plist .pth .tmx".split())
# What is added to the name of a copy or a template.
_OUTER_ENDINGS = frozenset(".bak .dist .example .in .old .orig .sample .template".split())
# In lower case, "copying.md" and "license-keys.md" are pages like any other.
_LICENCE = re.compile(
    r"(?:[\w.-]+[-_.])?(?:(?:UN)?LICEN[CS]ES?|COPYING\d?|COPYRIGHT)(?:[-_.].*)?|(?i:licen[cs]e(?:\.\w+)?)"
)


def listed_syntax(path: Path) -> Syntax | None:
    """The syntax that the table gives for a file's name, if any."""
    name = Path(path.name.lower())
    syntax = _BY_ENDING.get(name.suffix or name.name)
    if syntax is not TEXT:
        return syntax
    if any(map(path.match, _CODE_NAMED_AS_TEXT)):
        return None
    inner = _BY_ENDING.get(Path(name.stem).suffix)  # Sphinx and Notepad add ".txt" to a name
    return inner if inner and inner.reader else TEXT


def syntax_of(path: Path, content: bytes | None = None) -> Syntax | None:
    """A file's syntax, or None for code, data or markup that no reader parses. The rest is plain text.

    Given the file's `content`, or the first six bytes of it, this does not look at the disk.
    """
    plain = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    if plain.suffix.lower() in _OUTER_ENDINGS and not _is_code(plain):
        plain = plain.with_suffix("")
    listed = listed_syntax(plain)
    if listed not in (None, TEXT):
        return listed
    if not listed and (plain.suffix.lower() in TEXT.endings or _is_code(plain)):
        return None
    opening = (_opening(path) if content is None else content).removeprefix(BOM_UTF8)
    if opening.startswith(b".. "):  # reStructuredText was long kept in .txt files
        return SYNTAXES["rst"]
    return None if not listed and opening.startswith((b"#!", b"<?")) else TEXT  # a script, XML or PHP


def is_document(path: Path) -> bool:
    """Whether a file's name says that it is writing of some kind, although the table does not list it."""
    return path.suffix.lower() in _OTHER_DOCUMENTS or path.name.upper() == "README"


def is_licence(path: Path, syntax: Syntax) -> bool:
    """Whether a file is named as licences are, or lies in the folder where the REUSE standard keeps them."""
    is_named = bool(_LICENCE.fullmatch(path.name)) or path.parent.name == "LICENSES"
    return is_named and not (syntax.on_request or syntax.table)


def _is_code(path: Path) -> bool:
    from identify.identify import tags_from_filename

    if path.suffix.lower() in _OTHER_DOCUMENTS | _OTHER_DATA or path.name.startswith("."):
        return True
    return bool(tags_from_filename(path.name) - {"text", "plain-text"} or _highlighted().match(path.name))


@cache
def _highlighted() -> re.Pattern[str]:
    from pygments.lexers import get_all_lexers

    return re.compile(
        "|".join(translate(each) for lexer in get_all_lexers(plugins=False) for each in lexer[2])
    )


def _opening(path: Path) -> bytes:
    with suppress(OSError):  # reading it will say why not
        if path.is_file():
            with path.open("rb") as file:
                return file.read(6)
    return b""
