"""English text as sentences of spaCy's tokens, in the form that the training corpora have."""

from gector_d.lang.en import tokenizer
from gector_d.lang.generic.sentences import Splitter
from gector_d.lang.generic.tokens import Cutter

# spaCy leaves the full stop on most abbreviations, but not on these.
_ABBREVIATIONS = frozenset(
    "al approx ca cf ch dept ed eds eq esp est etc ex excl fig figs ft hr hrs ibid incl lb lbs max min misc "
    "no nos oz pp ref resp sec sect tel viz vol vols vs".split()
)
_SPLITTER = Splitter(Cutter(tokenizer.split).cut, _ABBREVIATIONS)

tokenize = _SPLITTER.tokenize
sentences = _SPLITTER.sentences
tokenised_sentences = _SPLITTER.tokenised_sentences
