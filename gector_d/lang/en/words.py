"""What the rules know about single words. All take lower case."""

import re

import Levenshtein
from rapidfuzz.distance import OSA

from gector_d.edits.kinds import Kind
from gector_d.lang.en import lexicon
from gector_d.lang.en.dialects import other_spellings

ARTICLES = frozenset("a an the".split())
SUBJECTS = frozenset("i you he she it we they there".split())
AUXILIARIES = frozenset(
    "am is are was were has have had do does did can ca could will wo would shall should may might must "
    "'m 're 've 'll 'd n't".split()
)
CONJUNCTIONS = frozenset(
    "and but or so because although though while whereas if unless when whenever where since that which who "
    "whom whose what why how whether until".split()
)
DETERMINERS = ARTICLES.union(
    "this these those some any all each every both either neither no another other such much many more most "
    "few little my your his her its our their".split()
)
PREPOSITIONS = frozenset(
    "of to in on at by for from with without about as into onto over under up down out off through between "
    "among during before after against around across along towards toward within upon".split()
)
MODALS = frozenset("can could will would shall should may might must".split())
FUNCTION_WORDS = (SUBJECTS | AUXILIARIES | CONJUNCTIONS | DETERMINERS | PREPOSITIONS).union(
    "not none others me him us them mine yours hers ours theirs 's be been being "
    "than then also too very here now yet nor however therefore thus besides despite nevertheless "
    "moreover furthermore everyone everybody everything someone somebody something anyone anybody anything "
    "nobody nothing one yes well please except instead".split()
)
_ADVERBS = frozenset(
    "not n't always never often also just still already even ever sometimes all both".split()
)
_ENDING = re.compile("(?:ed|d|es|s|er|est|ing)$")
# lemminflect has none of these as forms of each other.
_PARADIGMS = ({"this", "these"}, {"that", "those"}, {"person", "people"})


def is_adverb(word: str) -> bool:
    """Whether `word` may stand between a verb and its subject or auxiliary."""
    return word in _ADVERBS or (
        word.endswith("ly") and not any("NN" in each for each in lexicon.paradigms(word))
    )


def is_known(word: str) -> bool:
    """Whether the dictionaries have `word`, in British or American spelling."""
    return word in FUNCTION_WORDS or any(map(lexicon.is_word, (word, *other_spellings(word))))


def frequency(word: str) -> int:
    """The corpus count of the commonest form of `word`, in either spelling."""
    counts = lexicon.frequencies()
    return max(counts.get(each, 0) for form in lexicon.forms(word) for each in (form, *other_spellings(form)))


def are_related(word: str, other: str) -> bool:
    """Whether two words are forms of each other, or nearly alike."""
    return other in lexicon.forms(word) or Levenshtein.ratio(word, other) >= 0.7


def relate(word: str, other: str) -> Kind:
    """Whether `other` is a form of `word`, its right spelling, or a different word."""
    if word.endswith("nt") and word[:-2] in AUXILIARIES and other.endswith("n't"):
        word = word[:-2] + "n't"
    if word.endswith("n't") and other.endswith("n't") and is_known(word[:-3]):
        word, other = word[:-3], other[:-3]
    if {word, other} in _PARADIGMS or (word not in MODALS and other in lexicon.forms(word)):
        return Kind.WORD_FORM
    if word.removesuffix("'s") == other.removesuffix("'s"):
        return Kind.WORD_FORM
    near = OSA.distance(word, other) <= max(lexicon.MAX_SPELLING_DISTANCE, len(word) // 3)
    stem = word.removesuffix("n't") if word.endswith("n't") else word.partition("'")[0]
    misspelt = word.isascii() and stem.isalpha() and (not is_known(stem) or word.endswith("'nt"))
    return Kind.SPELLING if misspelt and (near or other in regular_forms(word)) else Kind.WRONG_WORD


def regular_forms(word: str) -> frozenset[str]:
    """The forms of the word that `word` would be a regular form of: "bought" is among those of "buyed"."""
    return lexicon.forms(_ENDING.sub("", word))
