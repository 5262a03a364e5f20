"""spaCy's English tokenizer, without spaCy, whose import takes seconds and brings torch with it.

The algorithm is that of https://spacy.io/usage/linguistic-features#how-tokenizer-works, and the rules are
spaCy's own, as `scripts/export_tokenizer_rules.py` writes them.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

RULES = Path(__file__).with_name("tokenizer.json")

_LONGEST_SPECIAL_CASE = 12


def split(text: str) -> list[str]:
    """The tokens of a text that has no white space. The time is quadratic in its length."""
    tokens = _split_affixes(text, _special_cases())
    return _rejoin(text, tokens) if len(tokens) > 1 else tokens


def _split_affixes(text: str, special: Mapping[str, list[str]]) -> list[str]:
    """Take marks off both ends until a special case or a bare word is left, and split that."""
    before: list[str] = []
    after: list[str] = []
    while text and text not in special and not _is_plain(text):
        prefix = _find("prefix", text)
        rest = text[len(prefix) :]
        suffix = "" if rest in special else _find("suffix", rest)
        if suffix and text.removesuffix(suffix) in special:
            prefix, rest = "", text
        if not (prefix or suffix):
            break
        before.append(prefix)
        after.append(suffix)
        text = rest.removesuffix(suffix)
    return [each for each in (*before, *(special.get(text) or _split_infixes(text)), *after[::-1]) if each]


def _split_infixes(text: str) -> list[str]:
    if _is_plain(text) or ("." in text and _find("url", text)):
        return [text]
    infixes = _pattern("infix", text.isascii()).finditer(text)
    cuts = [0, *(cut for infix in infixes if infix.start() for cut in infix.span()), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _rejoin(text: str, tokens: list[str]) -> list[str]:
    """Mend the special cases that were cut up for lying inside the text, such as ":)" in "yes:),no"."""
    special, cuts = _special_cases(), [0, *accumulate(map(len, tokens))]
    found = [
        (first - last, first, last, case)
        for first in range(len(tokens))
        for last in range(first + 2, min(first + _LONGEST_SPECIAL_CASE, len(tokens)) + 1)
        if (case := text[cuts[first] : cuts[last]]) in special
        and _split_affixes(case, {}) == tokens[first:last]
    ]
    if not found:
        return tokens
    parts, seen = [[token] for token in tokens], set[int]()
    for _, first, last, case in sorted(found):  # the longest first
        if seen.isdisjoint((first, last - 1)):
            parts[first:last] = [special[case], *[[]] * (last - first - 1)]
        seen.update(range(first, last))
    return [token for part in parts for token in part]


def _is_plain(text: str) -> bool:
    return text.isascii() and text.isalpha()


def _find(rule: str, text: str) -> str:
    found = _pattern(rule, text.isascii()).search(text)
    return found[0] if found else ""


@cache
def _pattern(rule: str, for_ascii: bool) -> re.Pattern[str]:
    """Unicode's letters take ten times as long to compile, so ASCII text has patterns of its own."""
    source = _rules()[rule]
    for name, characters in _rules()["sets"].items():
        source = source.replace(name, characters["ascii" if for_ascii else "all"])
    return re.compile({"prefix": f"^(?:{source})", "suffix": f"(?:{source})$"}.get(rule, source))


@cache
def _special_cases() -> dict[str, list[str]]:
    return {case.replace(" ", ""): case.split() for case in _rules()["special"]}


@cache
def _rules() -> Any:
    return json.loads(RULES.read_bytes())
