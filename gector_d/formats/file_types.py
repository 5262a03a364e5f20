"""Telling a file's syntax by its name or its shebang, and telling prose from code and data."""

import re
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


def listed_syntax(path: Path) -> Syntax | None:
    """The syntax that the table gives for a file's name, if any."""
    name = Path(path.name.lower())
    syntax = _BY_ENDING.get(name.suffix or name.name)
    return None if syntax is TEXT and any(map(path.match, _CODE_NAMED_AS_TEXT)) else syntax


def syntax_of(path: Path) -> Syntax | None:
    """A file's syntax, or None for code, data or markup that no reader parses. The rest is plain text."""
    plain = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    if syntax := listed_syntax(plain):
        return syntax
    return None if plain.suffix.lower() in TEXT.endings or _is_code(plain.name) or _is_script(path) else TEXT


def _is_code(name: str) -> bool:
    """Whether the tables of `identify` or Pygments know `name`."""
    from identify.identify import tags_from_filename

    if tags := tags_from_filename(name):
        return "plain-text" not in tags
    return bool(_highlighted().match(name))


@cache
def _highlighted() -> re.Pattern[str]:
    from pygments.lexers import get_all_lexers

    return re.compile(
        "|".join(translate(each) for lexer in get_all_lexers(plugins=False) for each in lexer[2])
    )


def _is_script(path: Path) -> bool:
    with suppress(OSError):  # reading it will say why not
        if path.is_file():
            with path.open("rb") as file:
                return file.read(2) == b"#!"
    return False
