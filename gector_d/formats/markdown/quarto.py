"""Quarto and R Markdown: Pandoc's Markdown, with chunks of code that are run."""

import re
from collections.abc import Iterator
from typing import ClassVar

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from gector_d.formats.markdown.inline import Dialect
from gector_d.formats.markdown.reader import Markdown
from gector_d.formats.prose import Span
from gector_d.formats.reader import Block, Range, Role
from gector_d.formats.structure import verb_after
from gector_d.lang.generic.literals import CODE

_FENCE = re.compile(r"(?<![^\r\n\ufeff])[\t >]*+(`{3,}+)[ \t]*+(\{\{?\w)?([^\r\n]*)")
_INLINE = re.compile(
    r"""
      (?P<word> \[(?=[^\[\]@]*+(?<![\w.])@)[^\[\]]*\](?![(\[])            # citations
              | (?<![\w.])@(?:\w+(?:[:.#$%&+?~/-]\w+)*|\{[^{}]*\})        # cross-references
              | \\@ref\([^()]*\) | \\(?!begin|end)[A-Za-z]+\*?(?:\[[^\[\]]*\]|\{[^{}]*\})* )
    | \^\[(?:[^\[\]]|\[[^\[\]]*\])*+\]                                    # a footnote in place
    | (?<=[\])`$])\{[^{}]*\} | \{-\}                                      # attributes
    """,
    re.VERBOSE,
)
_SPAN = re.compile(r"\[(?=[^\[\]]*\]\{[^{}]*\})|\](?=\{[^{}]*\})")
_LABEL = re.compile(r"\[([^\[\]]*)\](?!\()")
_GRID = re.compile(r"\+[-=:]{2,}+[-=:+]*\+ *$|\|(?: |$)")
_COLUMNS = re.compile(r"--+(?: +--+)+ *$")
_RULE = re.compile(r"---[- ]*$|\.\.\. *$")


def _add_rules(parser: MarkdownIt) -> None:
    parser.block.ruler.after("table", "aligned", _aligned)
    parser.inline.ruler.before("escape", "pandoc", _inline)


class Quarto(Markdown):
    dialect: ClassVar[Dialect] = _add_rules

    def blocks(self) -> Iterator[Block]:
        """Pandoc links `[A heading]` to the heading with that text, so such a heading stays as it is."""
        labels = set(map(normalizeReference, _LABEL.findall(self.source)))
        for block in super().blocks():
            if block.role is Role.TITLE:
                start, end = block.lines[0][0].start, block.lines[-1][-1].end
                if normalizeReference(self.source[start:end].partition(" {")[0]) in labels:
                    self.locked.append((start, end))
            yield block

    def parsed_source(self) -> str:
        """A chunk is one wherever it stands, as in an HTML block, so each is emptied before the parse."""
        parts: list[str] = []
        done = 0
        for start, end in _chunks(self.source):
            self.locked.append((start, end))
            parts += self.source[done:start], "x" * (end - start)
            done = end
        return "".join([*parts, self.source[done:]])

    def may_adjoin(self, index: int, step: int, neighbours: set[str]) -> bool:
        """To Pandoc, an underscore after a full stop is inside a word."""
        is_affected = step > 0 and self.at(index) == "_" and "." in {self.at(index - 1), *neighbours}
        return not (is_affected and neighbours) and super().may_adjoin(index, step, neighbours)


def _chunks(source: str) -> Iterator[Range]:
    """From the backticks that open each block of code to the end of its last line of code."""
    opening = None
    for fence in _FENCE.finditer(source):
        if opening is None:
            opening = fence if fence[2] or "`" not in fence[3] else None
        elif _closes(fence, opening):
            yield opening.end(1), fence.start() - 1 - source.startswith("\r\n", fence.start() - 2)
            opening = None


def _closes(fence: re.Match[str], opening: re.Match[str]) -> bool:
    indent = (fence.start(1) - fence.start()) - (opening.start(1) - opening.start())
    return indent < 4 and len(fence[1]) >= len(opening[1]) and not (fence[2] or fence[3].strip())


def _aligned(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Blocks whose columns or lines are significant: Pandoc's other tables, line blocks and later YAML."""

    def text(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]

    last = line
    if _RULE.match(text(line)) and line + 1 < end and text(line + 1):  # it ends at a rule before a blank line
        rules = (
            n for n in range(line + 2, end) if _RULE.match(text(n)) and (n + 1 == end or not text(n + 1))
        )
        if state.env.get("no_closing_rule") or not (last := next(rules, 0)):
            state.env["no_closing_rule"] = True
            return False
    elif _GRID.match(text(line)) or (line + 1 < end and _COLUMNS.match(text(line + 1))):
        while last + 1 < end and text(last + 1):
            last += 1
    else:
        return False
    state.line = last + 1
    state.push("code_block", "", 0).map = [line, state.line]
    return True


def _inline(state: StateInline, silent: bool) -> bool:
    found = _INLINE.match(state.src, state.pos, state.posMax) or _SPAN.match(
        state.src, state.pos, state.posMax
    )
    if not found or silent:
        return False
    state.env["markup"].spans.append(Span(*found.span(), CODE if found.lastgroup else ""))
    if found[0].startswith("@"):
        state.env["markup"].locked.append(verb_after(state.src, found.end()))
    state.pos = found.end()
    return True
