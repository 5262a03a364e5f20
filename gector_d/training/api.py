"""Training and tuning as functions, which the commands of the same names call."""

import logging
from collections import deque
from collections.abc import Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from gector_d.corpora.pairs import read_annotated
from gector_d.errors import InputError, needs_extra
from gector_d.lang.languages import LANGUAGES
from gector_d.models.folder import is_generator
from gector_d.models.generator.folder import GeneratorSettings, GeneratorSpec
from gector_d.models.loading import open_engine
from gector_d.models.tagger.folder import Settings
from gector_d.models.tagger.loading import load_tagger
from gector_d.models.thresholds import GeneratorThresholds, Thresholds
from gector_d.scoring import load_scorer
from gector_d.scoring.tags import TagScorer
from gector_d.training.generator.tuning import GeneratorTuner
from gector_d.training.tagger.tuning import Tuner
from gector_d.training.tuning import BaseTuner

type File = str | PathLike[str]


class Trial(NamedTuple):
    """Thresholds, and how a model does with them."""

    thresholds: Thresholds | GeneratorThresholds
    f05: float
    """On the development set."""
    changed: float
    """The percentage of clean sentences that are changed."""


class Tuning(NamedTuple):
    """What `tune` found."""

    before: Trial
    after: Trial


def train(
    recipe: File,
    output: File,
    *,
    data: File | None = None,
    settings: Mapping[str, Any] | Sequence[str] = (),
    until: str | None = None,
    cache: File | None = None,
) -> list[dict[str, Any]]:
    """Train a tagger or a generator, or resume the run in `output`. It needs the `[train]` extra.

    Args:
        recipe: A TOML recipe.
        output: The model folder.
        data: The folder that holds the recipe's corpora.
        settings: Keys to override, as `{"stage.final.epochs": 3}` or `["stage.final.epochs=3"]`.
        until: The stage to stop after.
        cache: A folder in which runs share tokenised corpora, drafts and finished stages.

    Returns:
        Each evaluation's `stage`, `updates`, `seconds`, `precision`, `recall`, `f05` and `edit_rate`.
    """
    with needs_extra("train"):
        from gector_d.training import run
        from gector_d.training.recipe import Recipe

    loaded = Recipe.load(Path(recipe), Path(data) if data else None, settings)
    history = run.train(loaded, Path(output), until=until, caches=Path(cache) if cache else None)
    logging.getLogger(__name__).info("the model is in %s", output)
    return history


def tune(
    model: File,
    dev: File,
    *,
    metric: str = "tags",
    by_kind: bool = False,
    clean: File | Sequence[File] = (),
    max_changed: float = 5,
    guards: bool = True,
    columns: Sequence[str | int] = (),
) -> Tuning:
    """Fit a model's thresholds to a development corpus, and save them in the model.

    Args:
        model: The model folder.
        dev: The development corpus.
        metric: The F0.5 to maximise: `tags`, `errant`, `m2`, or for Chinese `cherrant`.
        by_kind: Whether to fit a threshold for each kind of edit too. Only a tagger has them.
        clean: Corpora whose uncorrected sentences should be left alone.
        max_changed: The percentage of those that may be changed.
        guards: Whether to refuse the edits that `correct` refuses.
        columns: A table's source and target columns, if their names are unusual.
    """
    folder = Path(model)
    if not folder.is_dir():
        raise InputError(f"{model}: no such model folder; thresholds are saved in a folder of your own")
    settings = GeneratorSpec.load(folder).settings if is_generator(folder) else Settings.load(folder)
    if by_kind and isinstance(settings, GeneratorSettings):
        raise InputError(f"{model}: is a generator, which has one threshold for every kind of edit")
    metrics = ("tags", "cherrant") if settings.language == "zh" else ("tags", "errant", "m2")
    if metric not in metrics:
        raise InputError(f"metric {metric}: a model in this language is tuned with {' or '.join(metrics)}")

    read = partial(read_annotated, language=settings.language, columns=columns)
    scorer = (
        TagScorer(read(Path(dev))) if metric == "tags" else load_scorer(metric, Path(dev), columns=columns)
    )
    paths = [clean] if isinstance(clean, str | PathLike) else clean
    sentences = (each for path in paths for each in read(Path(path)))
    correct = [each.source for each in sentences if each.judged and not any(each.edits.values())]
    if paths and not correct:
        raise InputError(f"{paths[0]}: has no sentence that was left uncorrected")

    if isinstance(settings, GeneratorSettings):
        own = GeneratorTuner(open_engine([folder]), scorer, correct, max_changed, guards=guards)
        return _keep(own.search(), own, settings, folder)
    language = LANGUAGES[settings.language].allowing(settings.house_rules)
    tuner = Tuner(load_tagger(folder), scorer, language, correct, max_changed, guards=guards)
    search = tuner.search(settings.thresholds, by_kind=by_kind)
    (best,) = deque(tqdm(search, unit=" thresholds", disable=None, leave=False), maxlen=1)
    return _keep(best, tuner, settings, folder)


def _keep(
    best: Thresholds | GeneratorThresholds,
    tuner: BaseTuner[Any],
    settings: Settings | GeneratorSettings,
    folder: Path,
) -> Tuning:
    settings.model_copy(update={"thresholds": best}).save(folder)
    return Tuning(*(Trial(each, *tuner.measure(each)) for each in (settings.thresholds, best)))
