"""Teaching the rule behind an English edit in a line. Where the sentence shows no rule, less is said."""

from typing import NamedTuple

from gector_d.edits.edit import Edit
from gector_d.edits.kinds import Kind, Wording
from gector_d.lang.en.explain.forms import explain_form
from gector_d.lang.en.words import ARTICLES, SUBJECTS, regular_forms
from gector_d.lang.language import Context

# Words that sound alike, and what tells each from the others.
_HOMOPHONES = (
    {"its": 'means "belonging to it"', "it's": 'is short for "it is" or "it has"'},
    {"your": 'means "belonging to you"', "you're": 'is short for "you are"'},
    {"whose": 'means "belonging to whom"', "who's": 'is short for "who is" or "who has"'},
    {
        "their": 'means "belonging to them"',
        "they're": 'is short for "they are"',
        "there": "points to a place, or says that something exists",
    },
    {"than": "makes a comparison", "then": "tells when"},
    {
        "too": 'means "also" or "more than enough"',
        "to": "goes before a place or a verb",
        "two": "is the number",
    },
    {"lose": "is the verb", "loose": 'means "not tight"'},
    {"advise": "is the verb", "advice": "is the noun"},
    {"affect": 'means "to change"', "effect": 'means "a result"'},
)
_SUBORDINATORS = frozenset("If When Although Because While Unless".split())
_AMOUNTS = frozenset("few little lot bit".split())


class _Seen(NamedTuple):
    """The lower-case words and marks that an edit removes and adds, and the tokens round it."""

    gone: Wording
    come: Wording
    before: list[str]
    after: list[str]


def rule(edit: Edit, kind: Kind, context: Context) -> str | None:
    old, new = Wording.of(edit.original), Wording.of(edit.replacement)
    seen = _Seen(old.without(new), new.without(old), list(context.before), list(context.after))
    if len(old.words) == len(new.words) == 1 and (
        found := _one_word(old.words[0], new.words[0], kind, seen, edit.tag)
    ):
        return found
    if kind is Kind.CASE and context.after and not context.before and edit.replacement.istitle():
        return "A sentence begins with a capital letter"
    return _marks(seen, kind, new) or _whole_words(seen, kind)


def _one_word(word: str, fix: str, kind: Kind, seen: _Seen, tag: str) -> str | None:
    for group in _HOMOPHONES:
        if word != fix in group and word.replace("'", "") in {each.replace("'", "") for each in group}:
            return f'"{fix.capitalize()}" {group[fix]}'
    if {word, fix} == {"a", "an"}:
        sound = "vowel" if fix == "an" else "consonant"
        if seen.after and seen.after[0].isalpha():
            return f'"{seen.after[0]}" begins with a {sound} sound, so it takes "{fix}"'
        return f'"{fix.capitalize()}" goes before a {sound} sound'
    if kind is Kind.WORD_FORM:
        return explain_form(word, fix, tag, seen.before, seen.after)
    if kind is Kind.SPELLING and word[:-2] != fix[: len(word) - 2] and fix in regular_forms(word):
        return f'This word is irregular: its form is "{fix}"'
    if kind is Kind.CASE and fix.partition("'")[0] == "i":
        return 'The pronoun "I" is always a capital'
    return None


def _marks(seen: _Seen, kind: Kind, new: Wording) -> str | None:
    gone, come, before, after = seen
    if kind is not Kind.PUNCTUATION:
        return None
    if (gone.marks, come.marks) == ([","], ["."]) and new.words:
        return "These are two sentences, so they need a full stop between them, not a comma"
    if come.marks == ["."] and not gone.marks and before and not (after or new.words):
        return "A sentence ends with a full stop"
    if come.marks == ["?"]:
        return "A question ends with a question mark"
    if come.marks == [","] and not gone.marks and before:
        if len(before) == 1:
            return f'A comma sets off an opening word such as "{before[0]}"'
        if before[0] in _SUBORDINATORS and "," not in before and after and after[0].lower() in SUBJECTS:
            return f'A comma ends the opening clause that begins with "{before[0]}"'
    return None


def _whole_words(seen: _Seen, kind: Kind) -> str | None:
    gone, come, before, after = seen
    neighbours = {token.lower() for token in before[-1:] + after[:1]}
    if kind is Kind.EXTRA_WORD and len(gone.words) == 1:
        if gone.words[0] in neighbours:
            return f'"{gone.words[0]}" is written twice'
        if gone.words[0] in ARTICLES:
            return "No article is needed here"
        if gone.words[0] in ("more", "most") and after and after[0].endswith(("er", "est")):
            return f'"{after[0]}" already compares, so it takes no "{gone.words[0]}"'
    if kind is Kind.MISSING_WORD and come.words in (["a"], ["an"]) and after and after[0] not in _AMOUNTS:
        return f'A singular noun that can be counted needs an article, here "{come.words[0]}"'
    return None
