"""The tags that a model can predict, stored as in GECToR: `labels.txt`, one name a line."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path

from gector_d.corpora.pairs import Pair
from gector_d.edits.extract import extract_tags
from gector_d.edits.tags import DELETE, KEEP, PADDING, SPELL, UNKNOWN, WORD_OPS, WORDLESS, Op, Tag
from gector_d.edits.transforms import gector_name, names, native_name
from gector_d.errors import InputError
from gector_d.files import read_lines, write_text
from gector_d.models.folder import LABELS


class Head(StrEnum):
    """The two tag heads. Each needs its own shape of vocabulary."""

    FACTORISED = "factorised"
    FLAT = "flat"


DEFAULT_SIZE = {Head.FACTORISED: 4000, Head.FLAT: 5000}
"""Words for the factorised head, tags for the flat one."""


class Vocabulary:
    def __init__(self, tags: Iterable[Tag]) -> None:
        self.tags = tuple(tags)
        self.ids = {tag: number for number, tag in enumerate(self.tags)}
        self._replace_ids = {tag.arg: number for tag, number in self.ids.items() if tag.op is Op.REPLACE}

    def __len__(self) -> int:
        return len(self.tags)

    @classmethod
    def of_words(cls, words: Iterable[str]) -> "Vocabulary":
        """The factorised layout: wordless tags, then REPLACE, then APPEND with each word, unknown first."""
        words = dict.fromkeys(["", *words])
        return cls([*WORDLESS, *(Tag(op, word) for op in WORD_OPS for word in words)])

    @classmethod
    def build(cls, pairs: Iterable[Pair], head: Head, size: int | None = None) -> "Vocabulary":
        """The commonest tags or words in the edits of `pairs`. Of equals, commoner words come first."""
        size = size or DEFAULT_SIZE[head]
        name = gector_name if head is Head.FLAT else native_name
        tags: Counter[Tag] = Counter()
        seen: Counter[str] = Counter()
        for pair in pairs:
            seen.update(pair.target)
            tags.update(tag for chain in extract_tags(pair.source, pair.target, name) for tag in chain)
        if head is Head.FLAT:
            ranked = sorted(tags, key=lambda tag: (-tags[tag], -seen[tag.arg], tag))
            return cls([*list(dict.fromkeys([KEEP, DELETE, *ranked]))[: max(size, 2)], UNKNOWN, PADDING])
        edits = {word: tags[Tag(Op.REPLACE, word)] + tags[Tag(Op.APPEND, word)] for word in seen}
        words = sorted(filter(edits.get, edits), key=lambda word: (-edits[word], -seen[word], word))
        return cls.of_words(words[:size])

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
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

    @property
    def words(self) -> Sequence[str]:
        """The words of the REPLACE and APPEND tags, each once."""
        return list(dict.fromkeys(tag.arg for tag in self.tags if tag.op in WORD_OPS))

    def shaped_for(self, head: Head) -> "Vocabulary":
        """This vocabulary, or the nearest one that `head` can be trained on."""
        if head is Head.FACTORISED:
            return self.of_words(self.words)
        return self if UNKNOWN in self.ids else Vocabulary([*self.tags, UNKNOWN])

    def name(self, token: str, word: str, previous: str) -> Tag:
        """The namer for `extract_tags` that picks the most general tag in this vocabulary."""
        known = (tag for tag in names(token, word, previous, spelling=SPELL in self.ids) if tag in self.ids)
        return next(known, Tag(Op.REPLACE, word))

    def label(self, tag: Tag) -> int:
        """The id of `tag`, or of the tag that stands for unknown ones."""
        if tag in self.ids:
            return self.ids[tag]
        return self.ids[Tag(tag.op) if Tag(tag.op) in self.ids else UNKNOWN]

    def own_replacement(self, token: str) -> int:
        """The id of the tag that would replace `token` with itself, or -1."""
        return self._replace_ids.get(token, -1)

    def coverage(self, pairs: Iterable[Pair]) -> tuple[int, int]:
        """How many of the tags, other than KEEP, that `pairs` need are in the vocabulary, and of how many."""
        covered = Counter(
            tag in self.ids
            for pair in pairs
            for chain in extract_tags(pair.source, pair.target, self.name)
            for tag in chain
            if tag != KEEP
        )
        return covered[True], covered.total()
