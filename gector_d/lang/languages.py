"""The table of languages."""

from gector_d.lang.en.language import ENGLISH
from gector_d.lang.generic.language import GENERIC
from gector_d.lang.language import Code, Language
from gector_d.lang.zh.language import CHINESE

__all__ = ["LANGUAGES", "Code", "Language"]

LANGUAGES: dict[Code, Language] = {each.code: each for each in (ENGLISH, CHINESE, GENERIC)}
