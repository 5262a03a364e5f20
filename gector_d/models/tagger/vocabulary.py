"""The tags that a model can predict, stored as in GECToR: `labels.txt`, one name a line."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from gector_d.edits.extract import extract_tags
from gector_d.edits.tags import (
    DELETE,
    KEEP,
    PADDING,
    RESPACINGS,
    SPELL,
    SPLIT_WORDS,
    UNKNOWN,
    WORD_OPS,
    WORDLESS,
    Chain,
    Op,
    Tag,
    Tokens,
)
from gector_d.edits.transforms import contextual_name, gector_name, names, native_name, plain_name
from gector_d.errors import InputError
from gector_d.files import read_lines, write_text
from gector_d.lang.en.words import is_known
from gector_d.models.folder import LABELS

if TYPE_CHECKING:
    from gector_d.corpora.pairs import Pair


class Head(StrEnum):
    """The two tag heads. Each needs its own shape of vocabulary."""

    FACTORISED = "factorised"
    FLAT = "flat"


DEFAULT_SIZE = {Head.FACTORISED: 4000, Head.FLAT: 5000}
"""Words for the factorised head, tags for the flat one."""


_SLIP_RATE = 0.1  # what one use of a word counts for, beside one edit that writes it
_PLAIN_WORD = re.compile(r"\b[a-z]{3,}\b(?!['’]t)")


class Vocabulary:
    def __init__(self, tags: Iterable[Tag]) -> None:
        self.tags = tuple(tags)
        self.ids = {tag: number for number, tag in enumerate(self.tags)}
        self.wordless = [tag for tag in self.tags if tag.op not in WORD_OPS]
        self._replace_ids = {tag.arg: number for tag, number in self.ids.items() if tag.op is Op.REPLACE}

    def __len__(self) -> int:
        return len(self.tags)

    @classmethod
    def of_words(cls, words: Iterable[str], *, by_context: bool = True) -> Vocabulary:
        """The factorised layout: wordless tags, then REPLACE, then APPEND with each word, unknown first."""
        words = dict.fromkeys(["", *words])
        return cls(
            [*WORDLESS, *RESPACINGS * by_context, *(Tag(op, word) for op in WORD_OPS for word in words)]
        )

    @classmethod
    def build(
        cls,
        pairs: Iterable[Pair],
        head: Head,
        size: int | None = None,
        text: Iterable[str] = (),
        *,
        by_context: bool = True,
        language: str = "en",
    ) -> Vocabulary:
        """The commonest tags or words in the edits of `pairs`. Of equals, commoner words come first.

        A factorised head that spells `by_context` may need any plain word as the fix for a misspelling, so
        common ones count too, in the corrected sentences and in the lines of `text`.
        """
        size = size or DEFAULT_SIZE[head]
        name = gector_name if head is Head.FLAT else native_name
        extract = partial(extract_tags, name=name) if language == "en" else _plain_tags
        by_context = by_context and language == "en"
        tags: Counter[Tag] = Counter()
        seen = Counter(word for line in text for word in _PLAIN_WORD.findall(line))
        for pair in pairs:
            seen.update(pair.target)
            tags.update(tag for chain in extract(pair.source, pair.target) for tag in chain)
        if head is Head.FLAT:
            ranked = sorted(tags, key=lambda tag: (-tags[tag], -seen[tag.arg], tag))
            return cls([*list(dict.fromkeys([KEEP, DELETE, *ranked]))[: max(size, 2)], UNKNOWN, PADDING])
        edits = {word: float(sum(tags[Tag(op, word)] for op in WORD_OPS)) for word in seen}
        for word in filter(_is_plain, seen) if by_context else ():
            edits[word] += _SLIP_RATE * seen[word]
        words = sorted(filter(edits.get, edits), key=lambda word: (-edits[word], -seen[word], word))
        return cls.of_words(words[:size], by_context=by_context)

    @classmethod
    def load(cls, folder: Path) -> Vocabulary:
        path = folder / LABELS
        tags: dict[Tag, None] = {}
        for number, line in enumerate(read_lines(path), 1):
            if name := line.strip():
                try:
                    tag = Tag.parse(name)
                except InputError as error:
                    raise InputError(f"{path}:{number}: {error}") from None
                if tag in tags:
                    raise InputError(f"{path}:{number}: {name} is listed twice")
                tags[tag] = None
        if not {KEEP, DELETE} <= tags.keys():
            raise InputError(f"{path}: a vocabulary needs {KEEP} and {DELETE}")
        return cls(tags)

    def save(self, folder: Path) -> None:
        with write_text(folder / LABELS) as file:
            file.writelines(f"{tag}\n" for tag in self.tags)

    @cached_property
    def spells_by_context(self) -> bool:
        """Whether the REPLACE words choose the fix for a SPELL. Otherwise the dictionary alone does.

        It came in with the tags of `RESPACINGS`, so a model that lacks them was not trained for it.
        """
        return SPLIT_WORDS in self.ids

    @cached_property
    def words(self) -> Sequence[str]:
        """The words of the REPLACE and APPEND tags, each once."""
        return list(dict.fromkeys(tag.arg for tag in self.tags if tag.op in WORD_OPS))

    def shaped_for(self, head: Head, *, by_context: bool = True) -> Vocabulary:
        """This vocabulary, or the nearest one that `head` can be trained on."""
        if head is Head.FACTORISED:
            laid_out = self.tags[: len(WORDLESS)] == WORDLESS
            return self.of_words(self.words, by_context=self.spells_by_context if laid_out else by_context)
        return self if UNKNOWN in self.ids else Vocabulary([*self.tags, UNKNOWN])

    def extract(self, source: Tokens, target: Tokens, language: str = "en") -> list[Chain]:
        """The tags that a model with this vocabulary should learn for a pair."""
        if language != "en":
            return _plain_tags(source, target)
        if self.spells_by_context:
            return extract_tags(source, target, contextual_name, respace=True)
        return extract_tags(source, target, self.name)

    def name(self, token: str, word: str, previous: str) -> Tag:
        """The namer for `extract_tags` that picks the most general tag in this vocabulary."""
        known = (
            tag for tag in names(token, word, previous, by_dictionary=SPELL in self.ids) if tag in self.ids
        )
        return next(known, Tag(Op.REPLACE, word))

    def label(self, tag: Tag) -> int:
        """The id of `tag`, or of the tag that stands for unknown ones.

        A SPELL with its word is numbered past the end, as if a third block of words followed the two.
        """
        if tag.op is Op.SPELL and tag.arg:
            return self.label(Tag(Op.REPLACE, tag.arg.lower())) + 2 * len(self.words)
        if tag in self.ids:
            return self.ids[tag]
        return self.ids[Tag(tag.op) if Tag(tag.op) in self.ids else UNKNOWN]

    def own_replacement(self, token: str) -> int:
        """The id of the tag that would replace `token` with itself, or -1."""
        return self._replace_ids.get(token, -1)

    def coverage(self, pairs: Iterable[Pair], language: str = "en") -> tuple[int, int]:
        """How many of the tags, other than KEEP, that `pairs` need are in the vocabulary, and of how many."""
        covered = Counter(
            tag in self.ids or tag.op is Op.SPELL
            for pair in pairs
            for chain in self.extract(pair.source, pair.target, language)
            for tag in chain
            if tag != KEEP
        )
        return covered[True], covered.total()


def _plain_tags(source: Tokens, target: Tokens) -> list[Chain]:
    """Only English has tags that inflect and spell."""
    return extract_tags(source, target, plain_name, inflect=False)


def _is_plain(word: str) -> bool:
    return bool(_PLAIN_WORD.fullmatch(word)) and is_known(word)
