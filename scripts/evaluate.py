"""Print the scores of a model's card, and draw its precision against its recall on BEA-dev.

    python scripts/evaluate.py DATA [--model FOLDER] [--plot FILE.png]

It needs the [eval] extra, and matplotlib for the plot.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from gector_d import Corrector
from gector_d.corpora.m2 import read_m2
from gector_d.edits.tags import Tokens
from gector_d.files import read_lines
from gector_d.models.tagger.loading import load_tagger
from gector_d.scoring import Counts, Errant, load_scorer
from gector_d.training.tagger.tuning import Remembering

COMMON_TYPE = 100  # edits in the references, for an error type to get a row
SLIPS = Path(__file__).parents[1] / "data/slips.tsv"
SWEEP = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]


def row(name: str, counts: Counts, *extra: object) -> None:
    cells = [name, *extra, *(f"{value:.1f}" for value in (counts.precision, counts.recall, counts.f05))]
    print("|", " | ".join(map(str, cells)), "|")


class Evaluation:
    def __init__(self, data: Path, model: Path | None) -> None:
        tagger = load_tagger(model)
        self.data = data / "en"
        self.predictor, self.thresholds = Remembering(tagger), dict(tagger.spec.settings.thresholds)
        self.bea = load_scorer("errant", self.data / "dev/bea.m2")

    def correct(self, sources: Sequence[Tokens], learner: bool = False, **overrides: object) -> list[str]:
        thresholds = self.thresholds | overrides
        corrector = Corrector(self.predictor, tokenized=True, learner=learner, thresholds=thresholds)
        return [result.text for result in corrector.correct_many(map(" ".join, sources))]

    def scores(self) -> None:
        """Each figure is given by default, and then with the setting for learners."""
        web = [sentence for path in sorted(self.data.glob("dev/cweb-*.m2")) for sentence in read_m2(path)]
        scorers = {
            "Typos from commits": load_scorer("errant", self.data / "dev/commits.tsv"),
            "BEA-dev": self.bea,
            "CoNLL-2014": load_scorer("m2", self.data / "test/conll14.m2"),
            "CWEB dev": Errant(web),
        }
        jfleg = load_scorer(
            "gleu", *sorted(self.data.glob("dev/jfleg.ref*")), source=self.data / "dev/jfleg.src"
        )
        clean = {
            "Documentation": [line.split() for line in read_lines(self.data / "dev/docs.txt")],
            "Correct web": [sentence.source for sentence in web if not any(sentence.edits.values())],
        }
        for learner in (False, True):
            for name, scorer in scorers.items():
                row(name, scorer.score(self.correct(scorer.sources, learner)).counts)
            print(f"JFLEG dev GLEU: {jfleg.score(self.correct(jfleg.sources, learner)).value:.1f}")
            for name, sentences in clean.items():
                pairs = zip(sentences, self.correct(sentences, learner), strict=True)
                changed = sum(new.split() != list(old) for old, new in pairs)
                print(
                    f"{name} sentences changed: {changed} of {len(sentences)}, {changed / len(sentences):.2%}"
                )
            corrector = Corrector(self.predictor, learner=learner, thresholds=self.thresholds)
            slips = [line.split("\t") for line in read_lines(SLIPS)][1:]
            mended = sum(corrector.correct(source).text == target for source, target in slips)
            print(f"Everyday slips mended: {mended} of {len(slips)}\n")

    def error_types(self) -> None:
        by_type = self.bea.score(self.correct(self.bea.sources)).by_type
        kinds = {name: name.split(":", 1)[-1] for name in by_type}
        totals = {
            kind: Counts.total(by_type[name] for name in by_type if kinds[name] == kind)
            for kind in kinds.values()
        }
        for kind, counts in sorted(totals.items(), key=lambda each: -each[1].tp - each[1].fn):
            if counts.tp + counts.fn >= COMMON_TYPE:
                row(kind, counts, counts.tp + counts.fn)

    def plot(self, path: Path) -> None:
        from matplotlib import pyplot

        def point(**overrides: object) -> tuple[float, float]:
            counts = self.bea.score(self.correct(self.bea.sources, **overrides)).counts
            return counts.recall, counts.precision

        alone = {"keep_bias": -1, "by_kind": {}, "min_error_probability": 0, "min_style_probability": 0}
        points = [point(min_tag_probability=value, **alone) for value in SWEEP]
        figure, axes = pyplot.subplots(figsize=(5.5, 3.8), layout="constrained")
        axes.plot(*zip(*points, strict=True), "o-", label="One threshold, min_tag_probability")
        for value, place in zip(SWEEP, points, strict=True):
            axes.annotate(str(value), place, xytext=(-20, -10), textcoords="offset points")
        axes.plot(*point(), "*", markersize=13, label="The model's own thresholds")
        axes.set(xlabel="Recall (%)", ylabel="Precision (%)", title="BEA-dev, ERRANT")
        axes.margins(0.1)
        axes.grid(alpha=0.3)
        axes.legend()
        figure.savefig(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--model", type=Path, help="a model folder; the bundled model by default")
    parser.add_argument("--plot", type=Path, help="where to save the plot")
    options = parser.parse_args()
    evaluation = Evaluation(options.data, options.model)
    evaluation.scores()
    evaluation.error_types()
    if options.plot:
        evaluation.plot(options.plot)
