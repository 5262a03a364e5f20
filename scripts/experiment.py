"""Does type-driven distillation help? Train each method from one stage-1 model, and print the table.

    scripts/synthesize_corpora.sh DATA
    python scripts/experiment.py DATA

Each step skips what is already done, and can be run alone: `train` suits a GPU, `cost` needs an idle
machine, and `report` needs the [eval] extra.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gector_d import Corrector
from gector_d.files import read_lines, write_text
from gector_d.scoring import compare, load_scorer
from gector_d.training.loop import CHECKPOINT
from gector_d.training.records.checkpoint import Checkpoint

CONFIGS = Path(__file__).parent.parent / "configs"
STAGES = ("errorful", "final")
SETS = {"BEA-dev": ("en/dev/bea", "errant"), "CoNLL-2014": ("en/test/conll14", "m2")}
COST_UPDATES = 100
DIFFERENCE = "{:+.2f} ({:+.2f} to {:+.2f})"


def co_training(first: str, second: str, weight: float = 1) -> str:
    return f'{{name="type-distillation", teachers=["{first}", "{second}"], weight={weight}}}'


# Each method's objective and number of seeds. The first is the baseline.
METHODS = {
    "plain": ('{name="plain"}', 3),
    "append+replace": (co_training("append", "replace"), 3),
    "append+delete": (co_training("append", "delete"), 1),
    "replace+delete": (co_training("replace", "delete"), 1),
    "replace-first": ('{name="replace-first"}', 1),
    "append+replace-weight-0.25": (co_training("append", "replace", 0.25), 1),
    "append+replace-weight-4": (co_training("append", "replace", 4), 1),
}


def gector_d(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "gector_d", *map(str, arguments)], check=True)


class Experiment:
    def __init__(self, data: Path, runs: Path, settings: list[str], jobs: int) -> None:
        self.data, self.runs, self.settings, self.jobs = data, runs, settings, jobs

    def train(self) -> None:
        self._train("experiment-pretrain", self.runs / "pretrained", *self.settings)
        wanted = [(method, seed) for method, (_, seeds) in METHODS.items() for seed in range(seeds)]
        with ThreadPoolExecutor(self.jobs) as pool:
            list(pool.map(lambda run: self._train_and_correct(*run), wanted))

    def cost(self) -> None:
        """Time the same stage-2 updates under each method."""
        seconds = {}
        for method in METHODS:
            with tempfile.TemporaryDirectory() as scratch:
                dev, folder = Path(scratch, "dev.tsv"), Path(scratch, "run")
                dev.write_text("a\tb\n")
                short = [f"dev={dev}", f"stage.errorful={{epochs=1, epoch_updates={COST_UPDATES}}}"]
                self._train("experiment", folder, *self._settings(method, 0), *short, until="errorful")
                seconds[method] = Checkpoint.load(folder / CHECKPOINT).history[0]["seconds"] / COST_UPDATES
        (self.runs / "cost.json").write_text(json.dumps(seconds))

    def report(self) -> None:
        cost = json.loads((self.runs / "cost.json").read_text())
        for name, (stem, metric) in SETS.items():
            scorer = load_scorer(metric, self.data / f"{stem}.m2")
            print(f"\n{name} ({scorer.signature})\n")
            print("| Method | Seeds | Precision | Recall | F0.5 | Seed range | Against plain (95%) | Cost |")
            print("|---" * 8 + "|")
            for method in METHODS:
                result = compare(scorer, self._outputs(method, name), self._outputs("plain", name))
                values = [score.value for score in result.scores]
                cells = [
                    method,
                    len(values),
                    f"{statistics.fmean(score.counts.precision for score in result.scores):.1f}",
                    f"{statistics.fmean(score.counts.recall for score in result.scores):.1f}",
                    f"{statistics.fmean(values):.2f}",
                    f"{min(values):.2f} to {max(values):.2f}" if len(values) > 1 else "",
                    "" if method == "plain" else DIFFERENCE.format(result.difference, *result.interval),
                    f"{cost[method] / cost['plain']:.1f}x",
                ]
                print("|", " | ".join(map(str, cells)), "|")

    def _outputs(self, method: str, name: str) -> list[Path]:
        return [self.runs / f"{method}-{seed}.{name}.txt" for seed in range(METHODS[method][1])]

    def _settings(self, method: str, seed: int) -> list[str]:
        objectives = [f"stage.{stage}.objective={METHODS[method][0]}" for stage in STAGES]
        return [f"seed={seed}", f"model.start_from={self.runs / 'pretrained'}", *objectives]

    def _train(self, recipe: str, folder: Path, *settings: str, until: str | None = None) -> None:
        options = [f"--set={setting}" for setting in settings] + ([f"--until={until}"] if until else [])
        options += ["--data", self.data, "--cache", self.runs / "caches", "-o", folder]
        gector_d("train", CONFIGS / f"{recipe}.toml", *options)

    def _train_and_correct(self, method: str, seed: int) -> None:
        outputs = {stem: self._outputs(method, name)[seed] for name, (stem, _) in SETS.items()}
        if all(path.exists() for path in outputs.values()):
            return
        model = self.runs / f"{method}-{seed}"
        self._train("experiment", model, *self._settings(method, seed))
        gector_d("tune", model, "--dev", self.data / "en/dev/bea.m2", "--no-guards")
        corrector = Corrector(model, tokenized=True, guards=False)
        for stem, path in outputs.items():
            with write_text(path) as file:
                for result in corrector.correct_many(read_lines(self.data / f"{stem}.txt")):
                    print(result.text, file=file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--runs", type=Path, default=Path("runs/experiment"), help="where results go")
    parser.add_argument("--step", choices=["train", "cost", "report"], help="run only this step")
    parser.add_argument("--jobs", type=int, default=1, help="runs to train at once")
    parser.add_argument("--set", action="append", default=[], help="override a key of the stage-1 recipe")
    options = parser.parse_args()
    experiment = Experiment(options.data, options.runs, options.set, options.jobs)
    for step in [options.step] if options.step else ["train", "cost", "report"]:
        getattr(experiment, step)()
