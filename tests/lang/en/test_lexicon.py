from random import Random
from string import ascii_lowercase

import lemminflect
from symspellpy import SymSpell, Verbosity

from gector_d.lang.en import lexicon
from gector_d.lang.en.inflections import forms_of_lemmas


def test_word_forms_are_lemminflects():
    odd = [
        "",
        "a,b",
        "#",
        "okay",
        "cyclopes",
        "is",
        "cans",
        "dared",
        "all",
        "abdomens",
        "blessed",
        "ante-bellum",
    ]
    common = list(lexicon.frequencies())
    for word in (*odd, *common[:3000], *Random(0).sample(common, 3000)):
        lemmas = lemminflect.getAllLemmas(word)
        expected = [
            lemminflect.getAllInflections(lemma, part)
            for part in ("NOUN", "VERB", "ADJ")
            for lemma in lemmas.get(part, ())
        ]
        assert list(forms_of_lemmas(word)) == expected, word


def test_respelling_is_symspells():
    speller = SymSpell(lexicon.MAX_SPELLING_DISTANCE)
    for word, count in lexicon.frequencies().items():
        speller.create_dictionary_entry(word, count)
    random = Random(0)
    slips = []
    for word in random.sample(list(lexicon.frequencies())[:20_000], 300):
        for _ in range(random.randint(1, 3)):
            index = random.randrange(len(word))
            word = word[:index] + random.choice(ascii_lowercase) + word[index + random.randint(0, 2) :]
        slips += [] if lexicon.is_word(word) else [word]
    expected = [next((each.term for each in speller.lookup(word, Verbosity.TOP)), None) for word in slips]
    assert list(map(lexicon.respell, slips)) == expected
    assert len(slips) > 200
