"""One line of a `.gitignore`, read as git's dir.c and wildmatch.c read it: byte by byte."""

import re
import string
from typing import NamedTuple, Self

_LINE = re.compile(rb"(?!#)(?P<negation>!?+)(?P<path>(?:\\.?+|[^\\])*?) *", re.DOTALL)
_MEMBER = rb"\[:[^]]*:]|(?:\\.|[^\\])(?:-(?:\\.|[^]\\]))?+"
_PART = re.compile(
    rb"(?P<folders>(?<![^/])\*\*+/)|(?P<anything>(?<![^/])\*\*+(?=\\/|\Z))|(?P<star>\*+)|(?P<any>\?)"
    rb"|\[(?P<but>[!^]?+)(?P<members>(?>%b)(?:(?!])(?>%b))*+)]|\\(?P<escaped>.)|(?P<unfinished>[\[\\])|."
    % (_MEMBER, _MEMBER),
    re.DOTALL,
)
_VISIBLE = string.ascii_letters + string.digits + string.punctuation
_CLASSES = {
    b"alnum": string.ascii_letters + string.digits,
    b"alpha": string.ascii_letters,
    b"blank": " \t",
    b"cntrl": "".join(map(chr, [*range(32), 127])),
    b"digit": string.digits,
    b"graph": _VISIBLE,
    b"lower": string.ascii_lowercase,
    b"print": _VISIBLE + " ",
    b"punct": string.punctuation,
    b"space": " \t\n\r",
    b"upper": string.ascii_uppercase,
    b"xdigit": string.hexdigits,
}


class Pattern(NamedTuple):
    regex: re.Pattern[bytes]
    negated: bool
    anchored: bool
    """Whether it is matched against the whole path, and not only the last name in it."""
    only_folders: bool

    @classmethod
    def parse(cls, line: bytes) -> Self | None:
        """None for a comment, a blank line or a malformed pattern, which to git matches nothing."""
        match = _LINE.fullmatch(line)
        if not match or not (path := match["path"].removesuffix(b"/")):
            return None
        try:
            regex = re.compile(_translate(path.removeprefix(b"/")), re.DOTALL)
        except KeyError:
            return None
        return cls(regex, bool(match["negation"]), b"/" in path, path != match["path"])

    def matches(self, path: bytes, folder: bool) -> bool:
        start = 0 if self.anchored else path.rfind(b"/") + 1
        return (folder or not self.only_folders) and bool(self.regex.fullmatch(path, start))


def _translate(path: bytes) -> bytes:
    """A star that another follows takes the first match and is not tried again, which saves much time."""
    regex, star, fixed = b"", False, b""
    for part in _PART.finditer(path):
        if part.lastgroup not in ("folders", "anything", "star"):
            fixed += _one_byte(part)
            continue
        regex += b"(?>[^/]*?%b)" % fixed if star else fixed
        regex += {"folders": b"(?:.*/)?", "anything": b".*", "star": b""}[part.lastgroup]
        star, fixed = part.lastgroup == "star", b""
    return regex + b"[^/]*" * star + fixed


def _one_byte(part: re.Match[bytes]) -> bytes:
    if part["unfinished"]:
        raise KeyError(part[0])
    if not part["members"]:
        return b"[^/]" if part["any"] else re.escape(part["escaped"] or part[0])
    members = b"".join(map(_bytes_of, re.findall(_MEMBER, part["members"], re.DOTALL)))
    return b"(?!/)[%b%b]" % (b"^" if part["but"] else b"", re.escape(members))


def _bytes_of(member: bytes) -> bytes:
    """A range that runs backwards, such as `a-Z`, holds only its first byte."""
    if member.startswith(b"[:"):
        return _CLASSES[member[2:-2]].encode()
    first, last = member.removeprefix(b"\\")[0], member[-1]
    return bytes([first, *range(first, last + 1)])
