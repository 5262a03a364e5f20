"""What holds in any language that puts spaces between its words. It needs no lexicon."""

from dataclasses import replace

from gector_d.edits.kinds import Kind
from gector_d.errors import InputError, needs_extra
from gector_d.lang.generic import guards
from gector_d.lang.generic.sentences import Splitter
from gector_d.lang.generic.splice import Splicer
from gector_d.lang.generic.tokens import Cutter, split_at_marks
from gector_d.lang.language import Language

_SPLITTER = Splitter(Cutter(split_at_marks).cut)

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
    are_rivals=lambda left, right: False,
    is_inert=lambda attempt: False,
    guards=guards.GUARDS,
    is_style=lambda fix: False,
    rule=lambda edit, kind, context: None,
    shows_past=lambda tokens: True,
)


def with_spacy_tokens(code: str) -> Language:
    """The generic language, but with spaCy's tokenizer for the language `code`, such as `de`."""
    unknown = InputError(f"language: {code!r} is not en, zh, generic, or spaCy's code for a spaced language")
    if not (code.isascii() and code.isalpha() and code.islower() and len(code) in (2, 3)):
        raise unknown
    with needs_extra("languages"):
        import spacy
    try:
        tokenizer = spacy.blank(code).tokenizer
    except ImportError as error:
        raise unknown from error
    if not isinstance(tokenizer, spacy.tokenizer.Tokenizer):
        raise unknown
    splitter = Splitter(Cutter(lambda text: (token.text for token in tokenizer(text))).cut)
    return replace(GENERIC, code=code, tokenize=splitter.tokenize, sentences=splitter.sentences)
