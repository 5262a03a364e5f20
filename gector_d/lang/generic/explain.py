"""Saying what an edit does, where no rule of the language is known."""

from gector_d.edits.edit import Edit
from gector_d.edits.kinds import Kind, Wording
from gector_d.lang.generic.typography import straighten

_MARKS = {
    mark: name
    for name, marks in {
        "comma": ",，、",
        "full stop": ".。",
        "question mark": "?？",
        "exclamation mark": "!！",
        "semicolon": ";；",
        "colon": ":：",
        "quotation mark": '"',
        "apostrophe": "'",
        "hyphen": "-",
        "bracket": "()[]（）",
    }.items()
    for mark in marks
}


def explain(edit: Edit, kind: Kind) -> str:
    before, after = (" ".join(straighten(text).split()) for text in (edit.original, edit.replacement))
    old, new = Wording.of(before), Wording.of(after)
    gone, come = old.without(new), new.without(old)
    match kind:
        case Kind.CASE:
            return _case(before, after)
        case Kind.PUNCTUATION:
            return _punctuation(gone.marks, come.marks)
        case Kind.SPELLING:
            return _spelling(old, new, after)
        case Kind.WORD_ORDER:
            return "Change the word order"
        case Kind.MISSING_WORD:
            return f'Add "{_phrase(come.words, after) if old.words else after}"'
        case Kind.EXTRA_WORD:
            return f'Remove "{_phrase(gone.words, before) if new.words else before}"'
    return f'Use "{after}" here' if new.words else f"Use {_named(new.marks)} here"


def _phrase(words: list[str], text: str) -> str:
    return " ".join(words).replace(" ", " " * (" " in text))


def _named(marks: list[str], article: str = "") -> str:
    if len(set(marks)) > 1 or not marks or marks[0] not in _MARKS:
        return f'"{"".join(marks)}"'
    name = _MARKS[marks[0]]
    if len(marks) > 1:
        return f"{article} {name}s".lstrip()
    return f"{article or ('an' if name[0] in 'aeiou' else 'a')} {name}"


def _case(before: str, after: str) -> str:
    if after.islower():
        return "Use lower case here"
    if after.isupper() and len(after) > 1:
        return "Write this in capitals"
    return "Use a capital letter here" if before.islower() else "Change the capitals"


def _punctuation(gone: list[str], come: list[str]) -> str:
    if gone and come:
        return f"Use {_named(come)} here"
    if gone or come:
        return f"Add {_named(come)}" if come else f"Remove {_named(gone, 'the')}"
    return "Change the spacing or the order of the marks"


def _spelling(old: Wording, new: Wording, after: str) -> str:
    if old.letters != new.letters:
        return f'The spelling is "{after}"'
    if gain := "".join(new.words + new.marks).count("'") - "".join(old.words + old.marks).count("'"):
        return f'"{after}" has {"an" if gain > 0 else "no"} apostrophe'
    if new.marks:
        return f'Write this as "{after}"'
    return f'"{after}" is one word' if len(new.words) == 1 else f'"{after}" is written as separate words'
