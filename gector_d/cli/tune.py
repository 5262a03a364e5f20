"""The `tune` command."""

from collections import deque
from pathlib import Path
from typing import Annotated, Literal

import typer

from gector_d.cli.corpus_options import Columns, split_columns
from gector_d.errors import InputError


def tune(
    model: Annotated[Path, typer.Argument(help="The model folder, in which the thresholds are saved.")],
    dev: Annotated[Path, typer.Option("--dev", "--ref", help="The development corpus.")],
    metric: Annotated[
        Literal["tags", "errant", "m2", "cherrant"],
        typer.Option(help="The F0.5 to maximise. errant and m2 need M2."),
    ] = "tags",
    by_kind: Annotated[bool, typer.Option("--by-kind", help="Also fit each kind of edit.")] = False,
    clean: Annotated[
        list[Path] | None, typer.Option(help="A corpus whose uncorrected sentences should be left alone.")
    ] = None,
    max_changed: Annotated[
        float, typer.Option(min=0, max=100, help="The percentage of those that may be changed.")
    ] = 5,
    guards: Annotated[bool, typer.Option(help="Refuse the edits that `correct` refuses.")] = True,
    columns: Columns = "",
) -> None:
    """Fit a tagger's thresholds to a development corpus, and save them in the model."""
    from tqdm import tqdm

    from gector_d.corpora.pairs import read_annotated
    from gector_d.lang.languages import LANGUAGES
    from gector_d.models.tagger.loading import load_tagger
    from gector_d.scoring import load_scorer
    from gector_d.scoring.tags import TagScorer
    from gector_d.training.tagger.tuning import Tuner

    tagger = load_tagger(model)
    settings = tagger.spec.settings
    metrics = ("tags", "cherrant") if settings.language == "zh" else ("tags", "errant", "m2")
    if metric not in metrics:
        raise InputError(f"--metric {metric}: a model in this language is tuned with {' or '.join(metrics)}")
    sentences = read_annotated(dev, language=settings.language, columns=split_columns(columns))
    scorer = TagScorer(sentences) if metric == "tags" else load_scorer(metric, dev)
    correct = [
        each.source
        for path in clean or ()
        for each in read_annotated(path, language=settings.language, columns=split_columns(columns))
        if not any(each.edits.values())
    ]
    if clean and not correct:
        raise InputError(f"{clean[0]}: has no sentence that was left uncorrected")
    tuner = Tuner(tagger, scorer, LANGUAGES[settings.language], correct, max_changed, guards=guards)
    search = tuner.search(settings.thresholds, by_kind=by_kind)
    (best,) = deque(tqdm(search, unit=" thresholds", disable=None, leave=False), maxlen=1)
    settings.model_copy(update={"thresholds": best}).save(model)
    for label, thresholds in (("before", settings.thresholds), ("after", best)):
        score, changed = tuner.measure(thresholds)
        harm = f", {changed:.1f}% of clean sentences changed" if correct else ""
        print(f"{label}: F0.5 {score:.2f}{harm} with {thresholds.model_dump_json()}")
