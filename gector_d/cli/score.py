"""The command that scores systems' outputs."""

import json
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from gector_d.cli.corpus_options import Columns, split_columns
from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM, refuse_overwriting

if TYPE_CHECKING:
    from gector_d.scoring import Comparison, Score


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    LATEX = "latex"
    JSON = "json"


def score(
    hypotheses: Annotated[
        list[Path],
        Argument(metavar="HYP...", help="Each system's output, a sentence a line; - is standard input."),
    ],
    references: Annotated[
        list[Path],
        Option("--ref", help="An M2 file or other corpus or, with --source, each plain reference."),
    ],
    metric: Annotated[str, Option(help="errant, m2, gleu, tags or, for Chinese, cherrant.")] = "errant",
    source: Annotated[Path | None, Option(help="The uncorrected sentences.")] = None,
    columns: Columns = "",
    thesaurus: Annotated[Path | None, Option(help="ChERRANT's cilin.txt.")] = None,
    confusions: Annotated[Path | None, Option(help="ChERRANT's confusion_dict.txt.")] = None,
    by_type: Annotated[
        bool | None, Option(help="Print the table by error type. For one system, it is the default.")
    ] = None,
    baseline: Annotated[
        Path | None, Option(help="The output to test the others against. Of several, it is the first.")
    ] = None,
    samples: Annotated[int, Option(min=1, max=1_000_000, help="The number of bootstrap samples.")] = 1000,
    seed: Annotated[int, Option(min=0, help="The bootstrap's random seed.")] = 0,
    check: Annotated[bool, Option(help="Refuse output that looks misaligned or untokenised.")] = True,
    names: Annotated[
        list[str] | None, Option("--name", help="What a table calls each system, with any --baseline first.")
    ] = None,
    form: Annotated[Format | None, Option("--format", help="How the scores are printed.")] = None,
    as_json: Annotated[bool, Option("--json", help="The same as --format json.")] = False,
    html: Annotated[Path | None, Option(help="Also write a page of right, wrong and missed edits.")] = None,
) -> None:
    """Score systems' outputs against references, and test their differences."""
    from gector_d.scoring import load_scorer
    from gector_d.scoring.analysis.standings import Standings, counting_edits
    from gector_d.scoring.analysis.systems import named, score_systems

    if as_json and form not in (None, Format.JSON):
        raise InputError(f"--json: cannot be used with --format {form}")
    form = Format.JSON if as_json else form or Format.TEXT
    paths = [baseline, *hypotheses] if baseline else hypotheses
    if names and len(names) != len(paths):
        raise InputError(f"--name: there are {len(paths)} systems, so give it {len(paths)} times")
    scorer = load_scorer(
        metric,
        *references,
        source=source,
        columns=split_columns(columns),
        thesaurus=thesaurus,
        confusions=confusions,
    )
    if html:
        counting_edits(scorer)
        refuse_overwriting(html, *paths, *references, source, thesaurus, confusions)

    outputs = list(zip(names, paths, strict=True)) if names else named(paths)
    alone = len(hypotheses) == 1 and form in (Format.TEXT, Format.JSON)
    needed = samples if baseline or html or not alone else 1
    standings = Standings(score_systems(scorer, outputs, needed, seed, check), scorer, needed, seed)
    if html:
        standings.write_html(html)
    if html == STANDARD_STREAM:
        return
    result, comparison = standings.systems[-1].scores[0], standings.systems[-1].comparison
    if form is Format.JSON:
        print(json.dumps(_fields(result, comparison) if alone else standings.as_dict()))
    elif alone:
        print(*_lines(result, comparison, by_type is not False, by_name=metric == "cherrant"), sep="\n")
    else:
        show = {Format.MARKDOWN: standings.markdown, Format.LATEX: standings.latex}.get(form, standings.text)
        print(show(by_type=bool(by_type)))


def _fields(result: Score, comparison: Comparison | None) -> dict[str, object]:
    if not comparison:
        return result.as_dict()
    test = {**comparison.test(), "samples": comparison.samples, "seed": comparison.seed}
    return {**result.as_dict(), "baseline": comparison.baselines[0].as_dict(), **test}


def _lines(result: Score, comparison: Comparison | None, by_type: bool, by_name: bool) -> Iterator[str]:
    """One system's table, and if `by_name` its FP and FN as over- and undercorrections."""
    from gector_d.scoring.analysis.tables import as_text, score_rows

    totals = [("Total", result), *([("Baseline", comparison.baselines[0])] if comparison else [])]
    yield from as_text(score_rows(totals, by_type))
    for label, total in totals:
        if by_name and total.counts:
            yield f"{label}: {total.counts.fp} overcorrections (FP), {total.counts.fn} undercorrections (FN)"
    if comparison:
        low, high = comparison.interval
        yield (
            f"Difference {comparison.difference:+.2f}, 95% interval {low:+.2f} to {high:+.2f}, "
            f"p = {comparison.p_value:.3g} ({comparison.samples} samples, seed {comparison.seed})"
        )
    yield result.signature
