"""Chinese, which is read character by character."""

from dataclasses import replace

from gector_d.lang.generic.language import GENERIC
from gector_d.lang.zh.guards import GUARDS
from gector_d.lang.zh.sentences import sentences, tokenised_sentences
from gector_d.lang.zh.splice import splice
from gector_d.lang.zh.tokens import join, tokenize

CHINESE = replace(
    GENERIC,
    code="zh",
    space="",
    tokenize=tokenize,
    join=join,
    sentences=sentences,
    tokenised_sentences=tokenised_sentences,
    splice=splice,
    guards=GUARDS,
)
