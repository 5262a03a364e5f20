"""Edits that are refused whatever the model predicts. Each rule says whether it objects to an attempt."""

from collections.abc import Callable, Iterable

from gector_d.edits.tags import Tag, Tokens
from gector_d.filters.word_list import WordList
from gector_d.lang.attempt import Attempt
from gector_d.lang.en.guards import code, dialect, fragments, language, names, negation, numbers, spelling

Rule = Callable[[Attempt], bool]

RULES: dict[str, Rule] = {
    "code": code.objects,
    "numbers": numbers.objects,
    "negation": negation.objects,
    "fragments": fragments.objects,
    "dialect": dialect.objects,
    "names": names.objects,
    "spelling": spelling.objects,
    "language": language.objects,
}


def make_guard(words: Iterable[str] = (), *, rules: bool = True) -> Callable[[Tokens, int, Tag], bool]:
    """A `Decoder`'s guard, which protects `words` and, if `rules` is set, applies every rule."""
    checks = [WordList(words).objects, *(RULES.values() if rules else ())]

    def allows(tokens: Tokens, position: int, tag: Tag) -> bool:
        attempt = Attempt.of(tokens, position, tag)
        return not any(objects(attempt) for objects in checks)

    return allows
