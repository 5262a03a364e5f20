"""Judging thresholds by what `correct` would do with them, whatever the kind of model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Any

from gector_d.edits.changes import Change
from gector_d.edits.tags import Tokens
from gector_d.filters.chain import Filters, corrected
from gector_d.filters.fixes import FixMaker
from gector_d.formats.passages import Passage
from gector_d.lang.fix import Setting
from gector_d.lang.generic.typography import Typography
from gector_d.lang.language import Language
from gector_d.lang.sentence import Sentence
from gector_d.scoring.scorer import Scorer

MIN_GAIN = 0.05
"""Points of F0.5. A smaller gain is more likely luck than not."""
_PENALTY = 5  # points of F0.5 for each percent of clean sentences changed beyond the limit


class BaseTuner[AnyThresholds](ABC):
    """Of the `clean` sentences, which need no edit, at most `max_changed` percent should be changed."""

    def __init__(
        self,
        scorer: Scorer[Any],
        language: Language,
        clean: Sequence[Tokens],
        max_changed: float,
        guards: bool,
    ) -> None:
        self._scorer, self._language, self._guards = scorer, language, guards
        self._sift = cache(self._sifted)
        self._clean, self._max_changed = clean, max_changed
        self._sources: Sequence[Tokens] = scorer.sources
        if scorer.metric == "cherrant":  # it splits figures and foreign words, which a model reads whole
            self._sources = [language.tokenize("".join(each)) for each in scorer.sources]

    def measure(self, thresholds: AnyThresholds) -> tuple[float, float]:
        """The score, and the percentage of clean sentences that are changed."""
        pairs = zip(self._clean, self._correct(self._clean, thresholds), strict=True)
        changed = sum(tuple(old) != new for old, new in pairs)
        corrections = self._correct(self._sources, thresholds)
        return self._scorer.score(corrections, check=False).value, 100 * changed / max(len(self._clean), 1)

    @abstractmethod
    def _correct(self, sentences: Sequence[Tokens], thresholds: AnyThresholds) -> list[Tokens]: ...

    def _sifted(
        self, tokens: tuple[str, ...], changes: tuple[Change, ...], style: float = 0, confidence: float = 0
    ) -> Tokens:
        """What `correct --tokenized` makes of a sentence's changes."""
        spaced = Sentence.spaced(tokens)
        maker = FixMaker(Passage([spaced.text]), self._language, Typography(), Setting(tokenized=True))
        filters = Filters.of(self._language, min_style_probability=style, min_confidence=confidence)
        filters = filters.without(() if self._guards else self._language.guards)
        return corrected(tokens, filters.judge(maker.fixes(spaced, changes)))

    def _merit(self, thresholds: AnyThresholds) -> float:
        score, changed = self.measure(thresholds)
        return score - _PENALTY * max(changed - self._max_changed, 0)
