"""Explaining the change from one form of an English word to another."""

from gector_d.edits.tags import Op
from gector_d.lang.en import lexicon

_AGREE = "Make the verb agree with its subject"
_PAST = "Use the past tense here"
_PRESENT = "Use the present tense here"
_PLURAL = "Use the plural here"
_SINGULAR = "Use the singular here"

_PRESENTS = ("am is are", "has have", "does do", "isn't aren't", "hasn't haven't", "doesn't don't")
_PASTS = ("was were", "had", "did", "wasn't weren't", "hadn't", "didn't")
_MODALS = frozenset("can could will would shall should may might".split())
_FIXED = {
    ("this", "these"): _PLURAL,
    ("that", "those"): _PLURAL,
    ("these", "this"): _SINGULAR,
    ("those", "that"): _SINGULAR,
    ("person", "people"): _PLURAL,
    ("people", "person"): _SINGULAR,
    ("was", "were"): 'Use "were" here',  # it may be the subjunctive
}
_BY_FORMS = {
    frozenset({"VBD"}): _PAST,
    frozenset({"VBN"}): "Use the past participle here",
    frozenset({"VBD", "VBN"}): "Use the past form of the verb",
    frozenset({"VBG"}): 'Use the "-ing" form here',
    frozenset({"JJR"}): "Use the comparative here",
    frozenset({"JJS"}): "Use the superlative here",
}
# "Friends" is a noun, whatever the dictionary allows, as "friended" is this many times rarer.
_NOUN_ODDS = 20


def explain_form(word: str, fix: str, tag: str) -> str | None:
    """Why `word` becomes `fix`, if they are forms of one word. Both are in lower case."""
    if known := _FIXED.get((word, fix)) or _auxiliary(word, fix):
        return known
    if word in _MODALS:  # "would" is not always the past of "will"
        return None
    old: set[str] = set()
    new: set[str] = set()
    for paradigm in lexicon.paradigms(word):
        if forms := {form for form, spellings in paradigm.items() if fix in spellings}:
            new |= forms
            old |= {form for form, spellings in paradigm.items() if word in spellings}
    if not new:
        return None
    if {"NN", "NNS"} & new and _is_noun(word, fix, new):
        return _SINGULAR if "NN" in new else _PLURAL
    if "VBZ" in new and "VB" in old:
        # Only a verb's tag can be trusted: "my father works" is tagged as a plural, like "my works".
        verb = "NNS" not in new or Op.INFLECT in tag or Op.VERB in tag
        return _AGREE if verb else 'Use the "-s" form here'
    if "VB" in new and "VB" not in old:
        noun = "NNS" in old and "VBZ" in old and not (Op.INFLECT in tag or Op.VERB in tag)
        return 'Use the form without "-s" here' if noun else "Use the plain form of the verb"
    return _BY_FORMS.get(frozenset(new), f'Use the form "{fix}" here')


def _auxiliary(word: str, fix: str) -> str | None:
    for present, past in zip(map(str.split, _PRESENTS), map(str.split, _PASTS), strict=True):
        if word in present + past and fix in present + past and fix not in ("have", "do", "had"):
            return _AGREE if (word in past) == (fix in past) else _PAST if fix in past else _PRESENT
    return None


def _is_noun(word: str, fix: str, forms: set[str]) -> bool:
    """Whether two forms of a noun are seldom or never forms of a verb as well."""
    if not forms & {"VB", "VBZ"}:
        return True
    counts = lexicon.frequencies()
    past = lexicon.inflect(word, "VBD")
    return past is not None and counts.get(past, 0) * _NOUN_ODDS < counts.get(max(word, fix, key=len), 0)
