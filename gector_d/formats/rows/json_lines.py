"""JSON Lines. A field is a key, or keys with dots between, and it holds a string or a list of them."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from gector_d.files import BOM
from gector_d.formats.reader import ParseError
from gector_d.formats.rows.table import HEAD_LINES, Cell, Record, Table

_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*:)?|[{}]')  # all that matters in a line known to be JSON
_UNREADABLE = re.compile("[\0\ud800-\udfff]")


class JsonLines(Table):
    escapes = re.compile(r"\\u(?i:d[89ab]..\\ud[c-f]..|....)|\\.")

    def records(self, lines: Iterable[str]) -> Iterator[Record]:
        missing, number = set(self.fields), 0
        for number, line in enumerate(lines, 1):
            cells = []
            for field, token in self._strings(number, line):
                if field in self.fields:
                    missing.discard(field)
                    text = _UNREADABLE.sub("\ufffd", json.loads(token[1]))
                    cells.append(Cell(text, token.start() + 1, token.end() - 1, quoted=True))
            yield Record(number, line, cells)
        if missing and number:
            raise ParseError(f"{self.name}: no line has text under the key {min(missing)!r}")

    def names(self, lines: Iterable[str]) -> list[str]:
        head = enumerate(islice(lines, HEAD_LINES), 1)
        return list(dict.fromkeys(field for each in head for field, _ in self._strings(*each) if field))

    def escape(self, text: str, source: str) -> str:
        return json.dumps(text, ensure_ascii=source.isascii())[1:-1]

    def _strings(self, number: int, line: str) -> Iterator[tuple[str, re.Match[str]]]:
        """Each string that is a value, with the keys that lead to it."""
        try:
            json.loads(line.removeprefix(BOM).strip() or "{}", parse_int=len)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "it is nested too deeply")
            raise ParseError(f"{self.name}:{number}: not a line of JSON: {cause}") from error
        keys: list[str] = []
        for token in _TOKEN.finditer(line):
            if token[0] == "{":
                keys.append("")
            elif token[0] == "}":
                keys.pop()
            elif token[2]:
                keys[-1] = json.loads(token[1]) if "\\" in token[1] else token[1][1:-1]
            else:
                yield ".".join(keys), token
