"""Projects are often named with ordinary words. A document shows which by how it uses them elsewhere."""

import re
from collections import Counter

from gector_d.edits.edit import Edit
from gector_d.lang.en.guards.spelling import makes_verb_plural
from gector_d.lang.en.words import ARTICLES, FUNCTION_WORDS, is_known

_IN_CODE = re.compile(
    r"^[ \t>$]*(?:import ([a-z]+)(?=[.;\r\n]| as )|from ([a-z]+)[\w.]* import )"
    r"|\b(?:pip[3x]?|conda|npm|brew|gem|cargo|apt|uv) (?:install|add) "
    r"(?:-\S{1,20} )?['\"]?([a-z]+)(?![\w/.-])",
    re.MULTILINE,
)
_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+s(?= [a-z]|[.,])")
_WORD = re.compile(r"\b[a-z]{2,}\b")
_LAST_WORD = re.compile(r"[A-Za-z]+(?= $)")
_NEXT_WORDS = re.compile(r" ?([A-Za-z]+)(?: ([A-Za-z]+))?")
_REACH = 60


class Names:
    """The names in `source`, whose prose is `text`.

    They are what it installs or imports, and plurals with a capital inside a sentence. Other words of its
    code and addresses are only kept from being capitalised or respelt.
    """

    def __init__(self, source: str, text: str) -> None:
        self._text = text
        self._packages = {"".join(groups) for groups in _IN_CODE.findall(source)} - FUNCTION_WORDS
        self._outside_prose = (
            set(Counter(_WORD.findall(source)) - Counter(_WORD.findall(text))) - FUNCTION_WORDS
        )
        self._plurals = set(_INSIDE_SENTENCE.findall(text))

    def objects(self, edit: Edit) -> bool:
        """Whether an edit of `text` takes a name for a common noun."""
        old, new = edit.original.strip(), edit.replacement.strip()
        word = re.sub("['’]s$", "", old)
        if word in self._packages:
            return True
        # A model of essays expects only people to own things: "the recipe's corpora".
        if new == word != old and word.lower() not in FUNCTION_WORDS:
            return True
        if word in self._outside_prose and (new == old.capitalize() or not is_known(word)):
            return True
        if (
            not old
            and new in ARTICLES
            and (after := _NEXT_WORDS.match(self._text, edit.end, edit.end + _REACH))
        ):
            return after[1] in self._packages and (after[2] is None or after[2] in FUNCTION_WORDS)
        subject = _LAST_WORD.search(self._text, max(edit.start - _REACH, 0), edit.start)
        is_name = subject and (subject[0] in self._plurals or subject[0].lower() in self._packages)
        verb, new_verb = (re.sub("n['’]t$", "", word) for word in (old, new))
        return bool(is_name) and makes_verb_plural(verb, new_verb)
