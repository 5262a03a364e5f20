"""What is prose to CommonMark but not to GitHub or a site generator: math, templates and directives."""

import re
from collections.abc import Iterator, Sequence

from gector_d.formats.markdown.inline import masked
from gector_d.formats.prose import Span
from gector_d.formats.reader import Range
from gector_d.lang.generic.literals import CODE

# NUL masks CommonMark's markup. No pattern reads past the next mark that could begin it,
# which keeps a search linear.
_UNREAD = r"""
      \A(?:import|export)\ (?:[^\n]*\bfrom\ ['"]|['"{*]|const\b|default\b|function\b)[\s\S]*    # MDX
    | \A\[[ xX]\]\ +                                                         # a task's box
    | ^\ *+(?: :::[^\n]*(?:\n\ {2,}+\w+:[^\n]*)*                             # a directive and its options
            | (?: ///|===|--8<--|\.\.\ |%\ |:[\w-]+:(?=\ |$)|\*\[[^\]\n]+\]:|\[!\w+\] )[^\n]*
            | \([^()\n]+\)=                                                 # a link's target
            | :\ +                                                           # a definition
           )
    | (?<!\{)\{[%#:.][^{}]*\}                                                # a template's tag; attributes
    | (?<![\w:]):[a-z][\w+-]*+:(?![\w:\0])                                   # an emoji's name
"""
_ELEMENTS = "code|kbd|samp|tt|var|pre|script|style|textarea|math|svg"
_ELEMENT = rf"(?i:<(?P<name>{_ELEMENTS})\b(?:(?!</?(?P=name)\b)[\s\S])*+(?:</(?P=name)\ *>)?)"
_WORDS = r"""
      \$\$[^$]+\$\$ | (?<!\\)\$(?=\S)[^$]++(?<=\S)\$(?!\d)
    | \\[(\[](?:[^\\]|\\[^()\[\]])*+\\[)\]]
    | (?<!\{)\{++[^{}]*\}+ | \[\[[^\[\]]+\]\] | (?<![\w:]):[\w:]++(?=\0)     # variables, wiki links, roles
"""
_ADDRESS = (
    r"(?<![A-Za-z])(?:(?:https?|ftp)://|www\.)[!-;=?-~]*[\w/=#]|(?<![\w.+-])[\w.+-]++@[\w-]++\.[\w.-]*\w"
)
_EXTENSION = re.compile(
    rf"(?P<unread>{_UNREAD})|{_ELEMENT}|{_WORDS}|(?P<address>{_ADDRESS})",
    re.VERBOSE | re.MULTILINE | re.ASCII,
)
_LEFT_IN_SIGHT = re.compile(rf"[\\&]|</?(?:{_ELEMENTS})\b", re.IGNORECASE)
_OPENERS = re.compile(
    r"""
      (?P<math>\$\$) | (?P<display>\\\[\s) | (?P<latex>\\begin\{)
    | (?P<liquid>\{%-?\ *(?:highlight|comment|code(?:block)?)\b)
    | (?P<hugo>\{\{[<%]\ *(?:highlight|code|math|mermaid)\b)
    | (?P<myst>:{3,}+\ *\{(?:code|math|eval-rst|toctree|mermaid|raw))
    """,
    re.VERBOSE,
)
_CLOSERS = {
    "math": re.compile(r"\$\$"),
    "display": re.compile(r"\\\]"),
    "latex": re.compile(r"\\end\{"),
    "liquid": re.compile(r"\{%-? *end"),
    "hugo": re.compile(r"\{\{[<%] */"),
    "myst": re.compile(":::"),
}


def extension_spans(text: str, spans: Sequence[Span]) -> Iterator[tuple[Span, bool]]:
    """The spans in a block's `text` beside CommonMark's `spans`, and whether each is a bare address."""
    hidden = (span for span in spans if not _LEFT_IN_SIGHT.match(text, span.start, span.end))
    for found in _EXTENSION.finditer(masked(text, hidden, "\0")):
        yield Span(*found.span(), "" if found["unread"] else CODE), bool(found["address"])


class Enclosures:
    """Finds math and code that a pair of tags encloses, which may run over many blocks."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._closers = dict(_CLOSERS)
        self._end = 0

    def opened(self, lines: Sequence[Range]) -> Iterator[Range]:
        """Those that begin one of `lines`. Blocks are asked about in order."""
        for start, _ in lines:
            opener = _OPENERS.match(self._source, start) if start >= self._end else None
            if opener and (kind := opener.lastgroup) in self._closers:
                if closer := self._closers[kind].search(self._source, opener.end()):
                    self._end = closer.end()
                    yield start, self._end
                else:
                    del self._closers[kind]
