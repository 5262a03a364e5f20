"""The prose of an HTML page or template."""

import html
import re
from collections import Counter
from html.parser import HTMLParser
from typing import NamedTuple

from gector_d.files import BOM
from gector_d.formats.prose import Span
from gector_d.formats.reader import Block, Comment, Role
from gector_d.formats.structure import LineReader, with_prose
from gector_d.lang.generic.literals import CODE

FORMATTING = frozenset(
    "a abbr b big cite del dfn em font i ins mark q s small span strong sub sup u wbr".split()
)
"""The elements that a sentence runs through."""
_INLINE = FORMATTING | set("acronym bdi bdo data nobr strike time".split())
_WORDS = frozenset("code kbd samp tt var math svg img input select output ruby".split())
_UNREAD = frozenset("pre script style textarea xmp listing plaintext address iframe object".split())
_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
_TITLES = frozenset("title h1 h2 h3 h4 h5 h6 td th dt caption label legend button summary nav".split())
_LISTS = frozenset("ul ol dl table".split())
# These may leave out their end tags.
_CLOSED_BY = {"li": "li", "dt": "dt dd", "dd": "dt dd", "td": "td th tr", "th": "td th tr", "tr": "tr"}
_CODE_CLASS = re.compile(
    r"(?<![^ ])(?:notranslate|math|katex|highlight|sourceCode|code|mermaid|pre|sig)(?![^ ])"
)

# Templates and front matter are not HTML, and may hold a `<`, so they are masked before the parser sees them:
# with NUL where they stand for a word, and otherwise with U+0001.
_TEMPLATE = re.compile(
    r"""
      (?P<word> \{\{(?:(?!\{\{|\}\}).)*+\}\}+ )
    | \A\ufeff?(?P<rule>---|\+\+\+)[ \t]*[\r\n].*?[\r\n](?P=rule)
    | \{%-?\ *(?P<name>highlight|comment)\b(?:(?!\{%).)*+
    | \{%(?:(?!\{%|%\}).)*+%\} | \{\#(?:(?!\{\#|\#\}).)*+\#\}
    | <%(?:(?!<%|%>).)*+%> | <\?(?:(?!<\?|\?>).)*+\?>
    """,
    re.VERBOSE | re.DOTALL,
)
_IN_TEXT = re.compile(
    r"""
      (?P<entity> &(?:\#\d{1,8}|\#[xX][\da-fA-F]{1,8}|[A-Za-z][A-Za-z\d]*);? ) | (?P<gap>\x01+)
    | \0+ | \$\$[^$]+\$\$ | \\[(\[](?:[^\\]|\\[^()\[\]])*+\\[)\]] | \\begin\{.*
    """,
    re.VERBOSE | re.DOTALL,
)
_STRAY = re.compile(r"[<&{}$\\]\w*")
_WRITTEN_AS_MARKUP = re.compile(r"[{}\\$]")


class _Event(NamedTuple):
    start: int
    kind: str
    name: str = ""
    is_unread: bool = False


class _Open(NamedTuple):
    name: str
    role: Role
    hides: bool
    block: int | None
    """The index of the block that stands for the whole element."""


