"""Which of a sentence's changes stand or fall together.

An edit is one stretch of text, so a fix takes in any change that lies between two of its own.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import OSA

from gector_d.edits.changes import Change
from gector_d.edits.kinds import Kind
from gector_d.lang.attempt import Attempt
from gector_d.lang.generic.sentences import STOPS
from gector_d.lang.generic.spacing import is_word
from gector_d.lang.language import Language

_NEAR = 2
"""The most tokens between two changes that are asked whether they act together."""
_LONGEST_COMMON_WORD = 3
_FARTHEST_MOVE = {False: 20, True: 6}  # for a token that is not common, and one that is
_PAUSES = STOPS.union(",;:，、；：")
_BEFORE_CAPITALS = STOPS.union(['"', ":", ""])
_PAIRS = {'"': '"', ")": "(", "]": "[", "”": "“", "）": "（", "》": "《"}

Tie = tuple[int, int]


def group(changes: Sequence[Change], parts: Sequence[Attempt], language: Language) -> list[range]:
    """The indices of each fix, given the `changes` and what each does."""
    depths = [0] * len(changes)
    history = _causes(changes, parts, language)
    for tie in (*history, *_neighbours(parts, language), *_moves(parts), *_pairs(parts)):
        depths[min(tie)] += 1
        depths[max(tie)] -= 1
    ends = [index for index, depth in enumerate(accumulate(depths), 1) if not depth]
    return [range(start, end) for start, end in pairwise([0, *ends])]


def _causes(changes: Sequence[Change], parts: Sequence[Attempt], language: Language) -> Iterator[Tie]:
    """A later round's change, and the one that led the model to it."""
    for index, (change, part) in enumerate(zip(changes, parts, strict=True)):
        if not (_mends_slip(part) or language.is_inert(part)):
            yield from ((cause, index) for cause in change.causes if not language.is_inert(parts[cause]))


def _neighbours(parts: Sequence[Attempt], language: Language) -> Iterator[Tie]:
    written = ""  # the corrected sentence's last token so far
    for index, (left, right) in enumerate(pairwise(parts)):
        if not index or parts[index - 1].end < left.start:
            written = left.before
        written = left.new[-1] if left.new else written
        between = left.tokens[left.end : min(right.start, left.end + _NEAR + 1)]
        if len(between) > _NEAR:
            continue
        was_first, is_first = (each in _BEFORE_CAPITALS for each in (left.at(left.end - 1), written))
        if any(map(is_word, between)):
            tied = all(map(is_word, between)) and _mend_one_phrase(left, right, language)
        elif was_first != is_first and (_recases(right) or not right.old):
            tied = True
        else:
            tied = not between and _act_together(left, right, language)
        if tied:
            yield index, index + 1


def _act_together(left: Attempt, right: Attempt, language: Language) -> bool:
    """Whether two changes that touch are one, leaving aside where the sentence begins."""
    if _share_letters(left, right):
        return True
    if _mends_slip(left) or _mends_slip(right):
        return False
    if Kind.CASE in (left.kind, right.kind):  # "new york" is one name
        return left.kind == right.kind and bool(left.before) and min(len(left.old[0]), len(right.old[0])) > 1
    if _is_pause(left) != _is_pause(right):  # a mark may take the place of a word
        mark, words = (left, right) if _is_pause(left) else (right, left)
        return not (words.old and words.new) and (bool(mark.old), bool(mark.new)) != (False, bool(words.new))
    return Kind.PUNCTUATION in (left.kind, right.kind) or language.are_tied(left, right)


def _mend_one_phrase(left: Attempt, right: Attempt, language: Language) -> bool:
    return not (_mends_slip(left) or left.kind is Kind.CASE) and language.are_tied(left, right)


def _moves(parts: Sequence[Attempt]) -> Iterator[Tie]:
    """A token that is removed in one place and added in another.

    Short ones are common enough to do so by chance. They must be near, and a mark must not replace another.
    """
    last: dict[tuple[str, bool], int] = {}
    for index, part in enumerate(parts):
        old, new = ({token.lower() for token in side} for side in (part.old, part.new))
        for token in old ^ new:
            is_common = len(token) <= _LONGEST_COMMON_WORD
            if is_common and old and new and not is_word(token):
                continue
            other = last.get((token, token in old))
            if other is not None and part.start - parts[other].end <= _FARTHEST_MOVE[is_common]:
                yield other, index
            last[token, token in new] = index


def _pairs(parts: Sequence[Attempt]) -> Iterator[Tie]:
    """Two quotation marks or brackets that are both added, or both removed."""
    opened: dict[tuple[str, bool], int] = {}
    for index, part in enumerate(parts):
        for mark in set(part.old) ^ set(part.new):
            added = mark in part.new
            if (other := opened.pop((_PAIRS.get(mark, ""), added), None)) is not None:
                yield other, index
            elif mark in _PAIRS.values():
                opened[mark, added] = index


def _mends_slip(part: Attempt) -> bool:
    """Whether a change is right whatever happens round it."""
    return part.kind is Kind.SPELLING or part.drops_double


def _recases(part: Attempt) -> bool:
    return bool(part.old and part.new) and part.old[0][0].isupper() != part.new[0][0].isupper()


def _is_pause(part: Attempt) -> bool:
    return _PAUSES.issuperset(part.old + part.new)


def _share_letters(left: Attempt, right: Attempt) -> bool:
    """Whether letters pass from one change to the other: "alot" becomes "a", which gains "lot"."""
    olds, news = (["".join(left.old), "".join(right.old)], ["".join(left.new), "".join(right.new)])
    apart = sum(map(OSA.distance, olds, news, strict=True))
    return OSA.distance("".join(olds), "".join(news)) <= min(apart - 2, 1)
