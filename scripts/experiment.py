"""Does type-driven distillation help, and is it the types? Train each method from one model, and compare.

    python scripts/experiment.py DATA --size small    # about 40 minutes on one core
    scripts/synthesize_corpora.sh DATA
    python scripts/experiment.py DATA --size base     # distilroberta, for a GPU

Each step skips what is already done, and can be run alone. On a GPU, `cost` needs the machine to itself.
`report` needs the [eval] extra.
"""

import argparse
import json
import multiprocessing
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from accelerate import Accelerator

from gector_d.corpora.pairs import read_annotated, read_pairs
from gector_d.files import new_folder, read_lines, write_text
from gector_d.lang.languages import LANGUAGES
from gector_d.models.kernels import has_bf16, keep_freed_memory
from gector_d.models.tagger.decoder import Decoder
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.predictor import Tagger
from gector_d.models.tagger.runtime.torch import TorchRuntime
from gector_d.models.tagger.vocabulary import Head, Vocabulary
from gector_d.models.thresholds import Thresholds
from gector_d.scoring import load_scorer
from gector_d.scoring.bootstrap import Resampled, measure, resample
from gector_d.scoring.tags import TagScorer
from gector_d.training import run
from gector_d.training.batches import plan_epoch
from gector_d.training.objectives.base import STUDENT
from gector_d.training.recipe import Recipe
from gector_d.training.records.checkpoint import Checkpoint
from gector_d.training.tagger.task import TaggerTask
from gector_d.training.tagger.tuning import Remembering
from gector_d.training.updater import Updater

CONFIGS = Path(__file__).parent.parent / "configs"
SETS = {"BEA-dev": ("en/dev/bea", "errant"), "CoNLL-2014": ("en/test/conll14", "m2")}
THRESHOLDS = [step / 20 for step in range(3, 15)]
COST_UPDATES = {"cpu": 6, "cuda": 100}  # for each stage

SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SMALL_LAYERS, SMALL_WORDS, SMALL_PAIRS = 3, 1000, 1500


class Method(NamedTuple):
    errorful: dict[str, Any]
    final: dict[str, Any]
    length: int = 1
    """Multiplies the epochs of both stages."""

    @classmethod
    def of(cls, name: str = "type-distillation", length: int = 1, **keys: Any) -> Method:
        return cls({"name": name, **keys}, {"name": name, **keys}, length)


