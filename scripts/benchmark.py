"""Time this project beside the PyPI package `gector`, and print the rows of docs/results/speed.md.

    python -m venv peer && peer/bin/pip install gector==1.2.0 'transformers<5'
    python scripts/benchmark.py peer/bin/python DATA -o runs/benchmark [--only PART...] [--device cuda]

The folder keeps the models and inputs that are made on the first run. Leave the machine otherwise idle.
"""

import argparse
import difflib
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path

import numpy as np
from check_gector_parity import ask_peer, prepare
from onnx import TensorProto, helper, numpy_helper

from gector_d import Corrector
from gector_d.corpora.pairs import format_tsv, read_pairs
from gector_d.files import read_lines, write_text
from gector_d.models.tagger.loading import load_tagger
from gector_d.models.tagger.onnx_runtime import open_session
from gector_d.models.tagger.runtime import Batch, Output, Runtime
from gector_d.parallel import cores
from gector_d.training.loop import CHECKPOINT
from gector_d.training.records.checkpoint import Checkpoint

COMMAND = [sys.executable, "-m", "gector_d"]
ENCODER = "FacebookAI/roberta-base"
SENTENCES = 4000
SHARED_SENTENCES = 1000
ALONE = 200
WEAK_KEEP_BIAS = -0.6  # draws edits out of the briefly trained model
TRAINING_PAIRS = 1000
PAIRS = 300_000
WIDTH = 768
BUNDLED_OPERATIONS = 6 * 12 * WIDTH**2 * 2  # in the matrices of six layers, for one piece

# A child's peak memory starts at its parent's, so commands are started by this small process.
LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)
sys.exit(status and 1)
"""
WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; "
RECIPE = f"""
dev = "dev.tsv"
stage.only.corpora = ["train.tsv"]
[model]
encoder = "{ENCODER}"
"""


def process(*command: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of a whole process."""
    seconds, megabytes = subprocess.check_output([sys.executable, "-c", LAUNCHER, *map(str, command)]).split()
    return float(seconds), float(megabytes)


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def row(measure: str, *cells: str) -> None:
    print("|", " | ".join([measure, *cells]), "|", flush=True)


def matrix_rate() -> float:
    """Operations a second when every core does nothing but int8 products of an encoder's shape."""
    random = np.random.default_rng(0)
    weights = numpy_helper.from_array(random.integers(-64, 64, (WIDTH, 4 * WIDTH), np.int8), "weights")
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["rows", "weights"], ["sums"])],
        "product",
        [helper.make_tensor_value_info("rows", TensorProto.UINT8, [None, WIDTH])],
        [helper.make_tensor_value_info("sums", TensorProto.INT32, [None, 4 * WIDTH])],
        [weights],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10)
    session, rows = (
        open_session(model.SerializeToString(), 1),
        random.integers(0, 255, (512, WIDTH), np.uint8),
    )
    products = [rows] * 50 * cores()
    with ThreadPoolExecutor(cores()) as pool:
        least = min(
            seconds_of(lambda: sum(pool.map(lambda each: len(session.run(None, {"rows": each})), products)))
            for _ in range(5)
        )
    return len(products) * rows.size * 4 * WIDTH * 2 / least


