"""Commands that prepare training data."""

import logging
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from gector_d.cli.corpus_options import Columns, split_columns
from gector_d.corpora.convert import label_lines, teacher_lines
from gector_d.corpora.pairs import Pair, Skipped, read_pairs, read_parallel
from gector_d.edits.partial import EditType
from gector_d.errors import InputError, blaming
from gector_d.files import STANDARD_STREAM, read_lines, refuse_overwriting, write_text
from gector_d.lang.languages import Code
from gector_d.models.tagger.vocabulary import Head, Vocabulary

log = logging.getLogger(__name__)

Corpus = Annotated[Path | None, typer.Argument(help="Pairs as M2, TSV, CSV, JSON, Parquet or labels.")]
Source = Annotated[Path | None, typer.Option("-s", "--source", help="Sentences, one a line.")]
Target = Annotated[Path | None, typer.Option("-t", "--target", help="Their corrections, line for line.")]
Output = Annotated[Path, typer.Option("-o", "--output", "--output_file", help="The file to write.")]
Annotator = Annotated[int, typer.Option(help="Which reference to take where there are several.")]
Language = Annotated[Code, typer.Option(help="en, zh, generic, or a code such as de.")]


def preprocess(
    corpus: Corpus = None,
    source: Source = None,
    target: Target = None,
    output: Output = STANDARD_STREAM,
    annotator: Annotator = 0,
    language: Language = "en",
    columns: Columns = "",
) -> None:
    """Turn sentence pairs into a GECToR label file."""
    skipped = Skipped(corpus or source or STANDARD_STREAM)
    _write(label_lines(_pairs(corpus, source, target, annotator, language, columns, output), skipped), output)
    skipped.report()


def teacher_data(
    edit_type: Annotated[EditType, typer.Option("--type", case_sensitive=False, help="The edits to make.")],
    corpus: Corpus = None,
    source: Source = None,
    target: Target = None,
    output: Output = STANDARD_STREAM,
    annotator: Annotator = 0,
    language: Language = "en",
    columns: Columns = "",
) -> None:
    """Write a teacher's corpus as TSV: each source with every edit of one type already made."""
    _write(
        teacher_lines(_pairs(corpus, source, target, annotator, language, columns, output), edit_type), output
    )


def vocab(
    corpora: Annotated[list[Path], typer.Argument(help="Pairs as M2, TSV, CSV, JSON, Parquet or labels.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The folder to write.")] = Path("vocab"),
    head: Annotated[Head, typer.Option(help="The tag head that will use it.")] = Head.FACTORISED,
    size: Annotated[
        int | None, typer.Option(min=1, help="Words (4,000) if factorised, or tags (5,000) if flat.")
    ] = None,
    text: Annotated[
        list[Path] | None, typer.Option(help="Also count the words of this correct English text.")
    ] = None,
    dev: Annotated[list[Path] | None, typer.Option(help="Also report the coverage of this corpus.")] = None,
    annotator: Annotator = 0,
    language: Language = "en",
    columns: Columns = "",
) -> None:
    """Build a tag vocabulary, and report the share of each corpus's edits that it covers."""
    read = partial(read_pairs, annotator=annotator, language=language, columns=split_columns(columns))
    pairs = (pair for path in corpora for pair in read(path))
    vocabulary = Vocabulary.build(
        pairs, head, size, (line for path in text or () for line in read_lines(path)), language=language
    )
    coverage = {path: vocabulary.coverage(read(path), language) for path in (*corpora, *(dev or ()))}
    with blaming(output):
        output.mkdir(parents=True, exist_ok=True)
    vocabulary.save(output)
    print(f"{output}: {len(vocabulary):,} tags")
    for path, (covered, total) in coverage.items():
        print(f"{path}: coverage {covered / total if total else 1:.1%} ({covered:,} of {total:,} edit tags)")


def _pairs(
    corpus: Path | None,
    source: Path | None,
    target: Path | None,
    annotator: int,
    language: Code,
    columns: str,
    output: Path,
) -> Iterator[Pair]:
    refuse_overwriting(output, corpus, source, target)
    if corpus and not (source or target):
        return read_pairs(corpus, annotator, language=language, columns=split_columns(columns))
    if source and target and not corpus:
        return read_parallel(source, target, language=language)
    raise InputError("give either a corpus file, or both --source and --target")


def _write(lines: Iterable[str], output: Path) -> None:
    count = 0
    with write_text(output) as file:
        for line in tqdm(lines, unit=" pairs", disable=None, leave=False):
            file.write(line)
            count += 1
    log.info("wrote %d pairs", count)
