"""Chinese text as character tokens. A word in another script, a figure or inline code is one token."""

import re
from collections.abc import Iterable
from itertools import pairwise

from gector_d.files import BOM
from gector_d.lang.generic.literals import CODE_SPAN
from gector_d.lang.sentence import Sentence

HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"

_HAN = re.compile(f"[{HAN}]")
_LETTER = rf"[^\W{HAN}]"
# Accents, variation selectors, skin tones and joiners belong to the character before them.
_TRAILING = "[\u0300-\u036f\u20e3\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e01ef]"
_WORD = rf"(?:{_LETTER}{_TRAILING}*+)++"
# In Chinese, code needs no space before it.
_CODE = CODE_SPAN.replace(r"(?<![\w`])", "(?<!`)")
# ASCII marks between two words make one address, path or figure of them.
_TOKEN = re.compile(
    rf"{_CODE}|{_WORD}(?:[!-/:-@\[-^{{-~’]++{_WORD})*+|[^\s{BOM}](?:{_TRAILING}|\u200d[^\s\w]?)*+"
)
_LETTERS = re.compile(f"{_LETTER}{{2}}")
_SPACE = re.compile(r"\s")


def is_han(token: str) -> bool:
    """Whether a token is a Chinese character."""
    return bool(_HAN.match(token))


def is_chinese(texts: Iterable[str]) -> bool:
    """Whether `texts` have more Chinese characters than words of other scripts."""
    text = " ".join(texts)
    return len(_HAN.findall(text)) > len(re.findall(_WORD, text))


def tokenize(line: str) -> list[str]:
    """The tokens of `line`. White space only ever parts two words, so segmented text gives the same ones."""
    tokens = _TOKEN.findall(line)
    return [_SPACE.sub("_", token) for token in tokens] if "`" in line else tokens


def locate(text: str, start: int, end: int) -> Sentence:
    """`text[start:end]` as one sentence."""
    starts, ends = [], []
    for token in _TOKEN.finditer(text, start, end):
        starts.append(token.start())
        ends.append(token.end())
    return Sentence(text, tokenize(text[start:end]), starts, ends)


def would_fuse(left: str, right: str) -> bool:
    """Whether two tokens need a space between them, as two English words or two figures do."""
    return bool(_LETTERS.fullmatch(left[-1:] + right[:1]))


def join(tokens: Iterable[str]) -> str:
    """Tokens as Chinese is written."""
    return "".join(" " * would_fuse(left, right) + right for left, right in pairwise(["", *tokens]))