class Counting:
    """A runtime that counts the pieces that it reads."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime, self.batch_pieces, self.pads = runtime, runtime.batch_pieces, runtime.pads
        self.pieces = 0

    def run(self, batches: Iterable[Batch], floor: float) -> Iterator[Output]:
        return self.runtime.run(map(self._counted, batches), floor)

    def _counted(self, batch: Batch) -> Batch:
        self.pieces += int(batch.mask.sum())
        return batch


class Benchmark:
    PARTS = ("weights", "answers", "bundled", "start", "identity", "training", "preprocess", "memory")

    def __init__(self, peer: str, data: Path, work: Path, device: str) -> None:
        self.peer, self.data, self.work, self.device = peer, data / "en", work, device
        work.mkdir(parents=True, exist_ok=True)
        fce = (" ".join(pair.source) for pair in read_pairs(self.data / "dev/fce.m2"))
        others = map(read_lines, (self.data / "dev/jfleg.src", self.data / "test/conll14.txt"))
        essays = sorted({" ".join(line.split()) for line in chain(fce, *others)} - {""})
        self.essays = random.Random(0).sample(essays, SENTENCES)
        self.news = random.Random(0).sample(sorted(set(self.clean("onestop"))), SENTENCES)

    def clean(self, name: str) -> Iterator[str]:
        return read_lines(self.data / f"clean/{name}.txt.gz")

    def file(self, name: str, lines: Iterable[str]) -> Path:
        with write_text(self.work / name) as file:
            file.writelines(line.removesuffix("\n") + "\n" for line in lines)
        return self.work / name

    def correct(self, lines: Iterable[str], *options: object) -> tuple[float, float]:
        files = self.file("input.txt", lines), "-o", self.work / "output.txt"
        return process(*COMMAND, "correct", *files, "--device", self.device, *options)

    @cached_property
    def shared_model(self) -> Path:
        """RoBERTa-base with 5,000 tags, which the peer trains briefly and saves, as we would run it."""
        sentences = [tuple(line.split()) for line in self.essays[:SHARED_SENTENCES]]
        prepare(self.data / "train/wi-A.m2", sentences, self.work, tags=5000)
        theirs, imported, exported = (self.work / name for name in ("gotutiyan", "imported", "exported"))
        if not theirs.exists():
            ask_peer(self.peer, "train", self.work, ENCODER, 12)
        for step, source, result in (("import", theirs, imported), ("export", imported, exported)):
            if not result.exists():
                process(*COMMAND, step, source, "-o", result)
        return exported if self.device == "cpu" else imported

    def peer_pass(self, count: int, keep_bias: float) -> tuple[float, list[str]]:
        """The seconds that the peer takes over one pass once it has loaded, and its corrections."""
        return ask_peer(self.peer, "time_pass", self.shared_model.parent, self.device, count, keep_bias)

    def own_pass(self, count: int, keep_bias: float) -> tuple[float, list[str]]:
        options = {"thresholds": {"rounds": 1, "keep_bias": keep_bias}, "device": self.device}
        corrector, ours = Corrector(self.shared_model, tokenized=True, guards=False, **options), []
        list(corrector.correct_many(self.essays[-5:]))
        results = corrector.correct_many(self.essays[:count])
        return seconds_of(lambda: ours.extend(each.text for each in results)), ours

    @cached_property
    def peer_rate(self) -> float:
        return SHARED_SENTENCES / self.peer_pass(SHARED_SENTENCES, 0)[0]

    def rate(self, measure: str, rate: float) -> None:
        row(measure, f"{rate:.0f}/s", f"{self.peer_rate:.1f}/s", f"{rate / self.peer_rate:.1f}x")

    def weights(self) -> None:
        seconds, _ = self.own_pass(SHARED_SENTENCES, 0)
        self.rate("The same RoBERTa-base weights, one pass", SHARED_SENTENCES / seconds)

    def answers(self) -> None:
        (_, ours), (_, theirs) = (each(ALONE, WEAK_KEEP_BIAS) for each in (self.own_pass, self.peer_pass))
        same, changed = sum(map(str.__eq__, theirs, ours)), sum(map(str.__ne__, theirs, self.essays))
        row("The same answers", f"{same} of {ALONE} sentences", f"it changed {changed}", "")

    def bundled(self) -> None:
        for name, lines, tokenized in (
            ("essays, tokenised", self.essays, True),
            ("news, raw", self.news, False),
        ):
            seconds, _ = self.correct(lines, *["--tokenized"] * tokenized)
            self.rate(f"Bundled model, command, {name}", len(lines) / seconds)
            tagger = load_tagger(device=self.device)
            tagger.runtime = counting = Counting(tagger.runtime)
            results = Corrector(tagger, tokenized=tokenized).correct_many(lines)
            seconds = seconds_of(lambda results=results: list(results))
            self.rate(f"Bundled model, `correct_many`, {name}", len(lines) / seconds)
            if self.device == "cpu":
                ours, best = counting.pieces * BUNDLED_OPERATIONS / seconds, matrix_rate()
                row(
                    "Its share of the int8 rate",
                    f"{ours / 1e9:.0f} of {best / 1e9:.0f} GOP/s",
                    "",
                    f"{ours / best:.0%}",
                )
        corrector = Corrector(device=self.device)
        times = [seconds_of(lambda line=line: corrector.correct(line)) for line in self.news[:ALONE]]
        middle, slow = (1000 * statistics.quantiles(times, n=20)[index] for index in (9, 18))
        row("`correct`, one sentence", f"{middle:.0f} ms, p95 {slow:.0f} ms", "", "")

    def start(self) -> None:
        sentence, work = "She go to school.", self.shared_model.parent
        peer = [Path(self.peer).with_name("gector-predict"), "--restore_dir", work / "gotutiyan"]
        peer += [
            "--input",
            self.file("one.txt", [sentence]),
            "--verb_file",
            work / "verbs.txt",
            "--out",
            os.devnull,
        ]
        theirs = statistics.median(process(*peer)[0] for _ in range(3))
        program = f"import gector_d; gector_d.Corrector(device={self.device!r}).correct({sentence!r})"
        runs = (
            ("command", lambda: self.correct([sentence])),
            ("Python", lambda: process(sys.executable, "-c", WITHOUT_TORCH + program)),
            ("Python, with torch installed", lambda: process(sys.executable, "-c", program)),
        )
        for name, run in runs if self.device == "cpu" else runs[::2]:
            ours = statistics.median(run()[0] for _ in range(5))
            row(
                f"Start to first sentence, {name}", f"{ours:.2f} s", f"{theirs:.1f} s", f"{ours / theirs:.2f}"
            )

    def identity(self) -> None:
        lines, allowed = self.essays[:ALONE], os.sched_getaffinity(0)
        fresh = partial(Corrector, tokenized=True, device=self.device)
        runs = [list(map(fresh().correct, lines)), list(fresh().correct_many(self.essays[: 3 * ALONE]))]
        os.sched_setaffinity(0, {min(allowed)})
        runs.append(list(fresh(batch_size=7).correct_many(lines)))
        os.sched_setaffinity(0, allowed)
        same = sum(first == second == third for first, second, third in zip(*runs, strict=False))
        row("Identical edits alone, batched and on one thread", f"{same} of {len(lines)}", "", "")

    def training(self) -> None:
        theirs = ask_peer(self.peer, "time_training", self.shared_model.parent, self.device, 4)
        pairs = [pair for path in sorted(self.data.glob("train/*.m2")) for pair in read_pairs(path)]
        count = TRAINING_PAIRS * (1 if self.device == "cpu" else 50)
        lines = [format_tsv(source, target) for source, target, _ in random.Random(0).sample(pairs, count)]
        self.file("train.tsv", lines)
        self.file("dev.tsv", lines[:10])
        for name, settings in (
            ("defaults", []),
            ("as `bundled.toml`", ["freeze_embeddings = true", "dropout = 0.0"]),
        ):
            recipe = self.file("recipe.toml", [RECIPE, *settings])
            with tempfile.TemporaryDirectory() as folder:
                process(*COMMAND, "train", recipe, "--data", self.work, "-o", folder)
                ours = count / Checkpoint.load(folder / CHECKPOINT).history[-1]["seconds"]
            row(f"Training RoBERTa-base, {name}", f"{ours:.1f}/s", f"{theirs:.1f}/s", f"{ours / theirs:.1f}x")

    def preprocess(self) -> None:
        real, synthetic = sorted(self.data.glob("train/*.m2")), self.work / "synthetic.tsv"
        if not synthetic.exists():
            clean = self.file("clean.txt", islice(self.clean("wikipedia"), PAIRS))
            process(*COMMAND, "synthesize", clean, "--learn-from", real[0], "-o", synthetic)
        pairs = list(islice((pair for path in (*real, synthetic) for pair in read_pairs(path)), PAIRS))
        source, target = (
            self.file(f"side-{side}.txt", (" ".join(pair[side]) for pair in pairs)) for side in (0, 1)
        )
        loop = seconds_of(
            lambda: sum(len(difflib.SequenceMatcher(None, a, b).get_opcodes()) for a, b, _ in pairs)
        )
        ours, _ = process(*COMMAND, "preprocess", "-s", source, "-t", target, "-o", self.work / "labels.txt")
        row(
            f"`preprocess`, {len(pairs):,} pairs",
            f"{ours:.1f} s",
            f"5 x {loop:.1f} s",
            f"{5 * loop / ours:.1f}x",
        )

    def memory(self) -> None:
        lines = random.Random(0).sample(sorted(set(self.clean("tatoeba"))), 100_000)
        (_, few), (_, many) = self.correct(lines[:10_000]), self.correct(lines)
        row("Peak memory, 10k and 100k lines", f"{few:.0f} and {many:.0f} MB", "", f"{many / few - 1:+.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", help="the interpreter of the environment that has gector")
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a folder; finished steps are kept")
    parser.add_argument("--only", nargs="+", choices=Benchmark.PARTS, default=Benchmark.PARTS)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    arguments = parser.parse_args()
    if arguments.device == "cpu":
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
    versions = {name: version(name) for name in ("onnxruntime", "spacy", "torch", "transformers")}
    print(f"{cores()} cores, Python {sys.version.split()[0]}, {json.dumps(versions)}")
    row("Measure", "gector-d", "Peer", "Ratio")
    benchmark = Benchmark(arguments.python, arguments.data, arguments.output.resolve(), arguments.device)
    for part in arguments.only:
        getattr(benchmark, part)()


if __name__ == "__main__":
    main()
