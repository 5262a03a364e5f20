"""English words: their forms, from lemminflect, and their spelling, from SymSpell.

Both libraries are slow to load, so each is imported when it is first needed.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

MAX_SPELLING_DISTANCE = 2

Paradigm = Mapping[str, tuple[str, ...]]
"""The spellings of each form of one lemma, by Penn Treebank tag, the usual spelling first."""


@lru_cache(maxsize=1 << 15)
def paradigms(word: str) -> tuple[Paradigm, ...]:
    """The paradigm of each noun, verb and adjective that the lower-case `word` can be a form of."""
    import lemminflect

    lemmas = lemminflect.getAllLemmas(word)
    tables = (
        lemminflect.getAllInflections(lemma, part)
        for part in ("NOUN", "VERB", "ADJ")
        for lemma in lemmas.get(part, ())
    )
    # lemminflect leaves out a participle that is spelt like the past tense.
    return tuple(
        {"VBN": table["VBD"], **table} if "VBG" in table and "VBD" in table else table for table in tables
    )


def inflect(word: str, form: str, *, current: str | None = None) -> str | None:
    """Put the lower-case `word` into `form`, if it has one that differs. It must be in the form `current`."""
    for paradigm in paradigms(word):
        spellings = paradigm.get(form, ())
        if current and word not in paradigm.get(current, ()):
            continue
        # Mass nouns list their singular as a plural too. Anywhere else, a word that is already in the
        # form could only turn into a variant spelling.
        if word in spellings and not (form == "NNS" and word in paradigm.get("NN", ())):
            continue
        for spelling in spellings:
            if spelling != word and " " not in spelling:
                return spelling
    return None


def is_word(word: str) -> bool:
    """Whether either dictionary has the lower-case `word`."""
    return word in frequencies() or bool(paradigms(word))


@lru_cache(maxsize=1 << 15)
def respell(word: str) -> str | None:
    """The commonest of the nearest dictionary words, if the lower-case `word` is not one itself."""
    if not (word.isascii() and word.isalpha()) or is_word(word):
        return None
    from symspellpy import Verbosity

    suggestions = _speller().lookup(word, Verbosity.TOP)
    return suggestions[0].term if suggestions else None


@cache
def frequencies() -> Mapping[str, int]:
    """The words of SymSpell's English dictionary, with their counts."""
    text = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text(encoding="utf-8-sig")
    entries = map(str.split, text.splitlines())
    return {word: int(count) for word, count in entries if word.isalpha()}


@cache
def _speller() -> Any:
    from symspellpy import SymSpell

    speller = SymSpell(MAX_SPELLING_DISTANCE)
    for word, count in frequencies().items():
        speller.create_dictionary_entry(word, count)
    return speller
