"""Does Alirector help? Train it and its rivals on learners' pairs, and score them on a test set.

    python scripts/alirector_experiment.py DATA
    python scripts/alirector_experiment.py DATA --rows plain plain+threshold alirector
    python scripts/alirector_experiment.py DATA --language zh --runs runs/alirector-zh
    python scripts/alirector_experiment.py DATA --report

Rows run in order of their value, and a stopped run goes on where it was. Stages and thresholds are judged
on a development set, so that nothing is chosen on the test set. The report needs the [eval] extra.
"""

import argparse
import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from gector_d import Corrector, InputError, tune
from gector_d.corpora.pairs import Pair, format_tsv, read_pairs
from gector_d.files import read_lines, write_text
from gector_d.lang.languages import LANGUAGES, Code
from gector_d.models.folder import PROVENANCE
from gector_d.scoring import load_scorer
from gector_d.scoring.bootstrap import Resampled, measure, resample
from gector_d.training.corpora import is_held_out
from gector_d.training.objectives import Alirector
from gector_d.training.recipe import Recipe
from gector_d.training.run import train

log = logging.getLogger("gector_d.experiment")

CONFIGS = Path(__file__).parent.parent / "configs/alirector/experiment"
TAGGER = "bundled"


class Setup(NamedTuple):
    model: tuple[str, str]
    """The key in a recipe, and the default."""
    train: Sequence[str]
    test: str
    metric: str
    dev: Sequence[str] = ()
    held_out: float = 0
    """The share of the training pairs that goes to the development set."""
    settings: Sequence[str] = ()


SETUPS: dict[Code, Setup] = {
    "en": Setup(
        ("pretrained", "google/flan-t5-base"),
        ["train/wi-A.m2", "train/wi-B.m2", "train/wi-C.m2", "train/fce.m2"],
        "dev/bea.m2",
        "errant",
        dev=["dev/fce.m2"],
    ),
    "zh": Setup(
        ("encoder", "google-bert/bert-base-chinese"),
        ["train/lang8-sample.tsv.gz", "train/cged-tocfl.tsv.gz", "train/excgec.tsv", "train/sighan.tsv.gz"],
        "test/nlpcc18.word.m2",
        "m2",
        held_out=0.025,
        settings=["language=zh", "every_stage.learning_rate=1e-4"],
    ),
}


class Run(NamedTuple):
    recipe: str
    settings: Sequence[str] = ()
    start: str | None = "trunk"
    until: str | None = None


class Row(NamedTuple):
    models: Sequence[str]
    """With two, the aligner of the second revises the output of the first."""
    tuned: bool = False


def distilling(setting: str) -> Run:
    return Run("alirector", [f"stage.distil.objective.{setting}"])


# A smaller held-out part lies within a larger one, so only a larger one needs a trunk of its own.
STARTS = {
    "trunk": Run("trunk", start=None),
    "trunk-0.5": Run("trunk", ["generator.held_out=0.5"], start=None),
}
MAIN = {"plain": Run("plain"), "first-pass": Run("alirector", until="forward"), "alirector": Run("alirector")}
VARIANTS = {
    "no-distillation": distilling("beta=0"),
    "copy": Run("plain", ["generator.copying=true"]),
    "template": Run("plain", [f"generator.detector={TAGGER}", "every_stage.objective.name=template"]),
    "plain-longer": Run("plain", ["stage.plateau.epochs=1", "stage.plateau.keep=last"]),
    "no-forward": distilling("alpha=0"),
    "no-reverse": distilling("alpha=1"),
    "discard-source": Run("one-aligner", ["generator.discard=source"]),
    "discard-draft": Run("one-aligner", ["generator.discard=draft"]),
    **{
        each.replace("=", "-"): distilling(each)
        for each in ("beta=0.5", "tau=2", "alpha=0.9", "beta=2", "tau=4", "alpha=0.1")
    },
    "gentle": Run("alirector", ["stage.distil.learning_rate=3e-5"]),
    "held-out-0.1": Run("alirector", ["generator.held_out=0.1"]),
    "held-out-0.5": Run("alirector", ["generator.held_out=0.5"], start="trunk-0.5"),
}
RUNS = STARTS | MAIN | VARIANTS
ROWS = {
    "plain": Row(["plain"]),
    "plain+threshold": Row(["plain"], tuned=True),
    "first-pass": Row(["first-pass"]),
    "predict-and-align": Row(["first-pass", "first-pass"]),
    "alirector": Row(["alirector"]),
    "alirector+threshold": Row(["alirector"], tuned=True),
    "tagger": Row([TAGGER]),
    "tagger+aligner": Row([TAGGER, "first-pass"]),
    "plain+aligner": Row(["plain", "first-pass"]),
    **{name: Row([name]) for name in VARIANTS},
}
ENGLISH_ROWS = {"tagger", "tagger+aligner", "template"}
"""These need the bundled model."""
RIVALS = {
    "tagger+aligner": "tagger",
    "predict-and-align": "first-pass",
    "copy": "plain-longer",
    "template": "plain-longer",
    **{name: "alirector" for name, run in VARIANTS.items() if run.recipe != "plain"},
}
"""What a row is compared with besides plain, if not plain with a threshold."""


