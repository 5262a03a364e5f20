"""Does Alirector help? Train plain fine-tuning, predict-and-align and Alirector on W&I, and score BEA-dev.

    python scripts/alirector_experiment.py DATA                    # t5-small
    python scripts/alirector_experiment.py DATA --model smollm2    # SmolLM2-135M with LoRA

Each step skips what is already done, and can be run alone. `report` needs the [eval] extra.
"""

import argparse
import logging
import shutil
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from gector_d import Corrector
from gector_d.corpora.pairs import format_tsv, read_pairs
from gector_d.files import new_folder, read_lines, write_text
from gector_d.parallel import chunks
from gector_d.scoring import compare, load_scorer
from gector_d.training.loop import CHECKPOINT
from gector_d.training.recipe import Recipe
from gector_d.training.records.checkpoint import Checkpoint
from gector_d.training.run import train

CONFIGS = Path(__file__).parent.parent / "configs/alirector"
MODELS = {
    "t5-small": [],
    "smollm2": [
        "model.pretrained=HuggingFaceTB/SmolLM2-135M-Instruct",
        "generator.lora={}",
        "every_stage.batch_size=4",
    ],
}
METHODS = ("plain", "predict-and-align", "alirector")
PAIRS_A_DEV_SENTENCE = 100
BLOCK = 1100


@dataclass
class Experiment:
    data: Path
    runs: Path
    model: str
    pairs: int | None
    epochs: int
    sentences: int | None
    beams: int

    def train(self) -> None:
        """Stages are evaluated on FCE's development set, so that nothing is chosen on BEA-dev."""
        self.runs.mkdir(parents=True, exist_ok=True)
        count = self._sample("en/train/wi-*.m2", self.pairs, "train.tsv")
        self._sample("en/dev/fce.m2", count // PAIRS_A_DEV_SENTENCE + 10, "dev.tsv")
        alirector = self._recipe("experiment", f"every_stage.epochs={self.epochs}")
        folder, two_pass = self.runs / "alirector", self.runs / "predict-and-align"
        if not two_pass.exists():  # the paper's first pass is the corrector before distillation
            train(alirector, folder, until="forward")
            with new_folder(two_pass) as scratch:
                shutil.copytree(folder, scratch, ignore=shutil.ignore_patterns("run"), dirs_exist_ok=True)
        train(alirector, folder)
        updates = {each["stage"]: each["updates"] for each in Checkpoint.load(folder / CHECKPOINT).history}
        an_epoch = (updates["corrector"] + updates["distil"]) // self.epochs
        length = f"stage.corrector={{epochs={self.epochs}, epoch_updates={an_epoch}}}"
        train(self._recipe("experiment-plain", length), self.runs / "plain")

    def correct(self) -> None:
        """A block of sentences at a time, and each method in turn, so that a stopped run can be scored."""
        sources = list(islice(self._shuffled_dev(), self.sentences))
        for number, block in enumerate(chunks((each[0].removeprefix("S ") for each in sources), BLOCK)):
            for method in METHODS:
                path = self.runs / f"{method}.{number}.txt"
                if not path.exists() or len(list(read_lines(path))) < len(block):
                    search = {"beams": self.beams, "two_pass": method == "predict-and-align"}
                    corrector = Corrector(self.runs / method, tokenized=True, guards=False, search=search)
                    logging.getLogger("gector_d").info("%s: block %d", method, number)
                    with write_text(path) as file:
                        file.writelines(f"{each.text}\n" for each in corrector.correct_many(block))

    def report(self) -> None:
        paths = {method: sorted(self.runs.glob(f"{method}.*.txt")) for method in METHODS}
        outputs = {
            method: [line for path in paths[method] for line in read_lines(path)] for method in METHODS
        }
        count = min(map(len, outputs.values()))
        with write_text(self.runs / "scored.m2") as file:
            file.writelines("\n".join(block) + "\n\n" for block in self._shuffled_dev()[:count])
        scorer = load_scorer("errant", self.runs / "scored.m2")
        print(f"{scorer.signature}\n")
        print("| Method | P | R | F0.5 | Against plain (95%) | Overcorrections | Undercorrections |")
        print("|---" * 7 + "|")
        for method in METHODS:
            result = compare(scorer, [outputs[method][:count]], [outputs["plain"][:count]])
            ours, plain = result.scores[0].counts, result.baselines[0].counts
            gain = "{:+.2f} ({:+.2f} to {:+.2f})".format(result.difference, *result.interval)
            change = f" ({ours.fp / max(plain.fp, 1) - 1:+.0%})"
            gain, change = ("", "") if method == "plain" else (gain, change)
            scores = f"{ours.precision:.1f} | {ours.recall:.1f} | {ours.f05:.2f}"
            print(f"| {method} | {scores} | {gain} | {ours.fp}{change} | {ours.fn} |")

    def _sample(self, pattern: str, size: int | None, name: str) -> int:
        pairs = [pair for path in sorted(self.data.glob(pattern)) for pair in read_pairs(path)]
        Random(0).shuffle(pairs)
        with write_text(self.runs / name) as file:
            file.writelines(format_tsv(pair.source, pair.target) for pair in pairs[:size])
        return len(pairs[:size])

    def _recipe(self, name: str, *settings: str) -> Recipe:
        shared = [*MODELS[self.model], f"generator.beams={self.beams}"]
        return Recipe.load(CONFIGS / f"{name}.toml", self.runs, [*shared, *settings])

    def _shuffled_dev(self) -> list[list[str]]:
        """The lines of each M2 block of BEA-dev, in an order of which any beginning is a fair sample."""
        text = "\n".join(read_lines(self.data / "en/dev/bea.m2"))
        blocks = [block.split("\n") for block in text.strip().split("\n\n")]
        Random(0).shuffle(blocks)
        return blocks


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--model", choices=MODELS, default="t5-small")
    parser.add_argument("--runs", type=Path, help="where results go [default: runs/alirector-MODEL]")
    parser.add_argument("--pairs", type=int, help="train on this many random pairs [default: all]")
    parser.add_argument("--epochs", type=int, default=1, help="of every stage")
    parser.add_argument("--sentences", type=int, help="correct this many random sentences [default: all]")
    parser.add_argument("--beams", type=int, default=1)
    parser.add_argument("--step", choices=["train", "correct", "report"], help="run only this step")
    options = vars(parser.parse_args())
    options["runs"] = options["runs"] or Path(f"runs/alirector-{options['model']}")
    wanted = options.pop("step")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("gector_d").setLevel(logging.INFO)
    for step in [wanted] if wanted else ["train", "correct", "report"]:
        getattr(Experiment(**options), step)()
