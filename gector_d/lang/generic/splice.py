"""Turning a sentence's changes, which are in tokens, into edits of the text as it was typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

from gector_d.edits.changes import Change
from gector_d.edits.edit import Edit, apply_edits
from gector_d.filters.columns import within_cells
from gector_d.filters.halves import whole_fixes
from gector_d.lang.en.contractions import is_clitic, is_tail, mend
from gector_d.lang.generic.literals import CODE
from gector_d.lang.generic.quotes import face_quotes
from gector_d.lang.generic.spacing import Cling, Word, cling_as_typed, cling_of_new, gaps_between, is_word
from gector_d.lang.generic.typography import Typography
from gector_d.lang.sentence import Sentence

# An edit covers whole written words: "don't" becomes "doesn't", rather than gaining "es".
_UNIT = re.compile(r"(?:[\w\u0300-\u036f]+|(?<=\w)['’´`](?=\w))++|.", re.DOTALL)


class _Planned(NamedTuple):
    change: Change
    words: list[Word]
    start: int
    end: int
    """The change's range of tokens, widened to whole written words."""


def splice(
    sentence: Sentence, changes: Sequence[Change], style: Typography, *, tokenized: bool = False
) -> list[Edit]:
    """The edits that make `changes`. Each can be made alone, and each starts after the one before.

    In raw text, changes that would touch inline code, leave a fix half made or join the cells of a table
    are left out.
    """
    if not tokenized:
        changes = [change for change in changes if not _touches_code(sentence, change)]
        changes = list(whole_fixes(sentence.tokens, within_cells(sentence, changes)))
        if _is_shouted(sentence):
            changes = [each._replace(tokens=tuple(map(str.upper, each.tokens))) for each in changes]
    return list(_Splicer(sentence, style, tokenized).edits(changes))


def _touches_code(sentence: Sentence, change: Change) -> bool:
    """Whether a change reaches inline code, or the ending of "`Node`s"."""
    return any(
        sentence.tokens[index] == CODE
        or (
            sentence.touches(index)
            and sentence.tokens[index - 1] == CODE
            and sentence.tokens[index].isalpha()
        )
        for index in range(change.start, change.end)
    )


def _is_shouted(sentence: Sentence) -> bool:
    """Whether a sentence is all in capitals, and long enough for that not to be a matter of acronyms."""
    return sum(map(str.isupper, sentence.tokens)) > 2 and " ".join(sentence.tokens).isupper()


