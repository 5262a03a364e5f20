"""The command that makes synthetic training data."""

import logging
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM, refuse_overwriting, write_text

log = logging.getLogger(__name__)


def synthesize(
    clean: Annotated[
        list[Path],
        typer.Argument(
            help="Correct text, a sentence a line; or an M2 or TSV corpus, for its corrected side."
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to write source<TAB>target lines.")],
    learn_from: Annotated[
        list[Path] | None, typer.Option(help="A corpus whose errors to imitate. May be repeated.")
    ] = None,
    misspellings: Annotated[
        list[Path] | None, typer.Option(help="A list of real misspellings. May be repeated.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same pairs.")] = 0,
    tokenized: Annotated[
        bool, typer.Option("--tokenized", help="The text is already split by spaces.")
    ] = False,
    rate: Annotated[float, typer.Option(help="Multiplies the rate of errors.")] = 1.0,
) -> None:
    """Make errorful sentence pairs from clean text."""
    from tqdm import tqdm

    from gector_d.corpora.pairs import read_pairs
    from gector_d.corpora.synthetic import stream
    from gector_d.corpora.synthetic.builtin import builtin_profile
    from gector_d.corpora.synthetic.corrupt import Corrupter
    from gector_d.corpora.synthetic.learn import learn
    from gector_d.corpora.synthetic.misspelling_lists import read_misspellings
    from gector_d.corpora.synthetic.mix import format_mixes

    corpora, lists = learn_from or [], misspellings or []
    if not 0 <= rate < float("inf"):
        raise InputError(f"--rate must be 0 or more, not {rate}")
    for path in (*clean, *corpora):  # now, rather than after the files before it
        if path != STANDARD_STREAM and not path.exists():
            raise InputError(f"{path}: No such file or directory")
    refuse_overwriting(output, *clean, *corpora, *lists)

    mix: Counter[str] = Counter()
    written = 0
    with write_text(output) as out:
        listed = [misspelling for path in lists for misspelling in read_misspellings(path)]
        profile = (
            learn(pair for path in corpora for pair in read_pairs(path)) if corpora else builtin_profile()
        )
        sentences = (sentence for path in clean for sentence in stream.read_clean(path, tokenized=tokenized))
        progress = tqdm(sentences, unit=" sentences", disable=None, leave=False)
        for lines, sample in stream.synthesize(progress, Corrupter(profile, rate, listed), seed):
            out.write(lines)
            written += lines.count("\n")
            mix.update(sample)
    mixes = {"synthetic": mix, "corpus": profile.mix} if corpora else {"synthetic": mix}
    log.info("%s\nWrote %d pairs to %s", format_mixes(mixes), written, output)
