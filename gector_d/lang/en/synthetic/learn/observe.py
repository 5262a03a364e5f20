"""Finding the mistakes in a real pair, and describing each so that it can be made again elsewhere."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from gector_d.edits.apply import rewrite
from gector_d.edits.tags import Chain, Op, Tokens
from gector_d.lang.en import lexicon
from gector_d.lang.en.synthetic.mistakes import Kind, Mistake, Phrase
from gector_d.lang.en.synthetic.spelling import is_misspelling
from gector_d.lang.en.synthetic.words import forms, is_closed, word_class

_LONGEST_PHRASE = 3


class Difference(NamedTuple):
    """The writer put `wrong` for `correct`, which is at `start` in the corrected sentence."""

    start: int
    correct: Phrase
    wrong: Phrase


def differences(source: Tokens, chains: Sequence[Chain]) -> Iterator[list[Difference]]:
    """Each run of touching differences, one to a source position."""
    group: list[Difference] = []
    start = 0
    for position, run in enumerate(rewrite(source, chains)):
        correct, wrong = tuple(run), tuple(source[max(position - 1, 0) : position])
        if correct[: len(wrong)] == wrong:
            if group:
                yield group
            group = [Difference(start + len(wrong), correct[len(wrong) :], ())] * (correct != wrong)
        elif chains[position][-1].op is Op.APPEND:
            group += [Difference(start, correct[:1], wrong), Difference(start + 1, correct[1:], ())]
        else:
            group.append(Difference(start, correct, wrong))
        start += len(run)
    if group:
        yield group


def joined(group: Sequence[Difference]) -> Difference:
    """Touching differences as one."""
    correct = tuple(token for part in group for token in part.correct)
    return Difference(group[0].start, correct, tuple(token for part in group for token in part.wrong))


def describe(difference: Difference) -> Mistake | None:
    """The most general mistake that makes `difference`; None for a rewording."""
    _, correct, wrong = difference
    if max(len(correct), len(wrong)) > _LONGEST_PHRASE:
        return None
    if len(correct) == len(wrong) == 1 and (kind := _respelling(correct[0], wrong[0])):
        return Mistake(kind)
    change = correct and wrong and _inflection(correct[-1], wrong[-1])
    if change and all(map(is_closed, correct[:-1] + wrong[:-1])):
        return Mistake(Kind.INFLECT, correct[:-1], wrong[:-1], change)
    if len(correct) == 2 and not any(map(is_closed, correct)) and wrong == ("".join(correct),):
        return Mistake(Kind.JOIN, detail=tuple(map(word_class, correct)))
    if len(correct) == 2 and wrong == correct[::-1]:
        return Mistake(Kind.SWAP, detail=tuple(map(word_class, correct)))
    if len(wrong) == 2 and correct == ("".join(wrong),) and not any(map(is_closed, wrong)):
        return Mistake(Kind.SPLIT)
    shorter, longer = sorted((correct, wrong), key=len)
    if len(shorter) < len(longer) and all(map(is_closed, shorter)) and not all(map(is_closed, longer)):
        return None  # a content word more or fewer is a change of meaning
    return Mistake(Kind.PHRASE, correct, wrong)


def describe_run_on(difference: Difference) -> Mistake | None:
    """If `difference` runs two sentences together, what stands for the full stop and whether case is lost."""
    _, correct, wrong = difference
    if correct[:1] != (".",):
        return None
    lowered = len(correct) == 2 and wrong[-1:] == (correct[1].lower(),)
    mark = wrong[:-1] if lowered else wrong
    if len(correct) != 1 + lowered or mark not in ((), (",",)):
        return None
    return Mistake(Kind.LOWER if lowered else Kind.PHRASE, wrong=mark)


def _respelling(word: str, written: str) -> Kind | None:
    if word.istitle() and written == word.lower():
        return Kind.LOWER
    if word.islower() and written == word.capitalize():
        return Kind.CAPITAL
    return (
        Kind.MISSPELL
        if is_misspelling(word.lower(), written.lower()) and not _inflection(word, written)
        else None
    )


def _inflection(word: str, written: str) -> Phrase | None:
    """The forms of `word` and `written`, if they are forms of one content word."""
    changes = product(forms(word), ("NN", "NNS", "VB", "VBZ", "VBG", "VBD", "VBN", "JJ", "JJR", "JJS"))
    return next(
        ((old, new) for old, new in changes if lexicon.inflect(word, new, current=old) == written), None
    )
