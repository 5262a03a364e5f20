"""What the tags that inflect, spell and respace do to English words."""

from gector_d.edits.morphology import Morphology
from gector_d.edits.tags import PLURAL, SPELL, Op, Tag
from gector_d.lang.en import lexicon, spelling

_BEFORE_VERBS = frozenset(
    "i you he she it we they who which that everyone everybody someone people to not n't can could will "
    "would should must may might do does did always never often also usually really just".split()
)


def _transform(word: str, tag: Tag) -> str | None:
    if tag.op is Op.NUMBER:
        old, new = ("NN", "NNS") if tag == PLURAL else ("NNS", "NN")
        return lexicon.inflect(word, new, current=old)
    if tag.op is Op.VERB:
        old, new = tag.arg.split("_")
        return lexicon.inflect(word, new, current=old)
    if tag.op is Op.INFLECT:
        return lexicon.inflect(word, tag.arg)
    return lexicon.respell(word) if tag == SPELL else None


MORPHOLOGY = Morphology(
    transform=_transform,
    forms=lexicon.forms,
    is_slip=spelling.is_slip,
    split_words=spelling.split_words,
    merge_apostrophe=spelling.merge_apostrophe,
    before_verbs=_BEFORE_VERBS,
)
