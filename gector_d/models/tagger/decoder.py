"""The decoding loop: tag, apply the sure tags, and repeat on the sentences that changed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from gector_d.edits.apply import rewrite_token
from gector_d.edits.kinds import kind_of
from gector_d.edits.tags import DELETE, Op, Tag, Tokens
from gector_d.lang.en.tense import PRESENT, shows_past
from gector_d.models.tagger.draft import Choice, Draft
from gector_d.models.tagger.predictor import Prediction, Predictor
from gector_d.models.thresholds import Thresholds

Guard = Callable[[Tokens, int, Tag], bool]
"""Says whether a tag may be applied at a position (0 is the start) of the current tokens."""


@dataclass(frozen=True)
class Decoder:
    predictor: Predictor
    thresholds: Thresholds
    guard: Guard | None = None

    def decode(self, sentences: Iterable[Tokens]) -> list[Draft]:
        """Correct tokenised sentences. One that comes back to an earlier state stops in that state."""
        sources = [tuple(tokens) for tokens in sentences]
        drafts = {source: Draft(source) for source in dict.fromkeys(sources)}
        active = [draft for draft in drafts.values() if draft.tokens]
        for _ in range(self.thresholds.rounds):
            predictions = self.predictor.predict([draft.tokens for draft in active], self.thresholds.floor)
            active = [
                draft
                for draft, prediction in zip(active, predictions, strict=True)
                if (choices := self._allowed(draft.tokens, prediction))
                and draft.advance(choices)
                and draft.tokens
            ]
        return [drafts[source] for source in sources]

    def _allowed(self, tokens: Tokens, prediction: Prediction) -> list[Choice]:
        choices = choose(tokens, prediction, self.thresholds)
        return [each for each in choices if self.guard is None or self.guard(tokens, each.position, each.tag)]


def choose(tokens: Tokens, prediction: Prediction, thresholds: Thresholds) -> Iterator[Choice]:
    """The predicted tags that are sure enough, and that would change something."""
    if prediction.error < thresholds.min_error_probability:
        return
    in_past = cache(partial(shows_past, tokens))  # at most once, however long the sentence
    for position, keep, delete, tag, probability, present in prediction.guesses:
        if thresholds.keep_tense and present > keep and not in_past():
            tag, probability = PRESENT, min(probability + present, 1.0)
        score = probability
        if delete + thresholds.delete_bias >= score:
            tag, probability, score = DELETE, delete, delete + thresholds.delete_bias
        kind = kind_of(tokens[position - 1] if position else "", tag)
        if (
            score > keep + thresholds.keep_bias
            and score >= thresholds.by_kind.get(kind, thresholds.min_tag_probability)
            and _has_effect(tokens, position, tag)
        ):
            yield Choice(position, tag, probability)


def _has_effect(tokens: Tokens, position: int, tag: Tag) -> bool:
    if tag.op is Op.APPEND:
        return bool(tag.arg)
    if tag.op is Op.MERGE:
        return 0 < position < len(tokens)
    return position > 0 and rewrite_token(tokens[position - 1], tag) != [tokens[position - 1]]
