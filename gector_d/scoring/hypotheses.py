"""Reading a text that should line up with the source sentences, and saying why when it does not."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from os import PathLike
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import Indel

from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM, read_lines

type Sentence = tuple[str, ...]
type Text = str | PathLike[str] | Iterable[str | Sequence[str]]
"""The path of a file with one tokenised sentence a line, or the sentences as strings or lists of tokens."""

# Similarity is the share of two sentences' words that they have in common, in order.
_UNRELATED = 0.25
_UNLIKE = 0.5
_ALIKE = 0.75
_TELLING_WORDS = 4  # shorter sentences are alike by chance
_TELLING_LINES = 10  # fewer lines may all be rewritten beyond recognition

# What tokenisers split from the word before: punctuation, and clitics.
_ENDINGS = [re.compile(r"[,.!?]$"), re.compile(r"(n['’]t|['’](s|m|d|re|ve|ll))$")]
_SUBWORD = re.compile(r"^(▁|Ġ|##)\w|\w@@$")


def read_sentences(text: Text) -> list[Sentence]:
    lines = read_lines(Path(text)) if isinstance(text, str | PathLike) else text
    return [tuple((line if isinstance(line, str) else " ".join(line)).split()) for line in lines]


def read_hypotheses(
    text: Text,
    sources: Sequence[Sentence],
    retokenise: Callable[[list[Sentence]], list[Sentence]] = list,
    *,
    check: bool = True,
) -> list[Sentence]:
    """One sentence of `text` for each source. With `check`, they must look like corrections of them."""
    sentences = read_sentences(text)
    while len(sentences) > len(sources) and not sentences[-1]:
        sentences.pop()
    if len(sentences) != len(sources):
        raise InputError(
            f"{text_name(text)}: has {len(sentences)} lines, but there are {len(sources)} source sentences"
        )
    sentences = retokenise(sentences)
    if check:
        refuse_faults(text, sentences, sources)
    return sentences


def refuse_faults(text: Text, sentences: Sequence[Sentence], sources: Sequence[Sentence]) -> None:
    """Stop if the `sentences` of `text` do not look like corrections of `sources`."""
    for line, cause in _faults(sentences, sources):
        raise InputError(f"{text_name(text)}:{line + 1}: {cause}")


def text_name(text: Text) -> str:
    if not isinstance(text, str | PathLike):
        return "the text"
    return "standard input" if Path(text) == STANDARD_STREAM else str(text)


def _faults(sentences: Sequence[Sentence], sources: Sequence[Sentence]) -> Iterator[tuple[int, str]]:
    """Yield the index of a line and what it shows to be wrong, the most specific cause first."""
    pieces = _new_tokens(_SUBWORD, sentences, sources)
    if len(pieces) > len(sources) / 2:
        yield pieces[0][0], f"{pieces[0][1]!r} is a subword; join subwords into the source's tokens"

    ours, theirs = list(map(_fingerprint, sentences)), list(map(_fingerprint, sources))
    similarity = list(map(Indel.normalized_similarity, ours, theirs, strict=True))
    unrelated = [line for line, share in enumerate(similarity) if share < _UNRELATED]
    mostly_unrelated = len(unrelated) >= max(_TELLING_LINES, 0.8 * len(sources))
    # Lines out of order come at least in twos. The wrong file has a few too, thanks to stock phrases.
    enough = len(unrelated) // 4 if mostly_unrelated else 2
    strays = list(islice(_strays(ours, theirs, similarity), enough))
    if len(strays) == enough:
        line, source = strays[0]
        yield line, f"looks like source sentence {source + 1}; lines are shifted or out of order"

    for ending in _ENDINGS:
        joined = [each for each in _new_tokens(ending, sentences, sources) if not ending.match(each[1])]
        if joined and _count(ending, sentences) < len(joined) and _count(ending, sources):
            yield joined[0][0], f"not tokenised like the source, which would split {joined[0][1]!r}"

    if mostly_unrelated:
        cause = f"{len(unrelated)} of {len(sources)} lines have next to nothing in common with their sources"
        yield unrelated[0], f"{cause}; is this the right file?"


def _strays(ours: list[str], theirs: list[str], similarity: list[float]) -> Iterator[tuple[int, int]]:
    """Yield each line that is unlike its own source but like one that lost its line, with that source."""
    lost = {line: words for line, words in enumerate(theirs) if similarity[line] < _UNLIKE}
    for line in lost:
        if len(ours[line]) >= _TELLING_WORDS:
            best = process.extractOne(
                ours[line], lost, scorer=Indel.normalized_similarity, score_cutoff=_ALIKE
            )
            if best:
                yield line, best[2]


def _new_tokens(
    pattern: re.Pattern[str], sentences: Sequence[Sentence], sources: Sequence[Sentence]
) -> list[tuple[int, str]]:
    """The tokens in which `pattern` is found and that their source lacks, each with its line."""
    return [
        (line, token)
        for line, (sentence, source) in enumerate(zip(sentences, sources, strict=True))
        if sentence != source
        for known in [set(source)]
        for token in sentence
        if token not in known and pattern.search(token)
    ]


def _count(pattern: re.Pattern[str], sentences: Sequence[Sentence]) -> int:
    return sum(1 for sentence in sentences for token in sentence if pattern.match(token))


def _fingerprint(sentence: Sentence) -> str:
    """One character for each word, so that comparing sentences is comparing short strings."""
    return "".join(map(_character, sentence))


@lru_cache(maxsize=1 << 16)
def _character(token: str) -> str:
    letters = "".join(filter(str.isalnum, token.casefold()))
    return chr(zlib.crc32(letters.encode()) % 0x110000) if letters else ""
