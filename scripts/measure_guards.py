"""Print what each guard costs or earns, and what each threshold for style would give.

    python scripts/measure_guards.py --dev bea.m2 --dev commits.tsv --clean docs.txt [--model FOLDER]

A row gives F0.5 on each development set, and the percentage of each clean file's sentences that change.
The network reads each sentence once. Clean files have a tokenised sentence on each line.
"""

import argparse
from pathlib import Path

from gector_d import Corrector
from gector_d.corpora.pairs import read_annotated
from gector_d.files import read_lines
from gector_d.models.tagger.loading import load_tagger
from gector_d.scoring import load_scorer
from gector_d.scoring.tags import TagScorer
from gector_d.training.tagger.tuning import Remembering


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--dev", type=Path, action="append", default=[], help="a corpus of corrections")
    parser.add_argument("--clean", type=Path, action="append", default=[], help="text that needs none")
    parser.add_argument("--model", type=Path, help="an English tagger; the bundled model by default")
    parser.add_argument("--metric", choices=["errant", "tags"], default="errant")
    parser.add_argument("--style", type=float, nargs="*", default=[0, 0.7, 0.8, 0.9], help="values to try")
    options = parser.parse_args()

    tagger = load_tagger(options.model)
    predictor, thresholds = Remembering(tagger), dict(tagger.spec.settings.thresholds)
    scorers = [
        TagScorer(read_annotated(path)) if options.metric == "tags" else load_scorer("errant", path)
        for path in options.dev
    ]
    texts = [[" ".join(line.split()) for line in read_lines(path)] for path in options.clean]

    def corrector(**changes: float) -> Corrector:
        return Corrector(predictor, tokenized=True, thresholds=thresholds | changes)

    def row(name: str, corrector: Corrector) -> None:
        cells = [name]
        for scorer in scorers:
            results = corrector.correct_many(map(" ".join, scorer.sources))
            cells.append(f"{scorer.score([result.text for result in results]).value:.2f}")
        for lines in texts:
            cells.append(
                f"{sum(bool(each.edits) for each in corrector.correct_many(lines)) / len(lines):.2%}"
            )
        print("|", " | ".join(cells), "|", flush=True)

    names = ["Filters", *(path.name for path in options.dev + options.clean)]
    print("|", " | ".join(names), "|\n" + "|---" * len(names) + "|")
    row("All", usual := corrector())
    row("No guards", usual.without(*usual.guards))
    for guard in usual.guards:
        row(f"Without `{guard}`", usual.without(guard))
    for least in options.style:
        row(f"Style from {least}", corrector(min_style_probability=least))


if __name__ == "__main__":
    main()
