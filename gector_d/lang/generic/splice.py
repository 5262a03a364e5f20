"""Turning a sentence's changes, which are in tokens, into edits of the text as it was typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from gector_d.edits.changes import Change
from gector_d.edits.edit import Edit, add_up
from gector_d.lang.generic.quotes import face_quotes
from gector_d.lang.generic.spacing import Cling, Word, cling_as_typed, cling_of_new, gaps_between, is_word
from gector_d.lang.generic.typography import Typography, hyphenated_like
from gector_d.lang.sentence import Sentence

# An edit covers whole written words: "don't" becomes "doesn't", rather than gaining "es".
_UNIT = re.compile(r"(?:[\w\u00ad\u0300-\u036f]+|(?<=\w)['’´`](?=\w))++|.", re.DOTALL)
_NEARBY = 100  # tokens


class _Planned(NamedTuple):
    change: Change
    words: list[Word]
    start: int
    end: int
    """The change's range of tokens, widened to whole written words."""


@dataclass(frozen=True)
class Splicer:
    sentence: Sentence
    style: Typography
    tokenized: bool

    @classmethod
    def splice(
        cls, sentence: Sentence, changes: Sequence[Change], style: Typography, *, tokenized: bool = False
    ) -> list[Edit]:
        """The edits that make `changes`, in order and as small as they can be."""
        return list(cls(sentence, style, tokenized)._edits(changes))

    def typed(self, changes: Sequence[Change]) -> Sequence[Change]:
        """Those of `changes` that mean something in the words as they were written."""
        return changes

    def reach(self, change: Change) -> tuple[int, int]:
        """A change's range of tokens in raw text, widened to whole written words."""
        return change.start, change.end

    def mended(self, words: list[Word]) -> list[Word]:
        """The words of raw text, once those that are written as one have been made to fit each other."""
        return words

    def _edits(self, changes: Sequence[Change]) -> Iterator[Edit]:
        plans = [
            _Planned(change, self._new_words(change), *(change[:2] if self.tokenized else self.reach(change)))
            for change in self.typed(changes)
        ]
        self._set_in_style(plans)
        for group in _touching(plans):
            together = self._edit(group)
            apart = [edit for plan in group for edit in self._edit([plan])] if len(group) > 1 else together
            yield from apart if add_up(self.sentence.text, apart, together) else together

    def _new_words(self, change: Change) -> list[Word]:
        sentence, old = self.sentence, range(change.start, change.end)
        moved = {sentence.tokens[index]: index for index in old}
        words = []
        shouted = not self.tokenized and self._is_shouted(change)
        for index, token in enumerate(
            map(str.upper, change.tokens) if shouted else change.tokens, change.start
        ):
            place = min(index, max(change.start, change.end - 1))
            replaces_mark = index in old and not is_word(sentence.tokens[index])
            word = Word(token, place, origin=moved.get(token))
            if word.origin is not None:
                word.text, word.cling = sentence.typed(word.origin), cling_as_typed(sentence, word.origin)
            elif not self.tokenized:
                word.cling = cling_of_new(token, replaces_mark=replaces_mark)
            if len(old) == len(change.tokens) and is_word(token) and not replaces_mark:
                word.slot = index
                if word.origin is None:
                    word.text = hyphenated_like(sentence.typed(index), word.text)
            words.append(word)
        return words

    def _is_shouted(self, change: Change) -> bool:
        """Whether the words round a change are all in capitals, and too many to be a matter of acronyms."""
        nearby = self.sentence.tokens[max(change.start - _NEARBY, 0) : change.end + _NEARBY]
        return sum(map(str.isupper, nearby)) > 2 and " ".join(nearby).isupper()

    def _set_in_style(self, plans: Sequence[_Planned]) -> None:
        """Face and curl the new quotation marks, which takes the corrected words round them."""
        if not any("'" in token or '"' in token for plan in plans for token in plan.change.tokens):
            return
        end = min(plans[-1].end + _NEARBY, len(self.sentence.tokens))
        words = self._words(plans, max(plans[0].start - _NEARBY, 0), end)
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
            words = self.mended(words)
        # The neighbours have a say in the spacing, but lie outside the edit.
        before = [self._kept(start - 1)] if start else []
        after = [self._kept(end)] if end < len(sentence.tokens) else []
        gaps = gaps_between(sentence, [*before, *words, *after], start)
        texts = [""] * len(before) + [word.text for word in words] + [""] * len(after)
        replacement = "".join(chain.from_iterable(zip(texts, [*gaps, ""], strict=False)))
        left = sentence.ends[start - 1] if before else sentence.starts[0]
        right = sentence.starts[end] if after else sentence.ends[-1]
        return _trimmed(left, sentence.text[left:right], replacement, [plan.change for plan in plans])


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
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    start += sum(map(len, old[:head]))
    original, replacement = ("".join(units[head : len(units) - tail]) for units in (old, new))
    tag = " ".join(str(tag) for change in changes for tag in change.tags)
    confidence = min(change.confidence for change in changes)
    return [Edit(start, start + len(original), original, replacement, tag, confidence)]
