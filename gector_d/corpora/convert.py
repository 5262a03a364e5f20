"""Writing a corpus in another form: as GECToR labels, or partly corrected for a teacher."""

from collections.abc import Iterable, Iterator
from functools import partial

from gector_d.corpora.labels import format_labels, has_separator
from gector_d.corpora.pairs import Pair, Skipped, format_tsv
from gector_d.edits.extract import extract_tags
from gector_d.edits.partial import EditType, correct_type
from gector_d.edits.transforms import gector_name
from gector_d.errors import InputError
from gector_d.parallel import map_chunks


def label_lines(pairs: Iterable[Pair], skipped: Skipped) -> Iterator[str]:
    """Yield a line of labels for each pair. Any that the format cannot hold is added to `skipped`."""
    for lines in map_chunks(_label_lines, _writable(pairs, skipped)):
        yield from lines


def teacher_lines(pairs: Iterable[Pair], edit_type: EditType) -> Iterator[str]:
    """Yield a TSV line for each pair, whose source has every edit of `edit_type` made."""
    for lines in map_chunks(partial(_teacher_lines, edit_type), pairs):
        yield from lines


def _writable(pairs: Iterable[Pair], skipped: Skipped) -> Iterator[Pair]:
    found = False
    for pair in pairs:
        if has_separator(pair.source + pair.target):
            skipped.add("a separator of the label format in the text", pair.line)
        else:
            found = True
            yield pair
    if not found:
        raise InputError(f"{skipped.path}: every pair has a separator of the label format in its text")


def _label_lines(pairs: list[Pair]) -> list[str]:
    return [
        format_labels(source, extract_tags(source, target, gector_name)) + "\n" for source, target, _ in pairs
    ]


def _teacher_lines(edit_type: EditType, pairs: list[Pair]) -> list[str]:
    return [
        format_tsv(correct_type(source, extract_tags(source, target, gector_name), edit_type).tokens, target)
        for source, target, _ in pairs
    ]
