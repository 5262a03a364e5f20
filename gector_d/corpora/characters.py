"""From a Chinese corpus as it is written, segmented or not, to character tokens."""

from collections.abc import Sequence
from pathlib import Path

from gector_d.corpora.m2 import M2Sentence
from gector_d.edits.tags import Tokens
from gector_d.errors import InputError
from gector_d.lang.zh.tokens import is_chinese, tokenize

SAMPLE = 50
"""How many sentences tell a file's language."""


def characters(words: Tokens) -> list[str]:
    """The tokens of a sentence that was split at white space."""
    # Text with a space after every character has them inside its figures and Latin words too.
    return tokenize(("" if all(len(word) == 1 for word in words) else " ").join(words))


def in_characters(sentence: M2Sentence) -> M2Sentence:
    """A sentence and its annotators' targets as character tokens."""
    targets = map(characters, sentence.targets())
    return M2Sentence.rewritten(sentence.line, characters(sentence.source), targets)


def are_chinese(sentences: Sequence[Tokens]) -> bool:
    """Whether a corpus is Chinese, judging by sentences from all over it."""
    return is_chinese(word for each in sentences[:: len(sentences) // SAMPLE + 1] for word in each)


def are_unsegmented(sentences: Sequence[Tokens]) -> bool:
    """Whether splitting at white space, as for English, has made one token of each Chinese sentence."""
    return sum(map(len, sentences)) < 2 * len(sentences) and are_chinese(sentences)


def refuse_unsegmented(sample: Sequence[Tokens], path: Path) -> None:
    if are_unsegmented(sample):
        raise InputError(f'{path}: is Chinese; give --language zh, or language = "zh" in a recipe')
