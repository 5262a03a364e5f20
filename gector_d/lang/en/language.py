"""English."""

from dataclasses import replace

from gector_d.lang.en import sentences
from gector_d.lang.en.contractions import EnglishSplicer
from gector_d.lang.en.explain import rule
from gector_d.lang.en.guards import GUARDS
from gector_d.lang.en.phrases import are_rivals, are_tied, is_inert
from gector_d.lang.en.style import is_style
from gector_d.lang.en.tense import shows_past
from gector_d.lang.en.words import relate
from gector_d.lang.generic.language import GENERIC

ENGLISH = replace(
    GENERIC,
    code="en",
    tokenize=sentences.tokenize,
    sentences=sentences.sentences,
    tokenised_sentences=sentences.tokenised_sentences,
    splice=EnglishSplicer.splice,
    relate=relate,
    are_tied=are_tied,
    are_rivals=are_rivals,
    is_inert=is_inert,
    guards=GUARDS,
    is_style=is_style,
    rule=rule,
    shows_past=shows_past,
)
