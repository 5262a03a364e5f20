"""Counting how often each context occurs in corrected sentences, and which mistakes were made in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from gector_d.edits.tags import Tokens
from gector_d.lang.en.synthetic.contexts import (
    ANY,
    Context,
    Odds,
    Window,
    boundary_context,
    gap_contexts,
    token_contexts,
    windows,
)
from gector_d.lang.en.synthetic.guards import outline
from gector_d.lang.en.synthetic.learn.observe import Difference, describe, describe_run_on, joined
from gector_d.lang.en.synthetic.mistakes import Category, Kind, Mistake, Phrase
from gector_d.lang.en.synthetic.spelling import Misspelling
from gector_d.lang.en.synthetic.words import EDGE, is_closed

_HALF_TRUSTED = 12  # a context seen this often decides half the time
_RAREST_CONTEXT = 2
_DISCOUNT = 0.75  # off a phrase's count in each context, where a single sighting is often an accident
_EVEN_DOUBT = 0.02  # a result that is wrong this often where it is written is turned down half the time

# A phrase mistaken less often than this is more likely an editor's rewording than a habit of learners.
_RAREST_CLOSED_PHRASE = 2
_RAREST_CONTENT_PHRASE = 3


class Sentence(NamedTuple):
    """A corrected sentence, and each run of its differences from what was written."""

    target: Tokens
    groups: list[list[Difference]]


class CorpusCounts:
    """The counts of one corpus."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.categories: Counter[Category] = Counter()
        self.misspellings: list[Misspelling] = []
        self._phrases = Counter(joined(group)[1:] for _, groups in sentences for group in groups)
        self._seen: Counter[Context] = Counter()
        self._mistakes: defaultdict[Context, Counter[Mistake]] = defaultdict(Counter)
        self._right_outlines: Counter[Phrase] = Counter()
        self._wrong_outlines: Counter[Phrase] = Counter()
        for target, groups in sentences:
            around = windows(target)
            self._count_contexts(around)
            for group in groups:
                self._count_mistakes(group, around)

    def odds(self, weights: Mapping[Category, float]) -> dict[Context, Odds]:
        """The odds in each context, with the rates of a category's mistakes multiplied by its weight."""
        faultless = cache(lambda seen: _odds(seen, {}, weights))  # most contexts are, and can share
        return {
            context: _odds(seen, made, weights) if (made := self._mistakes.get(context)) else faultless(seen)
            for context, seen in self._seen.items()
            if seen >= _RAREST_CONTEXT
        }

    def doubts(self) -> dict[Phrase, float]:
        """For each common outline, a chance that is the higher the more often it is right than wrong."""
        return {
            shape: _EVEN_DOUBT / (_EVEN_DOUBT + (self._wrong_outlines[shape] + 0.2) / right)
            for shape, right in self._right_outlines.items()
            if right > _RAREST_CONTEXT
        }

    def _count_contexts(self, around: list[Window]) -> None:
        for window in around:
            self._seen.update(_gaps(window) | _tokens(window))
        self._seen.update(boundary_context(word) for left, word, *_ in around if left in (EDGE, "."))
        classes = [EDGE, *(window[4] for window in around), EDGE]
        for size in (2, 3, 4):
            self._right_outlines.update(zip(*(classes[i:] for i in range(size)), strict=False))

    def _count_mistakes(self, group: list[Difference], around: list[Window]) -> None:
        following = group[0].start + 1
        if following < len(around) and (run_on := describe_run_on(joined(group))):
            self._mistakes[boundary_context(around[following][1])][run_on] += 1
            return
        for (start, correct, wrong), mistake in self._described(group):
            if start == len(around):
                continue
            self.categories[mistake.category] += 1
            self._wrong_outlines[outline(around, start, start + len(correct), wrong)] += 1
            for context in _homes(mistake, around[start]):
                self._mistakes[context][mistake] += 1
            if mistake.kind is Kind.MISSPELL:
                self.misspellings.append((correct[0].lower(), wrong[0].lower()))

    def _described(self, group: list[Difference]) -> Iterator[tuple[Difference, Mistake]]:
        """A group as one mistake, or else those of its parts that are wrong whatever stands beside them."""
        whole = joined(group)
        mistake = describe(whole)
        if mistake and (mistake.kind is not Kind.PHRASE or self._is_habit(mistake)):
            yield whole, mistake
        elif len(group) > 1:
            for part in group:
                mistake = describe(part)
                if mistake and (mistake.kind in (Kind.MISSPELL, Kind.LOWER) or part[1:] == ((",",), ())):
                    yield part, mistake

    def _is_habit(self, mistake: Mistake) -> bool:
        rarest = _RAREST_CONTENT_PHRASE if _has_content(mistake) else _RAREST_CLOSED_PHRASE
        return self._phrases[mistake.correct, mistake.wrong] >= rarest


def _odds(seen: int, made: Mapping[Mistake, int], weights: Mapping[Category, float]) -> Odds:
    counts = (
        (count - _DISCOUNT * (mistake.kind is Kind.PHRASE)) * weights.get(mistake.category, 1)
        for mistake, count in made.items()
    )
    running = tuple(accumulate(counts))
    total = seen + _HALF_TRUSTED
    return Odds(running[-1] / total if running else 0.0, seen / total, tuple(made), running)


def _homes(mistake: Mistake, window: Window) -> set[Context]:
    """The contexts in which `mistake` can be made again."""
    if not mistake.correct:
        return _gaps(window) if mistake.kind is Kind.PHRASE else _tokens(window)
    contexts = {context for context in _tokens(window) if context[1] == window[1]}
    # One content word for another is wrong only in some company: `do a mistake`, but not `do it`.
    return {context for context in contexts if ANY not in context} if _has_content(mistake) else contexts


def _has_content(mistake: Mistake) -> bool:
    return not all(map(is_closed, mistake.correct + mistake.wrong))


def _gaps(window: Window) -> set[Context]:
    return {*gap_contexts(window, True), *gap_contexts(window, False)}


def _tokens(window: Window) -> set[Context]:
    return {*token_contexts(window, True), *token_contexts(window, False)}
