"""British and American spellings are both right, and neither becomes the other."""

from gector_d.lang.attempt import Attempt
from gector_d.lang.en import lexicon
from gector_d.lang.en.dialects import other_spellings


def objects(attempt: Attempt) -> bool:
    if len(attempt.old) != 1 or len(attempt.new) != 1:
        return False
    old, new = attempt.old[0].lower(), attempt.new[0].lower()
    others = other_spellings(old)
    return new in others or any(_inflects(other, new) and not _inflects(old, new) for other in others)


def _inflects(word: str, form: str) -> bool:
    """Whether `form` is the usual spelling of one of the forms of `word`."""
    return any(form == each[0] for paradigm in lexicon.paradigms(word) for each in paradigm.values() if each)
