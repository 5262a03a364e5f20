"""The command that makes synthetic training data."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gector_d.cli.corpus_options import Columns, split_columns
from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM, refuse_overwriting, write_text

if TYPE_CHECKING:
    from gector_d.corpora.synthesis import Clean, Wanted

log = logging.getLogger(__name__)

_Output = tuple[Iterator[tuple[str, Counter[str]]], Callable[[Counter[str]], str]]
"""Blocks of lines, each with its mix of errors, and what makes a table of a mix."""


def synthesize(
    clean: Annotated[
        list[Path],
        typer.Argument(help="Correct text, a sentence a line; or a corpus, for its corrected side."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to write source<TAB>target lines.")],
    learn_from: Annotated[
        list[Path] | None, typer.Option(help="A corpus whose errors to imitate. May be repeated.")
    ] = None,
    misspellings: Annotated[
        list[Path] | None,
        typer.Option(help="A list of real misspellings, or for Chinese a confusion set. May be repeated."),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same pairs.")] = 0,
    tokenized: Annotated[
        bool, typer.Option("--tokenized", help="The text is already split by spaces.")
    ] = False,
    rate: Annotated[float, typer.Option(help="Multiplies the rate of errors.")] = 1.0,
    slips: Annotated[
        float, typer.Option(help="Add this many slips of fluent writers to a sentence, on average.")
    ] = 0.0,
    tagger: Annotated[
        str | None, typer.Option(help="Draw the errors from this tagger, trained from right to wrong.")
    ] = None,
    language: Annotated[Literal["en", "zh"], typer.Option(help="The language of the text.")] = "en",
    columns: Columns = "",
) -> None:
    """Make errorful sentence pairs from clean text."""
    corpora, lists = learn_from or [], misspellings or []
    for name, value in (("rate", rate), ("slips", slips)):
        if not 0 <= value < float("inf"):
            raise InputError(f"--{name} must be 0 or more, not {value}")
    if language != "en" and tagger:
        raise InputError("--tagger is for English")
    for path in (*clean, *corpora):  # now, rather than after the files before it
        if path != STANDARD_STREAM and not path.exists():
            raise InputError(f"{path}: No such file or directory")
    refuse_overwriting(output, *clean, *corpora, *lists)

    from tqdm import tqdm

    from gector_d.corpora.synthesis import Wanted, read_clean

    wanted = Wanted(tuple(corpora), tuple(lists), rate, slips, tuple(split_columns(columns)))
    files = (read_clean(path, language, tokenized=tokenized, columns=wanted.columns) for path in clean)
    mix: Counter[str] = Counter()
    written = 0
    with (
        write_text(output) as out,
        tqdm(chain.from_iterable(files), unit=" sentences", disable=None, leave=False) as sentences,
    ):
        start = _chinese if language == "zh" else partial(_english, tagger=tagger)
        blocks, describe = start(sentences, wanted, seed)
        for lines, sample in blocks:
            out.write(lines)
            written += lines.count("\n")
            mix.update(sample)
    log.info("%s\nWrote %d pairs to %s", describe(mix), written, output)


def _english(sentences: Iterable[Clean], wanted: Wanted, seed: int, tagger: str | None) -> _Output:
    from gector_d.corpora import synthesis as stream
    from gector_d.lang.en.synthetic.mix import format_mixes

    noise = (wanted._replace(rate=0) if tagger else wanted).english()
    real = {"corpus": noise.profile.mix} if wanted.like else {}
    if tagger:
        from gector_d.models.tagger.loading import load_tagger
        from gector_d.training.tagger import reverse

        errors = reverse.ReverseTagger(load_tagger(tagger), wanted.rate, noise.misspellings)
        blocks = reverse.synthesize(sentences, errors, noise, seed)
    else:
        blocks = stream.synthesize(sentences, noise, seed)
    return blocks, lambda mix: format_mixes({"synthetic": mix, **real})


def _chinese(sentences: Iterable[Clean], wanted: Wanted, seed: int) -> _Output:
    from gector_d.lang.zh.synthetic import corrupt
    from gector_d.lang.zh.tokens import join

    texts = (each if isinstance(each, str) else join(each) for each in sentences)
    return corrupt.synthesize(texts, wanted.chinese(), seed), corrupt.format_counts
