"""Other languages in the Latin alphabet are left alone. They are told by their commonest words."""

from gector_d.lang.attempt import Attempt
from gector_d.lang.en.words import FUNCTION_WORDS

# French, German, Spanish, Italian, Portuguese and Dutch, without the words that English shares.
_FOREIGN = frozenset(
    "je tu il elle nous vous ils le la les un une des du de et est sont que qui ne pas pour dans sur avec ce "
    "cette mais au aux votre à "
    "ich er sie wir der das den dem ein eine einen und ist sind nicht mit zu von auf für auch wie im "
    "yo el los las una es y en por para con del se su mi muy pero como lo al "
    "io di che è non per della gli sono "
    "eu os um uma não da em com é "
    "ik het een van niet op te dat zijn voor".split()
)
_REACH = 12
# Two are common in a name: "Rio de la Plata".
_FEWEST = 3


def objects(attempt: Attempt) -> bool:
    nearby = {
        token.lower() for token in attempt.tokens[max(attempt.start - _REACH, 0) : attempt.end + _REACH]
    }
    foreign = len(nearby & _FOREIGN)
    return foreign >= _FEWEST and foreign > len(nearby & FUNCTION_WORDS)
