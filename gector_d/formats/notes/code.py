"""Telling code from prose in a note, by the line and by the word."""

import ast
import re
import warnings
from collections.abc import Iterator

from gector_d.formats.prose import Span
from gector_d.lang.generic.literals import CODE, LONGEST_WORD, core, is_literal

_QUOTED = re.compile(
    r"""
      (?<![\w`]) (?: :[\w:.-]{1,40}: | \[(?=`) )?                  # a role, or a link's bracket
      (`{1,2})(?!`) [^`]{1,300} \1 (?: _+ | \](?:\([^()\s]*\))? | [a-z]* )
    | \$[^$\s][^$]{0,200}\$
    """,
    re.VERBOSE,
)
_CHUNK = re.compile(r"\S+")
_SYMBOL = re.compile(r"[\\%$`\[\]]|\w\(")
_WORD = re.compile(r"[^\W\d_]+(?:['’/-][^\W\d_]+)*|\d[\d,.]*")
_STATEMENT = re.compile(r"(?:return|raise|import|from|del|assert|yield|await|pass|break|continue|global)\b")
_NOT_PROSE = re.compile(
    r"""
      [^\w\"'“‘(`*:\[] | :[^`]*$ | :[\w -]+:(?:\s|$) | \w+\ :\     # a mark, a field or a type
    | (?:if|elif|while|for|with|except|def|class|async)\b.*[=(\[_.<>].*:$ | for\ \w+(?:,\ \w+)*\ in\ \w+:$
    | (?:else|try|finally|except(?:\ \w+(?:\ as\ \w+)?)?|(?:el)?if(?:\ not)?\ \w+|(?:def|class)\ \w+):$
    | [\w.\[\]'", *]{1,80} (?::\ [\w.\[\], |]{1,80})?                # an assignment
      [-+*/|&]?= (?<!\w\ \w=) (?:\ |\w*+[(\['"]) (?<![a-z]\ [a-z]{2}\ =\ )
    | [\w.]+\(.*[(),]$ | print\ ["'] | (?i:usage:) | (?:SELECT|INSERT|UPDATE|DELETE|CREATE|FROM|WHERE)\b
    | .*(?:[{}(\[\\]|\);?\ *\#.*)$ | (?=.*\w\() .*\);$ | .*\S(?:\t|\ {3,})\S
    """,
    re.VERBOSE,
)
_LONGEST_LINE = 2000


def parse_python(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def is_code(line: str, *, goes_on: bool) -> bool:
    """Whether `line` is code or data. If it `goes_on` from a line of prose, it may be mostly names."""
    if _NOT_PROSE.match(_QUOTED.sub("it", line[:_LONGEST_LINE])):
        return True
    if _STATEMENT.match(line) and len(line) < _LONGEST_LINE:
        try:
            parse_python(line)
            return True
        except SyntaxError, ValueError, RecursionError, MemoryError:
            pass
    chunks = _QUOTED.sub("it", line).split()
    words = sum(bool(_WORD.fullmatch(chunk, *core(chunk))) for chunk in chunks)
    return not goes_on and words < 0.6 * len(chunks)


def inline_code(source: str, start: int, end: int) -> Iterator[Span]:
    """The words from `start` to `end` that are code, names, addresses or placeholders."""
    done = start
    for quoted in [*_QUOTED.finditer(source, start, end), None]:
        for chunk in _CHUNK.finditer(source, done, quoted.start() if quoted else end):
            first, last = (0, len(chunk[0])) if "\\" in chunk[0] else core(chunk[0])
            word = chunk[0][first:last]
            if len(word) > LONGEST_WORD or _SYMBOL.search(word) or is_literal(word):
                yield Span(chunk.start() + first, chunk.start() + last, CODE)
        if quoted:
            yield Span(*quoted.span(), CODE)
            done = quoted.end()