@dataclass
class Experiment:
    data: Path
    runs: Path
    language: Code
    model: str | None
    settings: list[str]
    pairs: int | None
    sentences: int | None
    distil_anyway: bool

    def __post_init__(self) -> None:
        self.setup = SETUPS[self.language]
        self._trained: dict[str, bool] = {TAGGER: True}

    def prepare(self) -> None:
        """Write the corpora. A folder of runs keeps to the options that it began with."""
        (self.runs / "outputs").mkdir(parents=True, exist_ok=True)
        path = self.runs / "options.json"
        options = json.dumps([self.language, self.model, self.settings, self.pairs, self.sentences])
        if path.exists():
            if "".join(read_lines(path)) != options:
                raise InputError(f"{self.runs}: was begun with other options; name a new folder with --runs")
            return
        training, dev = [], self._read(self.setup.dev)
        for pair in self._read(self.setup.train):
            (dev if is_held_out(pair.source, self.setup.held_out) else training).append(pair)
        self._sample(training, self.pairs, "train")
        self._sample(dev, self.sentences, "dev")
        blocks = "\n".join(read_lines(self.data / self.language / self.setup.test)).strip().split("\n\n")
        Random(0).shuffle(blocks)
        with write_text(self.runs / "test.m2") as file:
            file.writelines(f"{block}\n\n" for block in blocks[: self.sentences])
        with write_text(path) as file:
            file.write(options)

    def run(self, name: str) -> None:
        """Train what a row needs, and correct the test set with it."""
        row = ROWS[name]
        if self._output(name).exists() or not all(map(self._train, row.models)):
            return
        log.info("%s: correcting", name)
        models = [each if each == TAGGER else self.runs / each for each in row.models]
        if row.tuned:
            tune(models[0], self.runs / "dev.tsv", guards=False)
        corrector = Corrector(
            models,
            tokenized=True,
            guards=False,
            learner=True,
            thresholds={} if row.tuned or TAGGER in models else {"min_tag_probability": 0},
            search={"two_pass": True} if len(models) > 1 else {},
        )
        lines = (line for line in read_lines(self.runs / "test.m2") if line.startswith("S "))
        sources = [LANGUAGES[self.language].space.join(line.split()[1:]) for line in lines]
        with write_text(self._output(name)) as file:
            file.writelines(f"{each.text}\n" for each in corrector.correct_many(sources))

    def report(self) -> None:
        """The rows that are finished, and then each stage of each run on the development set."""
        if names := [name for name in ROWS if self._output(name).exists()]:
            scorer = load_scorer(self.setup.metric, self.runs / "test.m2")
            statistics = [measure(scorer, self._output(name), check=False) for name in names]
            systems = dict(zip(names, resample(scorer, statistics, samples=1000, seed=0), strict=True))
            print(scorer.signature)
            header = "Row,P,R,F0.5,Against plain (95%),Against its rival,Overcorrections,Undercorrections"
            print_table(header.split(","), [results(name, systems) for name in names])
        stages = ["plateau", "settle", "forward", "reverse", "distil"]
        rows = []
        for name in RUNS:
            if (path := self.runs / name / PROVENANCE).exists():
                kept = kept_evaluations(self._recipe(name), json.loads(path.read_bytes())["evaluations"])
                cells = (
                    "{f05:.1f} ({updates})".format_map(kept[each]) if each in kept else "" for each in stages
                )
                rows.append([name, *cells])
        print_table(["Development F0.5 (updates)", *stages], rows)

    def _train(self, name: str) -> bool:
        """Whether the run is finished. It stops short if one of its aligners does not beat its drafts."""
        if name not in self._trained:
            if start := RUNS[name].start:
                self._train(start)
            log.info("%s: training", name)
            recipe, until = self._recipe(name), RUNS[name].until
            self._trained[name] = bool(until) or self._has_good_teachers(name, recipe)
            if self._trained[name]:
                train(recipe, self.runs / name, until=until, caches=self.runs / "cache")
        return self._trained[name]

    def _has_good_teachers(self, name: str, recipe: Recipe) -> bool:
        """Those with half of their input hidden are not expected to be."""
        objective = recipe.stages[-1].objective
        if self.distil_anyway or not isinstance(objective, Alirector) or RUNS[name].recipe == "one-aligner":
            return True
        history = train(recipe, self.runs / name, until=recipe.stages[-2].name, caches=self.runs / "cache")
        scores = {stage: each["f05"] for stage, each in kept_evaluations(recipe, history).items()}
        for each in objective.teachers:
            if scores[each] <= scores["settle"]:
                cause = f"the {each} aligner scores {scores[each]:.1f}, and its drafts {scores['settle']:.1f}"
                log.warning("%s: skipped, as %s; --distil-anyway runs it", name, cause)
                return False
        return True

    def _recipe(self, name: str) -> Recipe:
        recipe, settings, start, _ = RUNS[name]
        path, settings = CONFIGS / f"{recipe}.toml", list(settings)
        if start:
            settings.append(f"model.start_from={json.dumps(str((self.runs / start).resolve()))}")
        else:
            key, usual = self.setup.model
            settings += ['model.pretrained=""', f"model.{key}={json.dumps(self.model or usual)}"]
        return Recipe.load(path, self.runs, [*self.setup.settings, *self.settings, *settings])

    def _read(self, corpora: Sequence[str]) -> list[Pair]:
        folder = self.data / self.language
        return [pair for each in corpora for pair in read_pairs(folder / each, language=self.language)]

    def _sample(self, pairs: list[Pair], size: int | None, name: str) -> None:
        Random(0).shuffle(pairs)
        with write_text(self.runs / f"{name}.tsv") as file:
            file.writelines(format_tsv(pair.source, pair.target) for pair in pairs[:size])

    def _output(self, name: str) -> Path:
        return self.runs / "outputs" / f"{name}.txt"


