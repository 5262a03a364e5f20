"""The profile for users who have no corpus: errors that learners of English often make, at guessed rates."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, product

from gector_d.lang.en.synthetic.contexts import ANY, GAP, Context, Odds, boundary_context
from gector_d.lang.en.synthetic.mistakes import Kind, Mistake
from gector_d.lang.en.synthetic.profile import Profile
from gector_d.lang.en.synthetic.words import ADVERB, EDGE, NAME, OTHER

# Alternatives are split by slashes. A side is a word or a class; a rate is per occurrence of the context.
_NOUN = "NN/NN|VB"
_PLURAL = "NNS/NNS|VBZ"
_VERB = "VB/NN|VB/VB|VBD|VBN"
_THIRD_PERSON = "VBZ/NNS|VBZ"
_PARTICIPLE = "VBN/VBD|VBN/JJ|VBD|VBN"
_GERUND = "VBG/NN|VBG/JJ|VBG/JJ|NN|VBG"
_ADJECTIVE = "JJ/JJ|NN/JJ|VB/JJ|NN|VB"
_CONTENT = "/".join([_NOUN, _PLURAL, "VB/VBZ", _PARTICIPLE, _GERUND, _ADJECTIVE, ADVERB, OTHER])
_SINGULAR_SUBJECT = "he/she/it/everyone/everybody/who/NN"
_PLURAL_SUBJECT = "i/you/we/they/NNS"
_MODAL = "can/could/will/would/should/must/might"
_DETERMINER = "the/a/my/his/her/our/their"

_PHRASES = [  # on the left, correct, wrong, rate
    (ANY, "the/a/an", "", 0.05),
    (ANY, "a", "an", 0.02),
    (ANY, "an", "a", 0.2),
    (ANY, "is", "are/", 0.05),
    (ANY, "are", "is/", 0.1),
    (ANY, "am", "is/", 0.08),
    (ANY, "was", "were", 0.05),
    (ANY, "were", "was", 0.12),
    (ANY, "has", "have", 0.12),
    (_PLURAL_SUBJECT, "have", "has", 0.08),
    (ANY, "does", "do", 0.15),
    (ANY, "to", "", 0.04),
    (ANY, "to", "for/at", 0.02),
    (ANY, "in", "on/at", 0.04),
    (ANY, "on/at", "in", 0.1),
    (ANY, "for", "to/of", 0.04),
    (ANY, "of", "", 0.03),
    (ANY, "with/from/about", "of", 0.03),
    (ANY, "than", "then/that", 0.15),
    (ANY, "these", "this", 0.15),
    (ANY, "many", "much", 0.15),
    (ANY, "much", "many", 0.1),
    (ANY, "their", "there", 0.04),
    (ANY, "there", "their", 0.04),
    (ANY, "too", "to", 0.1),
    (ANY, "who", "which", 0.08),
    (ANY, "I", "i", 0.04),
    (ANY, "a lot", "alot", 0.05),
    (ANY, "every day", "everyday", 0.2),
    (ANY, "it 's", "its", 0.15),
    (_NOUN, "'s", "", 0.15),
    ("because/but/so/when/if", "it", "", 0.15),
    (f"however/therefore/moreover/{ADVERB}", ",", "", 0.3),
    (ANY, ", but", "but", 0.2),
    (f"{_NOUN}/{_PLURAL}/{NAME}", ",", "", 0.1),
]
_SPURIOUS = [  # on the left, wrong, on the right, rate
    (_MODAL, "to", f"{_VERB}/be/have", 0.1),
    ("is/are/was/very", "more", "JJR", 0.15),
    ("in/to/from", "the", NAME, 0.03),
    (f"{_VERB}/have", "a", _PLURAL, 0.04),
    ("think/know/said/believe/hope", ",", "that", 0.1),
    ("discuss/discussed/mention/mentioned", "about", _DETERMINER, 0.2),
    ("enter/entered/visit/visited/call/called/ask/asked/tell/told", "to", f"{_DETERMINER}/me/him", 0.1),
]
_INFLECTIONS = [  # on the left, the word's class, its form, the wrong form, rate
    (_SINGULAR_SUBJECT, _THIRD_PERSON, "VBZ", "VB", 0.25),
    ("always/often/never/also", _THIRD_PERSON, "VBZ", "VB", 0.25),
    (_PLURAL_SUBJECT, _VERB, "VB", "VBZ", 0.07),
    (f"{_MODAL}/to/n't/not", _VERB, "VB", "VBZ/VBD/VBG", 0.09),
    ("have/has/had/is/are/was/were/be/been", _PARTICIPLE, "VBN", "VB", 0.15),
    ("i/he/she/we/they", "VBD/VBD|VBN", "VBD", "VB", 0.15),
    ("am/is/are/was/were/of/in/for/at/about/by/without/before/after", _GERUND, "VBG", "VB", 0.15),
    ("many/these/those/few/some/of/all/other/NN/<number>", _PLURAL, "NNS", "NN", 0.15),
    ("a/an/every/each/this/much", _NOUN, "NN", "NNS", 0.06),
]
_CHANGES = [  # on the left, the word's class, kind, rate
    (ANY, _CONTENT, Kind.MISSPELL, 0.03),
    (ANY, _NOUN, Kind.CAPITAL, 0.003),
    (ANY, _NOUN, Kind.SPLIT, 0.03),
    (ANY, NAME, Kind.LOWER, 0.03),
    (EDGE, f"{_DETERMINER}/he/she/it/we/they/this/there", Kind.LOWER, 0.01),
]
_SWAPS = [(_ADJECTIVE, _NOUN, 0.015), ("always/never/often", f"{_VERB}/{_THIRD_PERSON}", 0.1)]
_RUN_ON_STARTS = "It/He/She/We/They/This/There"
_RUN_ON_RATE = 0.03

_MISSPELLINGS = """
    address:adress afraid:affraid apply:aply arrive:arive beautiful:beautifull because:becuase
    beginning:begining believe:beleive business:bussiness calendar:calender careful:carefull coming:comming
    committee:comittee definitely:definately different:diferent difficult:dificult easily:easyly
    environment:enviroment exercise:exercice family:familly finally:finaly friend:freind future:futur
    government:goverment happened:happend important:importent interesting:intresting language:langauge
    necessary:neccessary people:peaple possible:posible question:questoin really:realy receive:recieve
    restaurant:restaurent school:scool separate:seperate special:spesial station:stasion stopped:stoped
    studied:studyed success:sucess tomorrow:tommorow until:untill visitor:visiter which:wich writing:writting
