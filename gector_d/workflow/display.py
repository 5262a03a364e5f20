"""Showing users' text and its edits on a terminal."""

import re
from collections.abc import Callable, Iterable

from gector_d.edits.edit import Edit

RED, GREEN, CYAN, BOLD, RESET = (f"\x1b[{code}m" for code in (31, 32, 36, 1, 0))
_STRUCK, _UNDERLINED = "\x1b[9m", "\x1b[4m"

_CONTROL = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\udc80-\udcff"
_COMMANDS = re.compile(f"[{_CONTROL}]")
_COMMANDS_AND_BREAKS = re.compile(f"[{_CONTROL}\r\n\u2028-\u202e\u2066-\u2069]")
_BARE_RETURN = re.compile("\r(?!\n)")


def harmless(text: str) -> str:
    """`text` with what a terminal would take as a command spelt out, as `\\u001b`."""
    return _COMMANDS.sub(_spelt, _BARE_RETURN.sub("\n", text))


def one_line(text: str) -> str:
    """Like `harmless`, but nothing can break the line or turn it round either."""
    return _COMMANDS_AND_BREAKS.sub(_spelt, text)


def highlight(text: str, edits: Iterable[Edit], show: Callable[[Edit], str]) -> str:
    """`text`, made harmless, with `show(edit)` in the place of each edit."""
    parts: list[str] = []
    start = 0
    for edit in edits:
        parts += harmless(text[start : edit.start]), show(edit)
        start = edit.end
    return "".join([*parts, harmless(text[start:])])


def change(edit: Edit, colour: bool = True) -> str:
    """The old words and the new, in red and green or else as `[-old-]{+new+}`."""
    forms = (f"{RED}{_STRUCK}%s{RESET}", f"{GREEN}{_UNDERLINED}%s{RESET}") if colour else ("[-%s-]", "{+%s+}")
    sides = zip(forms, (edit.original, edit.replacement), strict=True)
    return "".join(form % one_line(words) for form, words in sides if words)


def _spelt(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"
