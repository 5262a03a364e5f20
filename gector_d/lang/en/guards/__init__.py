"""Fixes that are refused whatever the model predicts. A new guard is one function and one entry here."""

from gector_d.lang.en.guards import (
    capitals,
    code,
    dialect,
    document,
    fragments,
    language,
    licences,
    lost_words,
    names,
    negation,
    numbers,
    spelling,
)
from gector_d.lang.fix import Filter, any_part

GUARDS: dict[str, Filter] = {
    "code": any_part(code.objects),
    "stand-in": code.suits_stand_in,
    "numbers": any_part(numbers.objects),
    "negation": negation.refuses,
    "fragments": fragments.refuses,
    "dialect": any_part(dialect.objects),
    "names": any_part(names.objects),
    "document-names": document.refuses,
    "spelling": spelling.refuses,
    "lost-word": lost_words.refuses,
    "capitals": capitals.refuses,
    "language": any_part(language.objects),
    "licence": licences.refuses,
}