"""


def builtin_profile() -> Profile:
    """Every context adds its mistakes to those of wider contexts, and none overrules them."""
    rates: defaultdict[Context, dict[Mistake, float]] = defaultdict(dict)
    for context, mistake, rate in _rules():
        rates[context][mistake] = rate
    odds = {
        context: Odds(sum(made.values()), 0.0, list(made), list(accumulate(made.values())))
        for context, made in rates.items()
    }
    misspellings = [(word, written) for word, written in (each.split(":") for each in _MISSPELLINGS.split())]
    return Profile(odds, misspellings, evenness=2.5)


def _rules() -> Iterator[tuple[Context, Mistake, float]]:
    for lefts, corrects, wrongs, rate in _PHRASES:
        for left, correct, wrong in _each(lefts, corrects, wrongs):
            mistake = Mistake(Kind.PHRASE, tuple(correct.split()), tuple(wrong.split()))
            yield (left, mistake.correct[0], ANY), mistake, rate / len(wrongs.split("/"))
    for left, wrong, right, rate in _SPURIOUS:
        for before, after in _each(left, right):
            yield (before, GAP, after), Mistake(Kind.PHRASE, wrong=(wrong,)), rate
    for left, classes, form, wrong, rate in _INFLECTIONS:
        for before, own, new in _each(left, classes, wrong):
            yield (before, own, ANY), Mistake(Kind.INFLECT, detail=(form, new)), rate / len(wrong.split("/"))
    for left, classes, kind, rate in _CHANGES:
        for own in classes.split("/"):
            yield (left, own, ANY), Mistake(kind), rate
    for first, second, rate in _SWAPS:
        for pair in _each(first, second):
            yield (ANY, pair[0], ANY), Mistake(Kind.SWAP, detail=pair), rate
    for first in _RUN_ON_STARTS.split("/"):
        yield boundary_context(first), Mistake(Kind.LOWER, wrong=(",",)), _RUN_ON_RATE


def _each(*cells: str) -> Iterator[tuple[str, ...]]:
    return product(*(cell.split("/") for cell in cells))
