"""The table of languages."""

from pkgutil import resolve_name

from gector_d.lang.generic.language import with_spacy_tokens
from gector_d.lang.language import Language

__all__ = ["LANGUAGES", "Code", "Language"]

type Code = str
"""A key of `LANGUAGES`."""

_OWN = {"en": "en.language:ENGLISH", "zh": "zh.language:CHINESE", "generic": "generic.language:GENERIC"}


class _Languages(dict[Code, Language]):
    """Each joins when first named: our own, or one that spaCy can tokenise. Others raise `InputError`."""

    def __missing__(self, code: Code) -> Language:
        found = resolve_name(f"{__package__}.{_OWN[code]}") if code in _OWN else with_spacy_tokens(code)
        return self.setdefault(code, found)


LANGUAGES = _Languages()
