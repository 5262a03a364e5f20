"""Moving through TeX's source: its tokens, and the ends of groups, maths and environments."""

import re

from gector_d.formats.latex.commands import NEW_VERBATIM, VERBATIM
from gector_d.formats.reader import Reader

_LINE_END = r"(?:\r\n|\r(?!\n)|\n)"
# Their arguments are taken as they stand, with any `%` or lone brace.
_VERBATIM = r"""
    \\(?: [vV]erb\*?+ | lstinline(?:\[[^\]\r\n]{0,200}\])? | mintinline\{\w+\} | path | url )
    (?: (?P<mark> [^\sA-Za-z{] | (?<=\*)\w ) (?:(?!(?P=mark))[^\r\n]){0,1000}+ (?P=mark)
      | \{ (?:[^{}\r\n]|\{[^{}\r\n]*+\})*+ \} )
"""
TOKEN = re.compile(
    rf"""
      (?P<verbatim> {_VERBATIM} | \|[^|\r\n$%]{{1,200}}\| )
    | (?P<paragraph> {_LINE_END} (?:[ \t]*+{_LINE_END})++ | \\par(?![A-Za-z]) )
    | \\(?P<boundary>begin|end) \s*+\{{ (?P<environment>[^{{}}\\\r\n]+) \}}
    | (?P<maths> \$\$? | \\[(\[] )
    | \\(?P<command> [A-Za-z]+ | [^\r\n] | (?=[\r\n]|\Z) )
    | %(?P<comment>[^\r\n]*)
    | (?P<ligature> ``? | '' | ---? | ~ )
    | (?P<special> [{{}}&_^\#\ufeff] )
    """,
    re.VERBOSE,
)
_SKIPPED = re.compile(
    rf"{_VERBATIM} | \\href\{{[^{{}}\r\n]*\}} | \\(?:[A-Za-z]+|.) | %[^\r\n]* | [{{}}\]$]",
    re.VERBOSE | re.DOTALL,
)
_BOUNDARY = re.compile(r"\\(begin|end)\s*+\{([^{}\\\r\n]+)\}|\\.|%[^\r\n]*")
_IN_LINE = re.compile(r"\\.|[{}%\r\n]")
_SPACES = re.compile(rf"[ \t]*+(?:(?:%[^\r\n]*+)?{_LINE_END}[ \t]*+)?")
_ADDRESS = re.compile(r"\{(?=[^{}\s]*?://)[^{}\s]*\}")
_OVERLAY = re.compile(r"<[^<>]{0,20}>")
_LONGEST_OPTION = 1000


class Scanner:
    """The methods that skip something take its position, and give the position after it."""

    def __init__(self, reader: Reader) -> None:
        self._source, self._error = reader.source, reader.error
        self._missing: set[str] = set()
        self._verbatim = set(NEW_VERBATIM.findall(self._source))

    def is_verbatim(self, environment: str) -> bool:
        return environment in self._verbatim or bool(VERBATIM.search(environment))

    def opens_line(self, position: int) -> bool:
        while position and self._source[position - 1] in " \t":
            position -= 1
        return self._source[position - 1] in "\r\n"

    def until(self, position: int, closer: str) -> int:
        """Up to and with `closer`, outside any braces."""
        if end := self._closed(position, closer, len(self._source)):
            return end
        raise self._error(position - 1, f"no {closer} closes what is opened here")

    def command(self, position: int, name: str) -> int:
        """Up to and with the next command called `name`. Gives 0 if there is none."""
        pattern = re.compile(rf"\\{name}(?![A-Za-z])")
        if name not in self._missing and (found := pattern.search(self._source, position)):
            return found.end()
        self._missing.add(name)
        return 0

    def environment(self, position: int, name: str) -> int:
        """The body of an environment, with its end. Comments and nesting do not count in a verbatim one."""
        depth, verbatim = 1, self.is_verbatim(name)
        for found in () if verbatim else _BOUNDARY.finditer(self._source, position):
            if found[2] == name:
                depth += 1 if found[1] == "begin" else -1
                if not depth:
                    return found.end()
        if verbatim and (end := self._source.find(f"\\end{{{name}}}", position)) >= 0:
            return end + len(f"\\end{{{name}}}")
        raise self._error(position, f"\\begin{{{name}}} has no \\end")

    def preamble(self, position: int) -> int:
        """Up to the start of the document's body, or to the end if it has none."""
        while found := _BOUNDARY.search(self._source, position):
            position = found.end()
            if found.groups() == ("begin", "document"):
                return found.start()
            if found[1] == "begin" and self.is_verbatim(found[2]):
                position = self.environment(position, found[2])
        return len(self._source)

    def options(self, position: int) -> int:
        """A star, and arguments in square brackets or beamer's angle brackets."""
        position += self._source.startswith("*", position)
        while True:
            if overlay := _OVERLAY.match(self._source, position):
                position = overlay.end()
            elif (start := self._opener(position, "[")) and (
                end := self._closed(start, "]", start + _LONGEST_OPTION)
            ):
                position = end
            else:
                return position

    def arguments(self, position: int, most: int | None = None) -> int:
        """Options, and as many arguments in braces as follow, or `most`."""
        position = self.options(position)
        while most != 0 and (start := self.brace(position)):
            address = _ADDRESS.match(self._source, start - 1)  # its `%` opens no comment
            position = self.options(address.end() if address else self.until(start, "}"))
            most = most and most - 1
        return position

    def brace(self, position: int) -> int:
        """White space and an opening brace. Gives 0 if none follows."""
        return self._opener(position, "{")

    def line(self, position: int) -> int:
        """The rest of a line, and of any group that opens in it."""
        while found := _IN_LINE.search(self._source, position):
            if found[0] in "}%\r\n":
                return found.start()
            position = self.until(found.end(), "}") if found[0] == "{" else found.end()
        return len(self._source)

    def _opener(self, position: int, mark: str) -> int:
        spaces = _SPACES.match(self._source, position)
        return spaces.end() + 1 if spaces and self._source.startswith(mark, spaces.end()) else 0

    def _closed(self, position: int, closer: str, limit: int) -> int:
        depth = 0
        if self._source.find(closer, position, limit) < 0:
            return 0
        for token in _SKIPPED.finditer(self._source, position, limit):
            if not depth and self._source.startswith(closer, token.start()) and len(token[0]) <= len(closer):
                return token.start() + len(closer)
            depth += (token[0] == "{") - (token[0] == "}")
            if depth < 0:
                break
        return 0
