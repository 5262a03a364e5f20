"""Train configs/chinese-tagger.toml, and print its scores beside those of the Alirector paper.

    python scripts/chinese_experiment.py --data CORPORA -o runs/chinese [--layers 12 --sentences 200000]

The corpora are laid out as in docs/reference/corpora.md. Running it again goes on from where it stopped.
"""

import argparse
import json
import logging
import time
from collections import deque
from pathlib import Path
from random import Random

from gector_d import Corrector
from gector_d.cli.synthesize import synthesize
from gector_d.corpora.pairs import read_as_written
from gector_d.files import new_folder, read_lines, write_text
from gector_d.lang.languages import LANGUAGES
from gector_d.models.tagger.loading import load_tagger
from gector_d.scoring import load_scorer
from gector_d.training.recipe import Recipe
from gector_d.training.run import train
from gector_d.training.tagger.tuning import Tuner

RECIPE = Path(__file__).parents[1] / "configs/chinese-tagger.toml"
LEARNERS, NATIVES = "zh/dev/excgec.tsv", "zh/dev/nacgec.para"
# Each test set's metric, references, and the development set that its thresholds are fitted to.
TESTS = {
    "NLPCC-2018": ("m2", "zh/test/nlpcc18.word.m2", LEARNERS),
    "NaCGEC": ("cherrant", "zh/test/nacgec.para", NATIVES),
    "FCGEC dev": ("cherrant", "zh/test/fcgec-dev.json", NATIVES),
}
# Precision, recall and F0.5 in the paper's Table 1.
PAPER = {
    "Transformer": [(42.37, 23.49, 36.50), (59.67, 28.69, 49.07), (47.83, 22.99, 39.33)],
    "BART": [(50.63, 31.83, 45.28), (65.85, 40.79, 58.64), (56.26, 40.71, 52.27)],
    "BART with Alirector": [(51.76, 33.49, 46.67), (68.11, 43.87, 61.33), (58.78, 39.15, 53.42)],
}
GAP = """
The paper trains large models on 1,568,885 real pairs, and for the native sets on FCGEC's 35,341 too.
zh/train has under 1% of that, and synthetic slips teach little about faults of wording and structure."""


def keep_first_layers(encoder: str, layers: int, folder: Path) -> None:
    import transformers

    transformers.logging.set_verbosity_error()  # or it lists the weights that are left out
    with new_folder(folder) as scratch:
        model = transformers.AutoModelForMaskedLM.from_pretrained(encoder, num_hidden_layers=layers)
        model.save_pretrained(scratch)
        transformers.AutoTokenizer.from_pretrained(encoder).save_pretrained(scratch)


def make_synthetic(data: Path, sentences: int, folder: Path) -> None:
    """Draw clean sentences evenly from the files. Half get built-in errors, and half learnt ones."""
    rng, real = Random(0), sorted(data.glob("zh/train/*.tsv"))
    files = [list(read_lines(path)) for path in sorted(data.glob("zh/clean/*"))]
    clean: list[str] = []
    for number, lines in enumerate(sorted(files, key=len)):
        clean += rng.sample(lines, min((sentences - len(clean)) // (len(files) - number), len(lines)))
    with new_folder(folder) as scratch:
        for name, half, more, model in (
            ("built-in", clean[::2], real, []),
            ("learnt", clean[1::2], [], real),
        ):
            with write_text(scratch / f"{name}.txt") as file:
                file.writelines(f"{line}\n" for line in half)
            sources = [scratch / f"{name}.txt", *more]
            synthesize(sources, scratch / f"{name}.tsv", learn_from=model, rate=2, language="zh")


def fit_model(arguments: argparse.Namespace) -> Path:
    data, output = arguments.data.resolve(), arguments.output.resolve()
    encoder, synthetic, model = output / "encoder", output / "synthetic", output / "model"
    if not encoder.exists():
        keep_first_layers(arguments.encoder, arguments.layers, encoder)
    if not synthetic.exists():
        make_synthetic(data, arguments.sentences, synthetic)
    settings = {
        "model.encoder": str(encoder),
        "stage.synthetic.corpora": [str(synthetic / "*.tsv")],
        "stage.real.epochs": arguments.epochs,
    }
    train(Recipe.load(RECIPE, data, [f"{key}={json.dumps(value)}" for key, value in settings.items()]), model)
    return model


def evaluate(model: Path, data: Path, output: Path) -> None:
    lists = {
        "thesaurus": data / "scoring/cherrant/cilin.txt",
        "confusions": data / "scoring/cherrant/confusion_dict.txt",
    }
    tagger, thresholds = load_tagger(model), {}
    for dev in (LEARNERS, NATIVES):
        tuner = Tuner(tagger, load_scorer("cherrant", data / dev, **lists), LANGUAGES["zh"])
        (thresholds[dev],) = deque(tuner.search(tagger.spec.settings.thresholds), maxlen=1)
        print(f"{dev}: F0.5 {tuner.measure(thresholds[dev])[0]:.2f} with {thresholds[dev].model_dump_json()}")
    ours = []
    for metric, references, dev in TESTS.values():
        corrected = output / f"{Path(references).name}.txt"
        if not corrected.exists():
            corrector = Corrector(tagger, thresholds=thresholds[dev].model_dump())
            sources = ("".join(sentence.source) for sentence in read_as_written(data / references))
            with write_text(corrected) as file:
                file.writelines(f"{each.text}\n" for each in corrector.correct_many(sources))
        scorer = load_scorer(metric, data / references, **(lists if metric == "cherrant" else {}))
        score = scorer.score(corrected)
        print(score.signature, score.counts)
        ours.append((score.counts.precision, score.counts.recall, score.value))
    print(f"\n| P / R / F0.5 | {' | '.join(TESTS)} |\n{'|---' * (len(TESTS) + 1)}|")
    for name, row in {"This tagger": ours, **{f"Paper: {name}": row for name, row in PAPER.items()}}.items():
        print(f"| {name} | {' | '.join(' / '.join(f'{each:.2f}' for each in cell) for cell in row)} |")
    print(GAP)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, required=True, help="The folder of corpora.")
    parser.add_argument("-o", "--output", type=Path, required=True, help="The folder to work in.")
    parser.add_argument("--encoder", default="google-bert/bert-base-multilingual-cased")
    parser.add_argument("--layers", type=int, default=4, help="How many of the encoder's layers to keep.")
    parser.add_argument("--sentences", type=int, default=15_000, help="Clean sentences to put errors in.")
    parser.add_argument("--epochs", type=int, default=2, help="Passes over the real pairs.")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    logging.getLogger("gector_d").setLevel(logging.INFO)
    model = fit_model(arguments)
    trained = time.process_time()
    print(f"CPU minutes to train: {trained / 60:.0f}", flush=True)
    evaluate(model, arguments.data, arguments.output)
    print(f"\nCPU minutes to tune, correct and score: {(time.process_time() - trained) / 60:.0f}")


if __name__ == "__main__":
    main()
