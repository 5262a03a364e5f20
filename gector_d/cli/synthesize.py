"""The command that makes synthetic training data."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import typer

from gector_d.cli.corpus_options import Columns, split_columns
from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM, refuse_overwriting, write_text

log = logging.getLogger(__name__)

_Sentence = TypeVar("_Sentence")
_Blocks = Iterator[tuple[str, Counter[str]]]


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
    if language != "en" and (slips or tagger):
        raise InputError("--slips and --tagger are for English")
    for path in (*clean, *corpora):  # now, rather than after the files before it
        if path != STANDARD_STREAM and not path.exists():
            raise InputError(f"{path}: No such file or directory")
    refuse_overwriting(output, *clean, *corpora, *lists)

    mix: Counter[str] = Counter()
    written = 0
    with write_text(output) as out:
        start = _chinese if language == "zh" else partial(_english, slips=slips, tagger=tagger)
        blocks, describe = start(clean, corpora, split_columns(columns), lists, tokenized, rate, seed)
        for lines, sample in blocks:
            out.write(lines)
            written += lines.count("\n")
            mix.update(sample)
    log.info("%s\nWrote %d pairs to %s", describe(mix), written, output)


def _english(
    clean: list[Path],
    corpora: list[Path],
    columns: list[str],
    lists: list[Path],
    tokenized: bool,
    rate: float,
    seed: int,
    slips: float,
    tagger: str | None,
) -> tuple[_Blocks, Callable[[Counter[str]], str]]:
    from gector_d.corpora import synthesis as stream
    from gector_d.lang.en.synthetic.mix import format_mixes

    noise = stream.load_noise(corpora, lists, 0 if tagger else rate, slips, columns)
    sentences = _shown(stream.read_clean(path, tokenized=tokenized, columns=columns) for path in clean)
    real = {"corpus": noise.profile.mix} if corpora else {}
    if tagger:
        from gector_d.models.tagger.loading import load_tagger
        from gector_d.training.tagger import reverse

        errors = reverse.ReverseTagger(load_tagger(tagger), rate, noise.misspellings)
        blocks = reverse.synthesize(sentences, errors, noise, seed)
    else:
        blocks = stream.synthesize(sentences, noise, seed)
    return blocks, lambda mix: format_mixes({"synthetic": mix, **real})


def _chinese(
    clean: list[Path],
    corpora: list[Path],
    columns: list[str],
    lists: list[Path],
    tokenized: bool,
    rate: float,
    seed: int,
) -> tuple[_Blocks, Callable[[Counter[str]], str]]:
    from gector_d.corpora.pairs import read_pairs
    from gector_d.corpora.synthesis import read_clean_chinese
    from gector_d.lang.zh.synthetic import corrupt as chinese
    from gector_d.lang.zh.synthetic.slips import builtin_slips, learn_slips, look_alikes, sound_alikes

    pairs = (pair for path in corpora for pair in read_pairs(path, language="zh", columns=columns))
    slips = learn_slips(pairs) if corpora else builtin_slips()
    errors = chinese.Errors(slips, sound_alikes(), look_alikes(lists), rate)
    sentences = _shown(read_clean_chinese(path, tokenized=tokenized, columns=columns) for path in clean)
    return chinese.synthesize(sentences, errors, seed), chinese.format_counts


def _shown(files: Iterable[Iterable[_Sentence]]) -> Iterable[_Sentence]:
    """The sentences of `files`, with a progress bar."""
    from tqdm import tqdm

    return tqdm((each for file in files for each in file), unit=" sentences", disable=None, leave=False)