class Html(LineReader):
    joins_lines = True

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._masked = _TEMPLATE.sub(lambda found: ("\0" if found["word"] else "\1") * len(found[0]), source)
        self._blocks: list[Block] = []
        self._spans: list[Span] = []
        self._open = [_Open("", Role.ITEM, False, None)]
        self._counts: Counter[str] = Counter()

    def blocks(self) -> list[Block]:
        events = self._events()
        for event, end in zip(events, [*(each.start for each in events[1:]), len(self.source)], strict=True):
            if event.kind == "text":
                self._add_text(event.start, end)
            elif event.kind == "start":
                self._start(event, end)
            elif event.kind == "end" and self._counts[event.name]:
                while self._close(event.start, end) != event.name:
                    pass
            else:
                self._hide(event.start, end, "")
                if event.kind == "comment":
                    self._comment(Comment(event.start, end, event.name))
        self._flush()
        return self._blocks

    def escape(self, text: str) -> str | None:
        if _WRITTEN_AS_MARKUP.search(text):
            return None
        text = html.escape(text, quote=False)
        # A page that is all ASCII may be served in any encoding.
        return text.encode("ascii", "xmlcharrefreplace").decode() if self.source.isascii() else text

    def _events(self) -> list[_Event]:
        parser = _Parser(self._masked.replace(BOM, "\1", self.source.startswith(BOM)))
        try:
            # Closing the parser would take quadratic time over unclosed tags, so a last tag is added instead.
            parser.feed(parser.text + "<br>")
        except AssertionError:
            raise self.error(parser.position, "a declaration is not valid HTML") from None
        if not parser.events or parser.events[-1].start != len(self.source):
            raise self.error(parser.position, "a tag, comment or script is never closed")
        return [_Event(0, "other"), *parser.events[:-1]]

    def _comment(self, comment: Comment) -> None:
        self.comments.append(comment)
        if not self.has_words(self._spans):  # the block begins after it
            self._flush()

    def _add_text(self, start: int, end: int) -> None:
        if self._open[-1].hides:
            return
        spans = with_prose(start, end, map(_stand_in, _IN_TEXT.finditer(self._masked, start, end)))
        self._spans += spans
        for span in spans:
            if span.stand_in is None:
                self.locked += (stray.span() for stray in _STRAY.finditer(self.source, span.start, span.end))

    def _start(self, event: _Event, end: int) -> None:
        name = event.name
        is_among_words = (name == "label" or "-" in name) and self.has_words(self._spans)
        is_inline = name in _INLINE or name in _WORDS or is_among_words
        while name in _CLOSED_BY.get(self._open[-1].name, "").split() or (
            self._open[-1].name == "p" and not is_inline and name != "br"
        ):
            self._close(event.start, event.start)
        outer, block = self._open[-1], None
        hides = event.is_unread or name in _WORDS or name in _UNREAD or name == "sup"
        if is_inline or name == "br":
            self._hide(event.start, end, "\n" if name == "br" else CODE if hides and name != "sup" else "")
        elif not outer.hides:
            self._flush()
            block = len(self._blocks)
            self._blocks.append(
                Block(Role.DISPLAY if hides or name in _LISTS else Role.OTHER, event.start, end)
            )
        if name not in _VOID:
            self._open.append(_Open(name, self._role(name), outer.hides or hides, block))
            self._counts[name] += 1

    def _role(self, name: str) -> Role:
        if name in _TITLES:
            return Role.TITLE
        in_item = self._counts["li"] or self._counts["dd"] or self._counts["td"]
        return Role.PARAGRAPH if name == "p" and not in_item else self._open[-1].role

    def _close(self, start: int, end: int) -> str:
        """End the innermost element at the tag from `start` to `end`, and give its name."""
        element = self._open[-1]
        if element.block is not None:
            self._flush()
            self._blocks[element.block] = self._blocks[element.block]._replace(end=start)
        self._open.pop()
        self._counts[element.name] -= 1
        if element.hides and element.block is None and self._spans and not self._open[-1].hides:
            self._spans[-1] = self._spans[-1]._replace(end=end)
        else:
            self._hide(start, end, "")
        return element.name

    def _hide(self, start: int, end: int, stand_in: str) -> None:
        if not self._open[-1].hides and not (self._spans and start < self._spans[-1].end):
            self._spans.append(Span(start, end, stand_in))

    def _flush(self) -> None:
        if self.has_words(self._spans):
            self._blocks.append(self.block(self._open[-1].role, self._spans))
        self._spans = []


def _stand_in(found: re.Match[str]) -> Span:
    if found["entity"]:
        return Span(*found.span(), html.unescape(found[0]))
    return Span(*found.span(), "\n" if found["gap"] else CODE)


class _Parser(HTMLParser):
    """Notes where each tag, comment and text begins."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text
        self._language = ""
        self.events: list[_Event] = []
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    @property
    def position(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        language = values.get("lang", "").partition("-")[0].lower()
        is_unread = False
        if tag in ("html", "body"):
            self._language = language or self._language
        else:
            refuses = values.get("translate") == "no" or values.get("spellcheck") == "false"
            is_foreign = self._language and language not in ("", self._language)
            is_unread = bool(refuses or is_foreign or _CODE_CLASS.search(values.get("class", "")))
        self.events.append(_Event(self.position, "start", tag, is_unread))

    def handle_endtag(self, tag: str) -> None:
        self.events.append(_Event(self.position, "end", tag))

    def handle_data(self, data: str) -> None:
        if not self.events or self.events[-1].kind != "text":
            self.events.append(_Event(self.position, "text"))

    def handle_comment(self, data: str) -> None:
        self.events.append(_Event(self.position, "comment", data))

    def handle_pi(self, data: str) -> None:
        self.events.append(_Event(self.position, "other"))

    def handle_decl(self, decl: str) -> None:
        self.handle_pi(decl)

    unknown_decl = handle_pi