def kept_evaluations(recipe: Recipe, history: Sequence[Mapping[str, Any]]) -> dict[str, Mapping[str, Any]]:
    """For each stage, the evaluation of the weights that it ended with."""
    kept: dict[str, Mapping[str, Any]] = {}
    for each in history:
        stage = each["stage"]
        if recipe.stage[stage].keep == "last" or each["f05"] >= kept.get(stage, each)["f05"]:
            kept[stage] = each
    return kept


def results(name: str, systems: Mapping[str, Resampled]) -> list[str]:
    def against(other: str) -> str:
        if other == name or other not in systems:
            return ""
        result = systems[name].against(systems[other])
        return "{:+.2f} ({:+.2f} to {:+.2f})".format(result.difference, *result.interval)

    counts, rival = systems[name].scores[0].counts, RIVALS.get(name, "plain+threshold")
    usual = systems["plain"].scores[0].counts.fp if against("plain") else 0
    share = f" ({counts.fp / usual - 1:+.0%})" if usual else ""
    scores = f"{counts.precision:.1f}", f"{counts.recall:.1f}", f"{counts.f05:.2f}"
    gains = against("plain"), against(rival) and f"{rival}: {against(rival)}"
    return [name, *scores, *gains, f"{counts.fp}{share}", str(counts.fn)]


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print("", *(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("data", type=Path, help="the folder of corpora")
    add("--runs", type=Path, default=Path("runs/alirector-experiment"), help="where results go")
    add(
        "--language", choices=SETUPS, default="en", help="English is tested on BEA-dev, Chinese on NLPCC-2018"
    )
    add("--rows", nargs="+", choices=ROWS, metavar="ROW", help="\n".join(ROWS))
    add("--report", action="store_true", help="train nothing, and report the rows that are finished")
    add("--model", help="a pretrained model [default: flan-t5-base, or bert-base-chinese on both sides]")
    add("--set", dest="settings", action="append", default=[], metavar="KEY=VALUE", help="for every recipe")
    add("--pairs", type=int, help="train on this many random pairs [default: all]")
    add("--sentences", type=int, help="evaluate and test on this many random sentences [default: all]")
    add("--distil-anyway", action="store_true", help="even from aligners that do not beat their drafts")
    options = vars(parser.parse_args())
    rows, only_report = options.pop("rows"), options.pop("report")
    possible = [name for name in ROWS if options["language"] == "en" or name not in ENGLISH_ROWS]
    if impossible := set(rows or ()).difference(possible):
        parser.error(f"the row {min(impossible)} needs the bundled model, which is for English")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("gector_d").setLevel(logging.INFO)
    experiment = Experiment(**options)
    try:
        if not only_report:
            experiment.prepare()
            for name in rows or possible:
                experiment.run(name)
        experiment.report()
    except InputError as error:
        parser.exit(2, f"{error}\n")
