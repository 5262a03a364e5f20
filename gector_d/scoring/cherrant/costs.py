"""What it costs ChERRANT to put one character for another, by meaning, sound, shape and punctuation."""

import re
import string
from collections.abc import Mapping
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path

from gector_d.errors import InputError, needs_extra
from gector_d.lang.zh.confusions import read_confusions
from gector_d.scoring.scorer import digest

_FULL_WIDTH = 0xFEE0  # from an ASCII character to its wide form
PUNCTUATION = frozenset(
    [*string.punctuation, *(chr(ord(mark) + _FULL_WIDTH) for mark in string.punctuation if mark != ".")]
    + [
        chr(code)
        for first, last in ("｟､", "》】", "〔〟", "‛‟")
        for code in range(ord(first), ord(last) + 1)
    ]
    + list("、〃〰〾〿–—‘…‧﹏")
)
"""The marks that ChERRANT knows. 。 and 《 are not among them."""

_BY_MARKS = (0.25, 0.499, 0.0)  # when neither character is a mark, one is, or both are
_CLASS = re.compile(r"([A-Z])([a-z])(\d\d)\S*")


class Costs:
    """Without the files, no meaning is known and only a shared reading makes two characters alike."""

    def __init__(self, thesaurus: Path | None = None, confusions: Path | None = None) -> None:
        with needs_extra("eval"):
            from pypinyin import Style, pinyin
        self._classes = _read_thesaurus(thesaurus) if thesaurus else {}
        self._confusions = read_confusions(confusions) if confusions else {}
        self._readings = lru_cache(None)(lambda each: set(pinyin(each, Style.NORMAL, heteronym=True)[0]))
        self.substitution = lru_cache(1 << 18)(self._substitution)

    def settings(self) -> Mapping[str, object]:
        lists = {"thesaurus": self._classes, "confusions": self._confusions}
        named = {name: digest(entries) if entries else "none" for name, entries in lists.items()}
        return {**named, "pypinyin": version("pypinyin")}

    def _substitution(self, old: str, new: str) -> float:
        # Alignments tie only if their costs are the same to the last bit, so the order of this sum matters.
        marks = (old in PUNCTUATION) + (new in PUNCTUATION)
        return self._meaning(old, new) + (0 if self._are_alike(old, new) else 0.5) + _BY_MARKS[marks]

    def _meaning(self, old: str, new: str) -> float:
        if old in self._classes and new in self._classes:
            return sum(map(str.__ne__, self._classes[old], self._classes[new], strict=True)) / 3
        return 2 / 3

    def _are_alike(self, old: str, new: str) -> bool:
        return all("\u4e00" <= each <= "\u9fff" for each in (old, new)) and (
            not self._readings(old).isdisjoint(self._readings(new))
            or old in self._confusions.get(new, "")
            or new in self._confusions.get(old, "")
        )


def _read_thesaurus(path: Path) -> dict[str, tuple[str, ...]]:
    """The three levels of class of each character that is a word. Of its senses, the last is taken."""
    try:
        lines = path.read_text(encoding="gbk").splitlines()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError:
        raise InputError(f"{path}: not GBK text, as ChERRANT's cilin.txt is") from None
    classes: dict[str, tuple[str, ...]] = {}
    for number, line in enumerate(lines, 1):
        if items := line.split():
            if not (code := _CLASS.fullmatch(items[0])):
                raise InputError(f"{path}:{number}: expected a class such as Aa01A01=, and then its words")
            classes |= {word: code.groups() for word in items[1:] if len(word) == 1}
    if not classes:
        raise InputError(f"{path}: holds no words of one character in GBK, as ChERRANT's cilin.txt does")
    return classes