@dataclass(frozen=True)
class _Splicer:
    sentence: Sentence
    style: Typography
    tokenized: bool

    def edits(self, changes: Sequence[Change]) -> Iterator[Edit]:
        plans = [_Planned(change, self._new_words(change), *self._reach(change)) for change in changes]
        self._set_in_style(plans)
        for group in _touching(plans):
            together = self._edit(group)
            apart = [edit for plan in group for edit in self._edit([plan])] if len(group) > 1 else together
            yield from apart if self._agree(apart, together) else together

    def _new_words(self, change: Change) -> list[Word]:
        sentence, old = self.sentence, range(change.start, change.end)
        moved = {sentence.tokens[index]: index for index in old}
        words = []
        for index, token in enumerate(change.tokens, change.start):
            place = min(index, max(change.start, change.end - 1))
            replaces_mark = index in old and not is_word(sentence.tokens[index])
            word = Word(token, place, origin=moved.get(token))
            if word.origin is not None:
                word.text, word.cling = sentence.typed(word.origin), cling_as_typed(sentence, word.origin)
            elif not self.tokenized:
                word.cling = cling_of_new(token, replaces_mark=replaces_mark)
            if len(old) == len(change.tokens) and is_word(token) and not replaces_mark:
                word.slot = index
            words.append(word)
        return words

    def _reach(self, change: Change) -> tuple[int, int]:
        start, end = change.start, change.end
        if not self.tokenized:
            while is_tail(self.sentence, end):
                end += 1
            if start and change.tokens and (is_clitic(change.tokens[0]) or change.tokens[0] == "'"):
                start -= 1
            while is_tail(self.sentence, start):
                start -= 1
        return start, end

    def _set_in_style(self, plans: Sequence[_Planned]) -> None:
        """Face and curl the new quotation marks, which takes the whole corrected sentence."""
        if not any("'" in token or '"' in token for plan in plans for token in plan.change.tokens):
            return
        words = self._words(plans, 0, len(self.sentence.tokens))
        face_quotes([w.text if w.origin is None else self.sentence.tokens[w.origin] for w in words], words)
        for word in words:
            if word.origin is None:
                word.text = self.style.spell(word.text, opening=word.cling == Cling.RIGHT)
            if self.tokenized:
                word.cling = Cling.NONE

    def _words(self, plans: Sequence[_Planned], start: int, end: int) -> list[Word]:
        """What the tokens from `start` to `end` become."""
        words = []
        for plan in plans:
            words += [*map(self._kept, range(start, plan.change.start)), *plan.words]
            start = plan.change.end
        return [*words, *map(self._kept, range(start, end))]

    def _kept(self, index: int) -> Word:
        return Word(self.sentence.typed(index), index, cling_as_typed(self.sentence, index), index, index)

    def _edit(self, plans: Sequence[_Planned]) -> list[Edit]:
        """The one edit that makes `plans`, or none if the text comes out the same."""
        sentence = self.sentence
        start, end = min(plan.start for plan in plans), max(plan.end for plan in plans)
        words = self._words(plans, start, end)
        if not self.tokenized:
            words = mend(sentence, words, self.style)
        # The neighbours have a say in the spacing, but lie outside the edit.
        before = [self._kept(start - 1)] if start else []
        after = [self._kept(end)] if end < len(sentence.tokens) else []
        gaps = gaps_between(sentence, [*before, *words, *after], start)
        texts = [""] * len(before) + [word.text for word in words] + [""] * len(after)
        replacement = "".join(chain.from_iterable(zip(texts, [*gaps, ""], strict=False)))
        left = sentence.ends[start - 1] if before else sentence.starts[0]
        right = sentence.starts[end] if after else sentence.ends[-1]
        return _trimmed(left, sentence.text[left:right], replacement, [plan.change for plan in plans])

    def _agree(self, apart: Sequence[Edit], together: Sequence[Edit]) -> bool:
        """Whether neighbouring edits that were worked out one by one add up to the same text."""
        if not (apart and together) or any(b.start < a.end or b.start <= a.start for a, b in pairwise(apart)):
            return False
        span = min(apart[0].start, together[0].start), max(apart[-1].end, together[0].end)
        return apply_edits(self.sentence.text, apart, *span) == apply_edits(
            self.sentence.text, together, *span
        )


def _touching(plans: Sequence[_Planned]) -> Iterator[list[_Planned]]:
    """Group the changes that have no untouched word between them."""
    group: list[_Planned] = []
    for plan in plans:
        if group and plan.start > group[-1].end:
            yield group
            group = []
        group.append(plan)
    if group:
        yield group


def _trimmed(start: int, original: str, replacement: str, changes: Sequence[Change]) -> list[Edit]:
    if original == replacement:
        return []
    old, new = _UNIT.findall(original), _UNIT.findall(replacement)
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    start += sum(map(len, old[:head]))
    original, replacement = ("".join(units[head : len(units) - tail]) for units in (old, new))
    tag = " ".join(str(tag) for change in changes for tag in change.tags)
    confidence = min(change.confidence for change in changes)
    return [Edit(start, start + len(original), original, replacement, tag, confidence)]


def _shared(old: Sequence[str], new: Sequence[str]) -> int:
    """The length of the common beginning."""
    shortest = min(len(old), len(new))
    return next((index for index in range(shortest) if old[index] != new[index]), shortest)
