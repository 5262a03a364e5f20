"""What holds in any language that puts spaces between its words. It needs no lexicon."""

from gector_d.edits.kinds import Kind
from gector_d.lang.generic import guards
from gector_d.lang.generic.explain import explain
from gector_d.lang.generic.sentences import Splitter, split_chunk
from gector_d.lang.generic.splice import Splicer
from gector_d.lang.language import Language

_SPLITTER = Splitter(split_chunk)

GENERIC = Language(
    code="generic",
    space=" ",
    tokenize=_SPLITTER.tokenize,
    join=" ".join,
    sentences=_SPLITTER.sentences,
    tokenised_sentences=_SPLITTER.tokenised_sentences,
    splice=Splicer.splice,
    relate=lambda word, other: Kind.WRONG_WORD,
    are_tied=lambda left, right: left.end == right.start,
    guards=guards.GUARDS,
    is_style=lambda fix: False,
    explain=explain,
    shows_past=lambda tokens: True,
)
