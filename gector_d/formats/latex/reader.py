"""The prose of LaTeX, by recursive descent. Nothing is expanded, and no other file is read."""

import re
import unicodedata
from dataclasses import dataclass, field

from gector_d.formats.latex import commands
from gector_d.formats.latex.scanner import TOKEN, Scanner
from gector_d.formats.prose import Span
from gector_d.formats.reader import Block, Comment, Role
from gector_d.formats.structure import LineReader, verb_after
from gector_d.lang.generic.literals import CODE

DEEPEST = 100

_COMMENT_LINE = re.compile(r"(?<![^\r\n])[ \t]*+%([^\r\n]*)")
_ACCENTED = re.compile(r"\{\\?([A-Za-z])\}| ?\\?([A-Za-z])")
_ALONE = re.compile(r"[ \t]*+(?:[%\r\n]|\Z)")
_UNWRITABLE = re.compile(r"[\"`<>|\[\]]")  # each depends on the font, or on the command before it
_CLOSERS = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}


@dataclass
class _Paragraph:
    role: Role
    spans: list[Span] = field(default_factory=list)
    is_text: bool = True
    """False once it shows a mark that only maths or a definition may have."""
    in_sentence: bool = False


class Latex(LineReader):
    """The methods that read a construct give the position after it."""

    joins_lines = True

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._scan = Scanner(self)
        theorems = dict.fromkeys(commands.NEW_THEOREM.findall(source), Role.PARAGRAPH)
        self._environments = theorems | commands.ENVIRONMENTS
        self._blocks: list[Block] = []
        self._paragraph = _Paragraph(Role.PARAGRAPH)
        self._depth = 0

    def blocks(self) -> list[Block]:
        self._flush(self._read(0, ""))
        return sorted(self._blocks, key=lambda block: (block.start, -block.end))

    def escape(self, text: str) -> str | None:
        return None if _UNWRITABLE.search(text) else text.translate(commands.ESCAPES)

    def may_adjoin(self, index: int, step: int, neighbours: set[str]) -> bool:
        """No ligature may form. What follows a command must not become part of its name, or its argument."""
        mark = self.at(index)
        if step > 0 or self.is_prose(index) or mark.isspace():
            return not (mark in "'`-" and mark in neighbours)
        return neighbours.isdisjoint("[*<{") and not (mark.isalpha() and any(map(str.isalpha, neighbours)))

    def _read(self, position: int, closer: str) -> int:
        """Read up to and with `closer`: a brace, an environment's name, or "" for the end."""
        opened, self._depth = position, self._depth + 1
        if self._depth > DEEPEST:
            raise self.error(position, f"more than {DEEPEST} groups and environments are inside each other")
        while token := TOKEN.search(self.source, position):
            self._add(position, token.start())
            if token[0] == "}" or token["boundary"] == "end":
                name = token["environment"] or "}"
                if name == closer:
                    self._depth -= 1
                    self._add(*token.span(), "")
                    return len(self.source) if name == "document" else token.end()
                if name == "}":
                    raise self.error(token.start(), "this } closes no {")
            position = self._token(token)
        if closer:
            cause = "this { is never closed" if closer == "}" else f"\\begin{{{closer}}} has no \\end"
            raise self.error(opened - 1, cause)
        return self._add(position, len(self.source))

    def _token(self, token: re.Match[str]) -> int:
        start, end = token.span()
        if token["command"] is not None:
            return self._command(token["command"], start, end)
        if token["boundary"] == "begin":
            return self._environment(token["environment"], start, end)
        if token["maths"]:
            end = self._scan.until(end, _CLOSERS[token[0]])
            return self._add(start, end, CODE) if token[0] in ("$", "\\(") else self._display(start, end)
        if token[0] == "{":
            if commands.MONOSPACED.match(self.source, start):
                return self._add(start, self._scan.until(end, "}"), CODE)
            return self._read(self._add(start, end, ""), "}")
        if token["comment"] is not None:
            self.comments.append(Comment(start, end, token["comment"]))
            is_between_sentences = self._scan.opens_line(start) and not self._paragraph.in_sentence
            return self._flush(end) if is_between_sentences else self._add(start, end, " ")
        if token["verbatim"] or token["ligature"]:
            return self._add(start, end, commands.LIGATURES.get(token[0], CODE))
        if token[0] in "_^#":
            self._paragraph.is_text = False
            return end
        return self._flush(end)

    def _command(self, name: str, start: int, end: int) -> int:
        if name in commands.CHARACTERS:
            return self._add(start, end + 2 * self.source.startswith("{}", end), commands.CHARACTERS[name])
        if name in commands.ACCENTS and (letter := _ACCENTED.match(self.source, end)):
            accented = unicodedata.normalize("NFC", (letter[1] or letter[2]) + commands.ACCENTS[name])
            return self._add(start, letter.end(), accented)
        if name in commands.SILENT:
            return self._add(start, self._scan.arguments(end, commands.SILENT[name]), "")
        if name in ("item", "\\", "newline"):
            end = self._scan.options(end)
            ends_block = name == "item" or self._paragraph.role is Role.TITLE
            return self._flush(end) if ends_block else self._add(start, end, "\n")
        if name == "documentclass" and self._depth == 1:
            return self._preamble(end)
        if name in commands.ENCLOSING and (closed := self._scan.command(end, commands.ENCLOSING[name])):
            return self._display(start, closed)
        return self._with_prose(name, start, end) or self._unknown(name, start, end)

    def _with_prose(self, name: str, start: int, end: int) -> int:
        """A command whose last argument is prose. Gives 0 for any other."""
        if name not in commands.WITH_PROSE:
            return 0
        opened = self._scan.brace(self._scan.arguments(end, commands.WITH_PROSE[name]))
        if not opened:
            return 0
        if name in commands.FORMATTING:
            return self._read(self._add(start, opened, ""), "}")
        if name in commands.NOTES:
            return self._add(start, self._inner(Role.ITEM, opened, "}"), "")
        return self._inner(Role.TITLE if name in commands.HEADINGS else Role.ITEM, self._flush(opened), "}")

    def _unknown(self, name: str, start: int, end: int) -> int:
        """A command stands for a word, unless it has a line to itself between two sentences."""
        is_bare = commands.TAKES_THE_LINE.fullmatch(name) and not self._scan.brace(end)
        end = self._scan.line(end) if is_bare else self._scan.arguments(end)
        paragraph = self._paragraph
        if commands.NAMES_AUTHORS.match(name) or (name == "cite" and not paragraph.in_sentence):
            self.locked.append(verb_after(self.source, end))
        opens_line = not paragraph.spans or self._scan.opens_line(start)
        if opens_line and _ALONE.match(self.source, end) and not paragraph.in_sentence:
            return self._flush(end)
        return self._add(start, end, CODE)

    def _preamble(self, start: int) -> int:
        end = self._scan.preamble(start)
        lines = _COMMENT_LINE.finditer(self.source, start, end)
        self.comments += (Comment(*line.span(), line[1]) for line in lines)
        return self._flush(end)

    def _environment(self, name: str, start: int, end: int) -> int:
        role = self._environments.get(name.rstrip("*"))
        if role is None or self._scan.is_verbatim(name):
            return self._display(start, self._scan.environment(end, name))
        body = self._flush(self._scan.arguments(end))
        end = self._inner(self._paragraph.role if role is Role.PARAGRAPH else role, body, name)
        if name != "document":
            self._blocks.append(Block(Role.OTHER if role is Role.PARAGRAPH else Role.DISPLAY, start, end))
        return end

    def _inner(self, role: Role, position: int, closer: str) -> int:
        """Read text that is apart from the paragraph round it."""
        outer, self._paragraph = self._paragraph, _Paragraph(role)
        end = self._flush(self._read(position, closer))
        self._paragraph = outer
        return end

    def _display(self, start: int, end: int) -> int:
        self._flush(end)
        self._blocks.append(Block(Role.DISPLAY, start, end))
        return end

    def _add(self, start: int, end: int, stand_in: str | None = None) -> int:
        paragraph = self._paragraph
        if words := (self.source[start:end] if stand_in is None else stand_in).strip():
            paragraph.in_sentence = not words.endswith((".", "!", "?"))
        if start < end and (paragraph.spans or words or stand_in == ""):
            paragraph.spans.append(Span(start, end, stand_in))
        return end

    def _flush(self, end: int) -> int:
        paragraph = self._paragraph
        if paragraph.is_text and self.has_words(paragraph.spans):
            self._blocks.append(self.block(paragraph.role, paragraph.spans))
        self._paragraph = _Paragraph(paragraph.role)
        return end
