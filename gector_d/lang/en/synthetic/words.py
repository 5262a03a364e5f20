"""Word classes, by which a mistake seen on one word carries over to words like it. No tagger is run."""

from functools import lru_cache

from gector_d.edits.tags import Tokens
from gector_d.lang.en import lexicon
from gector_d.lang.en.words import FUNCTION_WORDS

EDGE = "<edge>"
NAME = "<name>"
NUMBER = "<number>"
ADVERB = "<adverb>"
OTHER = "<other>"

# Each of these is a class of its own, as is each punctuation mark.
_CLOSED = FUNCTION_WORDS.union(
    "myself yourself himself herself itself ourselves themselves having like "
    "only even just never always often still already ago".split()
)

# A word that can be a noun or a verb goes by how often its -ed and -ing forms are written, against the rest.
_MOSTLY_NOUN = 0.1
_MOSTLY_VERB = 0.5


def classes(tokens: Tokens) -> list[str]:
    """The class of each token of a sentence."""
    found = list(map(word_class, tokens))
    if found and found[0] == NAME and tokens[0].istitle() and found[1:2] != [NAME]:
        common = word_class(tokens[0].lower())
        found[0] = NAME if common in (OTHER, "NN") else common
    return found


@lru_cache(maxsize=1 << 18)
def word_class(token: str) -> str:
    """A function word or mark itself, a class such as NAME, or the forms that a word can be: `NNS|VBZ`."""
    word = token.lower()
    if word in _CLOSED and token[1:] == word[1:]:
        return word
    if any(map(str.isdigit, token)):
        return NUMBER
    if not any(map(str.isalpha, token)):
        return token
    if token != word:
        return NAME
    return "|".join(_forms(word)) or (ADVERB if word.endswith("ly") else OTHER)


def is_closed(token: str) -> bool:
    """Whether `token` is a function word or a punctuation mark."""
    return word_class(token) == token.lower()


def forms(token: str) -> list[str]:
    """The Penn Treebank forms that `token` is likely to be, if it is a noun, verb or adjective."""
    return word_class(token.lower()).split("|")


def _forms(word: str) -> list[str]:
    paradigms = lexicon.paradigms(word)
    found = {form for paradigm in paradigms for form, spellings in paradigm.items() if word in spellings}
    found.discard("VBP")
    if "NN" in found:
        found.discard("NNS")  # mass nouns are listed as their own plurals
    nouns, verbs = found & {"NN", "NNS"}, found & {"VB", "VBZ"}
    if nouns and verbs:
        verbal = _count(paradigms, "VBD", "VBG") / (1 + _count(paradigms, "VB", "VBZ", "VBD", "VBG"))
        if verbal < _MOSTLY_NOUN:
            found -= verbs
        elif verbal > _MOSTLY_VERB:
            found -= nouns
    return sorted(found)


def _count(paradigms: tuple[lexicon.Paradigm, ...], *wanted: str) -> int:
    words = {word for paradigm in paradigms for form in wanted for word in paradigm.get(form, ())}
    return sum(lexicon.frequencies().get(word, 0) for word in words)
