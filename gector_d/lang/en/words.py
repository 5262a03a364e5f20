"""What the rules know about single words. All take lower case."""

import Levenshtein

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
FUNCTION_WORDS = (SUBJECTS | AUXILIARIES | CONJUNCTIONS).union(
    "a an the this these those some any all each every both either neither no not none another other others "
    "such much many more most few little me him her us them my your his its our their mine yours hers ours "
    "theirs 's be been being of to in on at by for from with without about as into onto over under up down "
    "out off through between among during before after against around across along towards toward within "
    "upon than then also too very here now yet nor however therefore thus besides despite nevertheless "
    "moreover furthermore everyone everybody everything someone somebody something anyone anybody anything "
    "nobody nothing one yes well please except instead".split()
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
