"""Explaining the change from one form of an English word to another, by the word that governs it."""

from gector_d.edits.tags import Op
from gector_d.lang.en import lexicon
from gector_d.lang.en.guards.numbers import is_count
from gector_d.lang.en.words import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    MODALS,
    PREPOSITIONS,
    SUBJECTS,
    is_adverb,
)

_SINGULAR_SUBJECTS = frozenset("he she it everyone everybody someone somebody nobody everything".split())
_PLURAL_SUBJECTS = frozenset("we they people".split())
_ONE = frozenset("a an one each every another".split())
_SEVERAL = frozenset("many several few both these those".split())
_BEFORE_PLAIN = MODALS | {"do", "does", "did", "to"}
_BEFORE_PARTICIPLE = frozenset("has have had 've".split())
_FINITE = ("am is are", "was were", "has have", "does do")
_SHORT_FORMS = {"ca": "can", "wo": "will", "'ll": "will", "'ve": "have"}
_BY_FORMS = {
    frozenset({"VBD"}): "Use the past tense here",
    frozenset({"VBN"}): "Use the past participle here",
    frozenset({"VBD", "VBN"}): "Use the past form of the verb",
    frozenset({"VBG"}): 'Use the "-ing" form here',
    frozenset({"JJR"}): "Use the comparative here",
    frozenset({"JJS"}): "Use the superlative here",
}
# "Friends" is a noun, whatever the dictionary allows, as "friended" is this many times rarer.
_NOUN_ODDS = 20


def explain_form(word: str, fix: str, tag: str, before: list[str], after: list[str]) -> str | None:
    """Why the lower-case `word` becomes its other form `fix`, between the tokens `before` and `after`."""
    word, fix = word.removesuffix("n't"), fix.removesuffix("n't")
    if fix in ("this", "that", "these", "those"):
        return f'"{fix.capitalize()}" goes with a {"plural" if fix.endswith("se") else "singular"} noun'
    old, new = _forms(word, fix)
    lead = [token for token in before if not is_adverb(token.lower()) or token in ("all", "both")]
    governor = lead[-1] if lead else ""
    is_noun = bool({"NN", "NNS"} & new) and governor.lower() not in SUBJECTS | _BEFORE_PLAIN
    if is_noun and (counter := _counter(before, "NN" not in new)):
        return f'After "{counter}", a noun is {"singular" if "NN" in new else "plural"}'
    if is_noun and _is_seldom_verb(word, fix, new):
        return "Use the singular here" if "NN" in new else "Use the plural here"
    if rule := _after_governor(_SHORT_FORMS.get(governor, governor), new):
        return rule
    finite = any({word, fix} <= set(forms.split()) for forms in _FINITE)
    if finite or ({"VB", "VBZ"} & old and {"VB", "VBZ"} & new):
        # Only a verb's tag can be trusted: "my father works" is tagged as a plural, like "my works".
        is_verb = finite or not is_noun or Op.INFLECT in tag or Op.VERB in tag
        return _agreement(lead, fix, finite) if is_verb and (word, fix) != ("was", "were") else None
    when = next((token for token in before + after if token.lower() in ("yesterday", "ago")), None)
    if "VBD" in new and when:
        return f'"{when}" puts this in the past, so the verb takes its past tense'
    return _BY_FORMS.get(frozenset(new))


def _forms(word: str, fix: str) -> tuple[set[str], set[str]]:
    """The Penn Treebank tags that each of two forms of one word may have."""
    old: set[str] = set()
    new: set[str] = set()
    for paradigm in lexicon.paradigms(word):
        if forms := {form for form, spellings in paradigm.items() if fix in spellings}:
            new |= forms
            old |= {form for form, spellings in paradigm.items() if word in spellings}
    return old, new


def _counter(before: list[str], plural: bool) -> str | None:
    """The word just before a noun, or before its adjective, that says whether there is one or several."""
    for token in before[:-3:-1]:
        word = token.lower()
        several = word in _SEVERAL or is_count(word) or (word.isdigit() and len(word) < 4 and word != "1")
        if several or word in _ONE:
            return token if several == plural else None
        if word in FUNCTION_WORDS or not any("JJ" in each for each in lexicon.paradigms(word)):
            break
    return None


def _after_governor(governor: str, new: set[str]) -> str | None:
    word = governor.lower()
    if "VB" in new and word in _BEFORE_PLAIN:
        return f'After "{governor}", a verb takes its plain form'
    if "VBN" in new and word in _BEFORE_PARTICIPLE:
        return f'After "{governor}", a verb takes its past participle'
    if "VBG" in new and word in PREPOSITIONS:
        return f'After the preposition "{governor}", a verb takes -ing'
    return None


def _agreement(lead: list[str], verb: str, irregular: bool) -> str:
    """Names the subject only if it is a pronoun, or a noun that opens the sentence with its determiner."""
    subject = lead[-1] if lead else ""
    word, singular = subject.lower(), verb.endswith("s")
    earlier = [token.lower() for token in lead[:-1]]
    takes = f'it takes "{verb}"' if irregular else f"the verb takes {'' if singular else 'no '}-s"
    if word.isalpha() and not (earlier and earlier[-1] in PREPOSITIONS | AUXILIARIES | {"and", "or"}):
        if word in ("i", "you") and not singular:
            return f'"{subject}" takes "{verb}"' if irregular else f'After "{subject}", {takes}'
        is_noun = word not in FUNCTION_WORDS and len(earlier) < 2 and DETERMINERS.issuperset(earlier)
        is_plural = word in _PLURAL_SUBJECTS or (is_noun and _is_plural(word))
        if (is_plural or is_noun or word in _SINGULAR_SUBJECTS) and is_plural != singular:
            return f'"{subject}" is {"singular" if singular else "plural"}, so {takes}'
    return "A verb must agree with its subject"


def _is_plural(noun: str) -> bool:
    return any(
        noun in each.get("NNS", ()) and noun not in each.get("NN", ()) for each in lexicon.paradigms(noun)
    )


def _is_seldom_verb(word: str, fix: str, forms: set[str]) -> bool:
    """Whether two forms of a noun are seldom or never forms of a verb as well."""
    if not forms & {"VB", "VBZ"}:
        return True
    counts = lexicon.frequencies()
    past = lexicon.inflect(word, "VBD")
    return past is not None and counts.get(past, 0) * _NOUN_ODDS < counts.get(max(word, fix, key=len), 0)
