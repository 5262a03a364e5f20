"""The command that scores a system's output."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from gector_d.scoring import Comparison, Counts, Score


def score(
    hypotheses: Annotated[
        Path,
        typer.Argument(metavar="HYP", help="A sentence a line, tokenised if English; - is standard input."),
    ],
    references: Annotated[
        list[Path],
        typer.Option(
            "--ref",
            help="An M2 file; for cherrant also .para, TSV or FCGEC's JSON. For gleu, each text file.",
        ),
    ],
    metric: Annotated[str, typer.Option(help="errant, m2, gleu, tags or, for Chinese, cherrant.")] = "errant",
    source: Annotated[Path | None, typer.Option(help="The uncorrected sentences, which gleu needs.")] = None,
    thesaurus: Annotated[Path | None, typer.Option(help="ChERRANT's cilin.txt.")] = None,
    confusions: Annotated[Path | None, typer.Option(help="ChERRANT's confusion_dict.txt.")] = None,
    by_type: Annotated[bool, typer.Option(help="Print the table by error type.")] = True,
    baseline: Annotated[
        Path | None, typer.Option(help="Another output, to compare with by a paired bootstrap.")
    ] = None,
    samples: Annotated[int, typer.Option(min=1, help="The number of bootstrap samples.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="The bootstrap's random seed.")] = 0,
    check: Annotated[bool, typer.Option(help="Refuse output that looks misaligned or untokenised.")] = True,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Score a system's output against references."""
    from gector_d.scoring import compare, load_scorer

    scorer = load_scorer(metric, *references, source=source, thesaurus=thesaurus, confusions=confusions)
    comparison = None
    if baseline:
        comparison = compare(scorer, [hypotheses], [baseline], samples=samples, seed=seed, check=check)
    result = comparison.scores[0] if comparison else scorer.score(hypotheses, check=check)
    report = _report(result, comparison, by_type, by_name=metric == "cherrant")
    print(_json(result, comparison) if as_json else "\n".join(report))


def _json(result: "Score", comparison: "Comparison | None") -> str:
    fields = result.as_dict()
    if comparison:
        fields["baseline"] = comparison.baselines[0].as_dict()
        for key in ("difference", "interval", "p_value", "samples", "seed"):
            fields[key] = getattr(comparison, key)
    return json.dumps(fields)


def _report(result: "Score", comparison: "Comparison | None", by_type: bool, by_name: bool) -> Iterator[str]:
    """The table, and if `by_name` the false positives and negatives as over- and undercorrections."""
    rows = [("", ["TP", "FP", "FN", "P", "R", "F0.5"] if result.counts else [result.name.upper()])]
    if by_type:
        rows += [(kind, _cells(counts)) for kind, counts in result.by_type.items()]
    totals = {"Total": result, "Baseline": comparison.baselines[0]} if comparison else {"Total": result}
    for label, total in totals.items():
        rows.append((label, _cells(total.counts) if total.counts else [f"{total.value:.2f}"]))
    width = max(len(label) for label, _ in rows)
    for label, cells in rows:
        yield label.ljust(width) + "".join(f" {cell:>7}" for cell in cells)
    for label, total in totals.items():
        if by_name and total.counts:
            yield f"{label}: {total.counts.fp} overcorrections (FP), {total.counts.fn} undercorrections (FN)"
    if comparison:
        low, high = comparison.interval
        yield (
            f"Difference {comparison.difference:+.2f}, 95% interval {low:+.2f} to {high:+.2f}, "
            f"p = {comparison.p_value:.3g} ({comparison.samples} samples, seed {comparison.seed})"
        )
    yield result.signature


def _cells(counts: "Counts") -> list[str]:
    return [*map(str, counts), *(f"{share:.2f}" for share in (counts.precision, counts.recall, counts.f05))]
