"""A notation for the faults that can be made in a correct sentence, such as `防止~[>不再]发生`.

A rule is a regular expression without character classes, around one edit in brackets. `[a>b|c]` writes b or
c for a. `[a/b]` swaps a and b, and `[a/m/b]` swaps them around m. A lone character matches only a whole
word, groups capture nothing, and the letters and signs of `_SHORTHAND` stand for parts of a sentence.
"""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from gector_d.errors import needs_extra
from gector_d.lang.zh.tokens import HAN

# The text that a rule reads has a mark of its class before each word. Unicode keeps these for such uses.
_CLASSES = "NLRVADPQX"
_MARK = {name: chr(0xFDD0 + number) for number, name in enumerate(_CLASSES)}
_MARKS = "".join(_MARK.values())
_UNMARK = dict.fromkeys(map(ord, _MARKS))
# By jieba's tag, or else by its first letter.
_CLASS_OF = {"ns": "L", "vn": "N", "an": "N", "ad": "D", "j": "N", "m": "Q"} | {
    each: each.upper() for each in "nrvadpq"
}
_STOPS = "，。；：！？,;:!?"
_SHORTHAND = {name: f"(?:{mark}[^{_MARKS}]++)" for name, mark in _MARK.items()} | {
    "^": f"(?:^|(?<=[{_STOPS}]))",  # the start of a clause
    "$": f"(?=[{_MARKS}] ?+[{_STOPS}]|$)",  # its end
    "S": "^",  # the start of the sentence
    "~": f"(?:(?:[{_MARKS}][^{_MARKS}{_STOPS}]++){{1,20}}?)",  # some words of one clause
    "*": ".{0,150}?",  # anything
    "(": "(?:",
}
_PIECE = re.compile(rf"[{HAN}，、。]+|\(\?[!=]|.")
_RULE = re.compile(r"(.*)\[(.*)\](.*)")


class Fault(NamedTuple):
    """What is written for a range of the marked sentence."""

    start: int
    end: int
    wrong: str


class Rule(NamedTuple):
    pattern: re.Pattern[str]
    wrongs: list[str]
    """Empty if the rule swaps."""

    @classmethod
    def parse(cls, rule: str) -> Rule:
        before, edit, after = _RULE.split(rule)[1:4]
        right, replaces, wrongs = edit.partition(">")
        groups = "".join(f"({_expanded(part)})" for part in right.split("/"))
        pattern = re.compile(_expanded(before) + groups + _expanded(after))
        return cls(pattern, wrongs.split("|") if replaces else [])

    def faults(self, marked: str, rng: Random) -> Iterator[Fault]:
        """One for each place where the rule applies."""
        for match in self.pattern.finditer(marked):
            wrong = rng.choice(self.wrongs) if self.wrongs else "".join(reversed(match.groups()))
            yield Fault(match.start(1), match.end(self.pattern.groups), unmark(wrong))


def mark(sentence: str) -> str:
    """A sentence as rules read it. Spaces count as part of the next word."""
    with needs_extra("eval"):
        import rjieba
    parts, space = [], ""
    for word, tag in rjieba.tag(sentence):
        if word.isspace():
            space += word
        else:
            parts.append(_MARK[_class(word, tag)] + space + word)
            space = ""
    return "".join(parts) + space


def unmark(marked: str) -> str:
    return marked.translate(_UNMARK)


def _class(word: str, tag: str) -> str:
    """Noun, location, pronoun, verb, adjective, adverb, preposition, quantity, or other."""
    return "Q" if word[0].isdigit() else _CLASS_OF.get(tag) or _CLASS_OF.get(tag[0], "X")


def _expanded(notation: str) -> str:
    def expand(match: re.Match[str]) -> str:
        piece = match[0]
        if piece.isascii():
            return _SHORTHAND.get(piece, piece)
        if len(piece) == 1:
            return f"(?:[{_MARKS}] ?+{piece}(?![^{_MARKS}]))"
        return "(?:" + "".join(f"[{_MARKS}]?+ ?+{character}" for character in piece) + ")"

    return _PIECE.sub(expand, notation)
