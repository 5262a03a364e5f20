"""Fitting the thresholds. The network sees each sentence once, however many values are tried."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle
from operator import itemgetter
from typing import Any

from gector_d.edits.changes import Change
from gector_d.edits.kinds import Kind
from gector_d.edits.tags import Tokens
from gector_d.filters.chain import Filters, corrected
from gector_d.filters.fixes import FixMaker
from gector_d.formats.passages import Passage
from gector_d.lang import sentence
from gector_d.lang.fix import Setting
from gector_d.lang.generic.typography import Typography
from gector_d.lang.language import Language
from gector_d.lang.languages import LANGUAGES
from gector_d.models.tagger.decoder import Decoder
from gector_d.models.tagger.predictor import Prediction, Predictor, Sentence
from gector_d.models.thresholds import Thresholds
from gector_d.scoring.scorer import Scorer

_PROBABILITIES = [step / 20 for step in range(4, 20)]
_GRID = {
    "min_tag_probability": _PROBABILITIES,
    "min_error_probability": [0.0, *_PROBABILITIES[4:]],
    "min_style_probability": [0.0, *_PROBABILITIES[6:]],
    "keep_bias": [step / 10 for step in range(-3, 7)],
}
_FLOOR = min(_PROBABILITIES)
_MIN_GAIN = 0.05  # points of F0.5; a smaller gain is more likely luck than not
_PENALTY = 5  # points of F0.5 for each percent of clean sentences changed beyond the limit


class Remembering:
    """A predictor that asks another about each sentence only once."""

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self._known: dict[Sentence, Prediction] = {}

    def predict(self, sentences: Sequence[Sentence], floor: float) -> list[Prediction]:
        new = [sentence for sentence in dict.fromkeys(sentences) if sentence not in self._known]
        self._known.update(zip(new, self._predictor.predict(new, _FLOOR), strict=True))
        return [self._known[sentence] for sentence in sentences]


class Tuner:
    """Searches for the thresholds that give the best score.

    Of the `clean` sentences, which need no edit, at most `max_changed` percent should be changed.
    """

    def __init__(
        self,
        predictor: Predictor,
        scorer: Scorer[Any],
        language: Language = LANGUAGES["en"],
        clean: Sequence[Tokens] = (),
        max_changed: float = 100,
        *,
        guards: bool = True,
    ) -> None:
        self._predictor = Remembering(predictor)
        self._scorer, self._language, self._guards = scorer, language, guards
        self._sift = cache(self._sifted)
        self._clean, self._max_changed = clean, max_changed

    def measure(self, thresholds: Thresholds) -> tuple[float, float]:
        """The score, and the percentage of clean sentences that are changed."""
        pairs = zip(self._clean, self._correct(self._clean, thresholds), strict=True)
        changed = sum(tuple(old) != new for old, new in pairs)
        corrections = self._correct(self._scorer.sources, thresholds)
        return self._scorer.score(corrections, check=False).value, 100 * changed / max(len(self._clean), 1)

    def search(self, fixed: Thresholds, *, by_kind: bool = False) -> Iterator[Thresholds]:
        """Vary one threshold at a time, yielding the best so far after each. The last is the result.

        `rounds` and `keep_tense` are those of `fixed`.
        """
        best = Thresholds(rounds=fixed.rounds, keep_tense=fixed.keep_tense)
        merit = self._merit(best)
        names = (*_GRID, *(Kind if by_kind else ()))
        unchanged = 0
        for name in cycle(names):
            top, winner = max(((self._merit(each), each) for each in _varied(best, name)), key=itemgetter(0))
            if top > merit + _MIN_GAIN:
                merit, best, unchanged = top, winner, 0
            yield best
            unchanged += 1
            if unchanged == len(names):
                return

    def _correct(self, sentences: Sequence[Tokens], thresholds: Thresholds) -> list[Tokens]:
        drafts = Decoder(self._predictor, thresholds, self._language).decode(sentences)
        style = thresholds.min_style_probability
        return [
            self._sift(draft.source, changes, style) if (changes := tuple(draft.changes())) else draft.source
            for draft in drafts
        ]

    def _sifted(self, tokens: Sentence, changes: tuple[Change, ...], style: float) -> Tokens:
        """What `correct --tokenized` makes of a sentence's changes."""
        spaced = sentence.Sentence.spaced(tokens)
        maker = FixMaker(Passage([spaced.text]), self._language, Typography(), Setting(tokenized=True))
        filters = Filters.of(self._language, min_style_probability=style)
        filters = filters.without(() if self._guards else self._language.guards)
        return corrected(tokens, filters.judge(maker.fixes(spaced, changes)))

    def _merit(self, thresholds: Thresholds) -> float:
        score, changed = self.measure(thresholds)
        return score - _PENALTY * max(changed - self._max_changed, 0)


def _varied(thresholds: Thresholds, name: str) -> list[Thresholds]:
    updates: list[dict[str, Any]]
    if isinstance(name, Kind):
        updates = [{"by_kind": thresholds.by_kind | {name: value}} for value in _PROBABILITIES]
    else:
        updates = [{name: value} for value in _GRID[name]]
    return [thresholds.model_copy(update=update) for update in updates]
