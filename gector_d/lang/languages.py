"""The table of languages."""

from typing import TypeAlias

from gector_d.lang.en.language import ENGLISH
from gector_d.lang.generic.language import GENERIC, with_spacy_tokens
from gector_d.lang.language import Language
from gector_d.lang.zh.language import CHINESE

__all__ = ["LANGUAGES", "Code", "Language"]

Code: TypeAlias = str
"""A key of `LANGUAGES`."""


class _Languages(dict[Code, Language]):
    """Any other language that spaCy can tokenise joins when first named. The rest raise `InputError`."""

    def __missing__(self, code: Code) -> Language:
        return self.setdefault(code, with_spacy_tokens(code))


LANGUAGES = _Languages({each.code: each for each in (ENGLISH, CHINESE, GENERIC)})