def methods(layers: int) -> dict[str, Method]:
    typed = Method.of()
    return {
        "plain": Method.of("plain"),
        "typed": typed,
        "untyped": Method.of(typed=False),
        "plain-longer": Method.of("plain", length=3),
        "shared-lower": Method.of(shared_layers=layers * 2 // 3),
        "shared-all": Method.of(shared_layers="all"),
        "frozen": Method(typed.errorful, Method.of(frozen=True).final),
        "append+delete": Method.of(teachers=["append", "delete"]),
        "replace+delete": Method.of(teachers=["replace", "delete"]),
        "replace-first": Method.of("replace-first"),
        "weight-0.25": Method.of(weight=0.25),
        "weight-4": Method.of(weight=4),
    }


SIZES = {"small": methods(SMALL_LAYERS), "base": methods(6)}
USUAL = list(SIZES["small"])[:7]


@dataclass
class Experiment:
    data: Path
    runs: Path
    size: str
    methods: Sequence[str]
    seeds: int
    jobs: int
    settings: Sequence[str]

    def pretrain(self) -> None:
        name, settings = "experiment-pretrain.toml", [*self.settings]
        if self.size == "small":
            self._prepare_small()
            name = "experiment-small-pretrain.toml"
            settings[:0] = [
                f"model.encoder={self.runs / 'encoder'}",
                f"model.vocabulary={self.runs / 'vocab'}",
            ]
        recipe = Recipe.load(CONFIGS / name, self.data, settings)
        run.train(recipe, self.runs / "pretrained", caches=self.runs / "caches")

    def train(self) -> None:
        with ProcessPoolExecutor(self.jobs, multiprocessing.get_context("spawn")) as pool:
            list(pool.map(self._train_and_correct, product(range(self.seeds), self.methods)))

    def cost(self) -> None:
        """Estimate the seconds of each method's run. They take turns, so a busy spell slows them all."""
        keep_freed_memory()  # as training does
        seconds: Counter[str] = Counter()
        for turn in zip(*map(self._timed_updates, self.methods), strict=True):
            seconds.update(dict(zip(self.methods, turn, strict=True)))
        with write_text(self.runs / "cost.json") as file:
            json.dump(seconds, file)

    def report(self) -> None:
        cost = json.loads((self.runs / "cost.json").read_text())
        rivals = [name for name in ("plain", "untyped", "plain-longer") if name in self.methods]
        header = ["Method", "Precision", "Recall", "F0.5", "Each seed", "Cost"]
        header += [f"Against {name}" for name in rivals]
        for name, (stem, metric) in SETS.items():
            scorer = load_scorer(metric, self.data / f"{stem}.m2")
            outputs = [self._finished(each, name) for each in self.methods]
            systems = resample(scorer, [measure(scorer, each, True) for each in outputs], 1000, 0)
            results = dict(zip(self.methods, systems, strict=True))
            print(
                f"\n{name} ({scorer.signature})\n\n|", " | ".join(header), "|\n" + "|---" * len(header) + "|"
            )
            for method, result in results.items():
                cells = [
                    method,
                    f"{fmean(score.counts.precision for score in result.scores):.1f}",
                    f"{fmean(score.counts.recall for score in result.scores):.1f}",
                    f"{result.value:.2f}",
                    ", ".join(f"{score.value:.2f}" for score in result.scores),
                    f"{cost[method] / cost[self.methods[0]]:.1f}x",
                    *("" if rival == method else _difference(result, results[rival]) for rival in rivals),
                ]
                print("|", " | ".join(cells), "|")

    def _prepare_small(self) -> None:
        """Write the lowest layers of the encoder, a short word list, and the sample of real pairs."""
        if not (self.runs / "encoder").exists():
            with new_folder(self.runs / "encoder") as folder:
                encoder = transformers.AutoModel.from_pretrained(
                    SMALL_ENCODER, num_hidden_layers=SMALL_LAYERS
                )
                encoder.save_pretrained(folder)
                transformers.AutoTokenizer.from_pretrained(SMALL_ENCODER).save_pretrained(folder)
        pairs = [pair for path in sorted(self.data.glob("en/train/wi-*.m2")) for pair in read_pairs(path)]
        if not (self.runs / "vocab").exists():
            with new_folder(self.runs / "vocab") as folder:
                Vocabulary.build(pairs, Head.FACTORISED, SMALL_WORDS).save(folder)
        sample = Random(0).sample(pairs, SMALL_PAIRS)
        # A recipe must have a development set, but these runs keep their last weights whatever it says.
        for name, chosen in (("pairs.tsv", sample), ("glance.tsv", sample[:10])):
            with write_text(self.runs / name) as file:
                file.writelines(f"{' '.join(pair.source)}\t{' '.join(pair.target)}\n" for pair in chosen)

    def _recipe(self, name: str, seed: int) -> Recipe:
        small, method = self.size == "small", SIZES[self.size][name]
        place = (
            (CONFIGS / "experiment-small.toml", self.runs)
            if small
            else (CONFIGS / "experiment.toml", self.data)
        )
        settings: dict[str, Any] = {"seed": seed, "model.start_from": self.runs / "pretrained"}
        for stage in Recipe.load(*place).stages:
            settings[f"stage.{stage.name}.objective"] = getattr(method, stage.name)
            settings[f"stage.{stage.name}.epochs"] = stage.epochs * method.length
        return Recipe.load(*place, settings)

    def _output(self, method: str, seed: int, name: str) -> Path:
        return self.runs / f"{method}-{seed}.{name}.txt"

    def _finished(self, method: str, name: str) -> list[Path]:
        """The first seed's output, and that of each later seed that has been trained."""
        first, *later = (self._output(method, seed, name) for seed in range(self.seeds))
        return [first, *filter(Path.exists, later)]

    def _train_and_correct(self, job: tuple[int, str]) -> None:
        seed, method = job
        if all(self._output(method, seed, name).exists() for name in SETS):
            return
        model = self.runs / f"{method}-{seed}"
        run.train(self._recipe(method, seed), model, caches=self.runs / "caches")
        decoder = self._tuned(model)
        for name, (stem, _) in SETS.items():
            drafts = decoder.decode([line.split() for line in read_lines(self.data / f"{stem}.txt")])
            with write_text(self._output(method, seed, name)) as file:
                file.writelines(" ".join(draft.tokens) + "\n" for draft in drafts)

    def _tuned(self, model: Path) -> Decoder:
        """A decoder with the one threshold that is best for a first round on BEA-dev.

        A tag need not also beat KEEP, which would count against the methods that make a model cautious.
        """
        spec = ModelSpec.load(model)
        runtime = TorchRuntime(Network.load(model, spec).to(_accelerator().device))
        runtime.pads, runtime.bf16 = True, has_bf16(runtime.device)
        predictor = Remembering(Tagger(spec, runtime))
        dev = TagScorer(read_annotated(self.data / "en/dev/bea.m2"))

        def decoder(**thresholds: Any) -> Decoder:
            return Decoder(predictor, Thresholds(keep_bias=-1, **thresholds), LANGUAGES["en"])

        def merit(threshold: float) -> float:
            drafts = decoder(min_tag_probability=threshold, rounds=1).decode(dev.sources)
            return dev.score([draft.tokens for draft in drafts], check=False).value

        f05, best = max((merit(each), each) for each in THRESHOLDS)
        print(f"{model.name}: F0.5 of {f05:.2f} by tags in one round, at a threshold of {best}", flush=True)
        return decoder(min_tag_probability=best)

    def _timed_updates(self, method: str) -> Iterator[float]:
        """Time some updates of each stage, each multiplied by the number of updates that it stands for."""
        recipe, accelerator = self._recipe(method, 0), _accelerator()
        count = COST_UPDATES[accelerator.device.type]
        clock = time.process_time if accelerator.device.type == "cpu" else time.perf_counter
        task = TaggerTask(recipe, self.runs / "caches")
        for name in (STUDENT, *recipe.stages[0].objective.co_trained):
            task.add(name)
        for index, stage in enumerate(recipe.stages):
            updater = Updater(task.loss(stage), stage, accelerator, has_bf16(accelerator.device))
            examples = task.examples(Checkpoint({}, stage=index))
            updates = plan_epoch(examples.lengths, stage, np.random.default_rng(0))
            for update in updates[:count]:
                for _ in range(2):  # the first sets up the kernels for its shapes
                    started = clock()
                    updater.update(examples, update, (0, 0)).tolist()
                yield (clock() - started) * stage.epochs * len(updates) / count


def _accelerator() -> Accelerator:
    return Accelerator(cpu=not torch.cuda.is_available())


def _difference(result: Resampled, rival: Resampled) -> str:
    comparison = result.against(rival)
    return "{:+.2f} ({:+.2f} to {:+.2f})".format(comparison.difference, *comparison.interval)


if __name__ == "__main__":
    steps = ["pretrain", "train", "cost", "report"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--size", choices=SIZES, default="base")
    parser.add_argument("--runs", type=Path, help="where results go (default: runs/experiment-SIZE)")
    parser.add_argument("--methods", nargs="+", choices=SIZES["base"], default=USUAL)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--step", choices=steps, help="run only this step")
    parser.add_argument("--jobs", type=int, default=1, help="runs to train at once")
    parser.add_argument("--set", action="append", default=[], help="override a key of the stage-1 recipe")
    options = parser.parse_args()
    runs = options.runs or Path(f"runs/experiment-{options.size}")
    experiment = Experiment(
        options.data, runs, options.size, options.methods, options.seeds, options.jobs, options.set
    )
    for step in [options.step] if options.step else steps:
        getattr(experiment, step)()
