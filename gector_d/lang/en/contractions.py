"""Contractions are two tokens but one written word, so an edit to either half must mend the other."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gector_d.edits.changes import Change
from gector_d.edits.tags import MERGE_SPACE
from gector_d.lang.generic.spacing import Cling, Word, is_word
from gector_d.lang.generic.splice import Splicer
from gector_d.lang.generic.typography import Typography, normalise
from gector_d.lang.sentence import Sentence

_PRONOUNS = frozenset("i you he she it we they who that there what this".split())
_MODALS = frozenset("could should would might must".split())
_AUXILIARIES = _MODALS | set("can will shall do does did is are was were has have had need dare".split())

# Each clitic's full form, and the words that it can lean on (None for any).
_CLITICS: dict[str, tuple[str, frozenset[str] | None]] = {
    "n't": ("not", _AUXILIARIES),
    "'m": ("am", frozenset({"i"})),
    "'re": ("are", frozenset("you we they who what".split())),
    "'ve": ("have", _MODALS | set("i you we they who n't".split())),
    "'ll": ("will", _PRONOUNS),
    "'d": ("would", None),
    "'s": ("is", None),
}
_BARE = {clitic.replace("'", ""): clitic for clitic in _CLITICS}
# What spaCy makes of "dont", "gonna", "gotta" and "cannot".
_TAILS = {**_BARE, "na": "to", "ta": "to", "not": "not"}
_BEFORE_NT = {"can": "ca", "will": "wo", "shall": "sha"}
_SHORT_MODALS = {short: full for full, short in _BEFORE_NT.items()}
_STEMS = {**_SHORT_MODALS, "ai": "is", "gon": "going"}
_SILENT = re.compile("[aeiouyh']")


class EnglishSplicer(Splicer):
    def typed(self, changes: Sequence[Change]) -> Sequence[Change]:
        """A word that is replaced takes its tail with it, so the tail cannot join the next: "theyre keys"."""
        ends = {change.end for change in changes}
        return [each for each in changes if not (each.start in ends and steals_tail(self.sentence, each))]

    def reach(self, change: Change) -> tuple[int, int]:
        start, end = change.start, change.end
        while is_tail(self.sentence, end):
            end += 1
        if start and change.tokens and (_is_clitic(change.tokens[0]) or change.tokens[0] == "'"):
            start -= 1
        while is_tail(self.sentence, start):
            start -= 1
        return start, end

    def mended(self, words: list[Word]) -> list[Word]:
        return _mend(self.sentence, words, self.style)


def _is_clitic(token: str) -> bool:
    return normalise(token).lower() in _CLITICS


def is_tail(sentence: Sentence, index: int) -> bool:
    """Whether a source token is the second half of a written word."""
    if not sentence.touches(index):
        return False
    token = sentence.tokens[index].lower()
    return token in _CLITICS or (token in _TAILS and sentence.tokens[index - 1][-1].isalpha())


def steals_tail(sentence: Sentence, change: Change) -> bool:
    """Whether a change joins the second half of one written word to the word after it."""
    joins = change.tags == (MERGE_SPACE,) and not sentence.touches(change.start + 1)
    return joins and is_tail(sentence, change.start)


def _mend(sentence: Sentence, words: Sequence[Word], style: Typography) -> list[Word]:
    """Spell out the halves of broken contractions, then join each clitic to a word that can take it."""
    mended: list[Word] = []
    for word in _spelt_out(sentence, words, style):
        host = mended[-1] if mended else None
        if host and _belong_together(sentence, host, word):
            word = replace(word, cling=Cling.LEFT)
        elif _is_clitic(word.text):
            full, hosts = _CLITICS[_key(word)]
            if host and is_word(host.text) and (hosts is None or _key(host) in hosts):
                if full == "not" and _key(host) in _BEFORE_NT:
                    mended[-1] = _respelt(host, _BEFORE_NT[_key(host)])
                text = word.text.upper() if len(host.text) > 1 and _is_shouted(host, word) else word.text
                word = replace(word, text=text, cling=Cling.LEFT, slot=None)
            else:
                word = _respelt(word, full)
        if host and (_key(host), _key(word)) == ("can", "not") and not _typed_apart(sentence, word):
            word = replace(word, cling=Cling.LEFT, slot=None)
        mended.append(word)
    return mended


def _spelt_out(sentence: Sentence, words: Sequence[Word], style: Typography) -> Iterator[Word]:
    for index, word in enumerate(words):
        key, origin = _key(word), word.origin
        before, after = words[index - 1] if index else None, next(iter(words[index + 1 : index + 2]), None)
        if key == "'" and origin is None and after and _key(after) in _BARE:
            continue  # the clitic gets an apostrophe of its own
        was_tail = origin is not None and is_tail(sentence, origin)
        if was_tail and origin and before and before.origin is None:
            stem = sentence.tokens[origin - 1]
            if _sounds_like(_key(before), stem.lower() + key) and not _sounds_like(
                _key(before), stem.lower()
            ):
                continue  # "their" for the "they" of "they're" stands for the whole word
        was_stem = origin is not None and is_tail(sentence, origin + 1)
        after_apostrophe = before and before.origin is None and _key(before) == "'" and key in _BARE
        if after_apostrophe or (
            was_tail and key in _TAILS and not (before and _belong_together(sentence, before, word))
        ):
            word = _respelt(word, style.spell(_TAILS[key], opening=False))
        elif origin is None and key in _SHORT_MODALS:
            word = _respelt(word, _SHORT_MODALS[key])
        elif was_stem and key in _STEMS and not (after and _belong_together(sentence, word, after)):
            word = _respelt(word, _STEMS[key])
        yield word


def _sounds_like(word: str, other: str) -> bool:
    return word[0] == other[0] and _SILENT.sub("", word) == _SILENT.sub("", other)


def _belong_together(sentence: Sentence, left: Word, right: Word) -> bool:
    """Whether two words are a contraction of the source that no edit has touched."""
    return left.origin is not None and right.origin == left.origin + 1 and is_tail(sentence, right.origin)


def _typed_apart(sentence: Sentence, word: Word) -> bool:
    return word.origin is not None and not is_tail(sentence, word.origin)


def _is_shouted(host: Word, clitic: Word) -> bool:
    """Whether a clitic needs capitals: `ISN'T` does, but not `NASA's`."""
    return host.text.isupper() and _key(clitic) != "'s"


def _key(word: Word) -> str:
    return normalise(word.text).lower()


def _respelt(word: Word, text: str) -> Word:
    if word.text.isupper() and len(word.text) > 1:
        text = text.upper()
    elif word.text[0].isupper():
        text = text.capitalize()
    return replace(word, text=text, origin=None)
