"""Showing users' text and its edits on a terminal."""

import re
from collections.abc import Callable, Iterable
from itertools import zip_longest
from os.path import commonprefix

from gector_d.edits.edit import Edit
from gector_d.files import LINE_END

RED, GREEN, CYAN, BOLD, RESET = (f"\x1b[{code}m" for code in (31, 32, 36, 1, 0))
_STRUCK, _UNDERLINED = "\x1b[9m", "\x1b[4m"

_CONTROL = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\udc80-\udcff"
_COMMANDS = re.compile(f"[{_CONTROL}]")
_COMMANDS_AND_BREAKS = re.compile(f"[{_CONTROL}\r\n\u2028-\u202e\u2066-\u2069]")
_AFTER_MARGIN = re.compile(r"\w.*")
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


def change(edit: Edit, colour: bool = True, line_end: str = "\n") -> str:
    """The old words and the new, in red and green or else as `[-old-]{+new+}`, for each line in turn."""
    forms = (f"{RED}{_STRUCK}%s{RESET}", f"{GREEN}{_UNDERLINED}%s{RESET}") if colour else ("[-%s-]", "{+%s+}")
    lines: list[str] = []
    for sides in zip_longest(*map(LINE_END.split, (edit.original, edit.replacement)), fillvalue=""):
        same = commonprefix(sides) if lines or sides[0] == sides[1] else ""  # noqa: RUF071
        kept = same if sides[0] == sides[1] else _AFTER_MARGIN.sub("", same)
        rests = (words.removeprefix(kept) for words in sides)
        marked = (form % one_line(words) for form, words in zip(forms, rests, strict=True) if words)
        lines.append(one_line(kept) + "".join(marked))
    return line_end.join(lines)


def _spelt(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"
