"""Opening models as one function from tokenised sentences to their changes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol

from gector_d.edits.changes import Change
from gector_d.edits.tags import Tokens
from gector_d.errors import InputError, needs_extra
from gector_d.lang.languages import LANGUAGES, Code, Language
from gector_d.models.devices import Device
from gector_d.models.folder import DETECTOR, is_generator
from gector_d.models.hub import find_model, find_seq2seq
from gector_d.models.tagger.decoder import Decoder
from gector_d.models.tagger.ensemble import combine
from gector_d.models.tagger.loading import load_tagger
from gector_d.models.tagger.predictor import Predictor, Tagger

type Model = str | Path | Predictor | None
"""A model folder, a hub id or a loaded model. None is the bundled model."""

_NEEDS_ALIGNER = "needs a generator with an aligner as the last model, but that is a tagger"


class Decoded(Protocol):
    """What a model made of one sentence."""

    def changes(self) -> list[Change]: ...

    def trace(self) -> list[str]: ...


class Engine(NamedTuple):
    language: Language
    decode: Callable[[Iterable[Tokens]], Sequence[Decoded]]
    min_confidence: float = 0.0
    """A generator's threshold, which holds for whole fixes."""
    min_style_probability: float = 0.0

    def changes(self, sentences: Sequence[Tokens]) -> list[list[Change]]:
        """What the model proposes for each sentence, before any filter."""
        return [each.changes() for each in self.decode(sentences)]


def open_engine(
    models: Sequence[Model],
    *,
    weights: Sequence[float] | None = None,
    thresholds: Mapping[str, object] = {},
    search: Mapping[str, object] = {},
    device: str = Device.AUTO,
) -> Engine:
    """The arguments are those of `Corrector`."""
    if search.get("two_pass") and len(models) > 1:
        own = {name: value for name, value in search.items() if name in ("two_pass", "beams")}
        others = {name: value for name, value in search.items() if name not in own}
        first = open_engine(models[:-1], weights=weights, thresholds=thresholds, search=others, device=device)
        return _aligning(first if thresholds else first._replace(min_confidence=0), models[-1], own, device)
    foreign = find_seq2seq(models[0]) if len(models) == 1 and isinstance(models[0], str | Path) else None
    models = [foreign or (find_model(each) if isinstance(each, str | Path) else each) for each in models]
    if len(models) == 1 and isinstance(models[0], Path) and (foreign or is_generator(models[0])):
        if weights is not None:
            raise InputError("weights: are for an ensemble of taggers")
        with needs_extra("train"):
            from gector_d.models.generator.loading import load_rewriter
        rewriter, least = load_rewriter(
            models[0], search=search, thresholds=thresholds, device=device, foreign=bool(foreign)
        )
        if rewriter.corrector.layout.markers:
            rewriter = replace(rewriter, detector=open_engine([models[0] / DETECTOR], device=device).changes)
        return Engine(LANGUAGES[rewriter.codec.language], rewriter.decode, least)
    if search.get("two_pass"):
        raise InputError(f"search: two_pass {_NEEDS_ALIGNER}")
    if search:
        raise InputError(f"search: {next(iter(search))} is for generators, but the model is a tagger")
    taggers = [
        load_tagger(each, device) if each is None or isinstance(each, str | Path) else each for each in models
    ]
    codes = {_language(each) for each in taggers}
    if len(codes) > 1:
        raise InputError(f"model: an ensemble has one language, but these have {' and '.join(sorted(codes))}")
    rules = (rule for each in taggers if isinstance(each, Tagger) for rule in each.spec.settings.house_rules)
    language = LANGUAGES[codes.pop() if codes else "en"].allowing(rules)
    predictor, combined = combine(taggers, weights, thresholds, language)
    return Engine(
        language, Decoder(predictor, combined, language).decode, 0.0, combined.min_style_probability
    )


def _aligning(first: Engine, model: Model, search: Mapping[str, object], device: str) -> Engine:
    """The aligner of `model` makes a second pass over what `first` proposes."""
    folder = find_model(model) if isinstance(model, str | Path) else None
    if not (folder and is_generator(folder)):
        raise InputError(f"search: two_pass {_NEEDS_ALIGNER}")
    with needs_extra("train"):
        from gector_d.models.generator.loading import load_rewriter
    rewriter, _ = load_rewriter(folder, search=search, thresholds={}, device=device)
    if (code := rewriter.codec.language) != first.language.code:
        raise InputError(f"{model}: its language is {code}, but the first model's is {first.language.code}")
    return Engine(first.language, replace(rewriter, first=first.changes).decode, first.min_confidence)


def _language(model: Predictor) -> Code:
    """A predictor of the caller's own is English, unless it has a `language`."""
    return model.spec.settings.language if isinstance(model, Tagger) else getattr(model, "language", "en")
