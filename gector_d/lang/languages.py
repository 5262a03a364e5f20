"""What differs between the languages that a model can have."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, Protocol

from gector_d.edits.changes import Change
from gector_d.edits.edit import Edit
from gector_d.edits.tags import Tag, Tokens
from gector_d.lang.en import sentences as english
from gector_d.lang.en.guards import make_guard
from gector_d.lang.generic.splice import splice
from gector_d.lang.generic.typography import Typography
from gector_d.lang.sentence import Sentence
from gector_d.lang.zh import guards as chinese_guards
from gector_d.lang.zh import sentences as chinese_sentences
from gector_d.lang.zh import splice as chinese_splice
from gector_d.lang.zh import tokens as chinese_tokens

Code = Literal["en", "zh"]


class Splice(Protocol):
    def __call__(
        self, sentence: Sentence, changes: Sequence[Change], style: Typography, *, tokenized: bool = False
    ) -> list[Edit]: ...


class MakeGuard(Protocol):
    def __call__(self, words: Iterable[str], *, rules: bool) -> Callable[[Tokens, int, Tag], bool]: ...


class Language(NamedTuple):
    code: Code
    tokenize: Callable[[str], list[str]]
    sentences: Callable[[str], Iterator[Sentence]]
    tokenised_sentences: Callable[[str], Iterator[Sentence]]
    splice: Splice
    make_guard: MakeGuard


LANGUAGES: dict[Code, Language] = {
    "en": Language(
        "en", english.tokenize, english.sentences, english.tokenised_sentences, splice, make_guard
    ),
    "zh": Language(
        "zh",
        chinese_tokens.tokenize,
        chinese_sentences.sentences,
        chinese_sentences.tokenised_sentences,
        chinese_splice.splice,
        chinese_guards.make_guard,
    ),
}
