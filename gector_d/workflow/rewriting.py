"""Making edits in the files themselves, or in a copy."""

import logging
import os
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice
from pathlib import Path

from gector_d.errors import WriteError
from gector_d.files import read_raw_lines, replacing, write_text
from gector_d.formats.syntaxes import WORD
from gector_d.workflow.display import one_line
from gector_d.workflow.job import Job
from gector_d.workflow.lines import Marked
from gector_d.workflow.review import Review
from gector_d.workflow.sources.source import Checksum, Source

log = logging.getLogger(__name__)


def rewrite_all(job: Job, review: Review | None = None) -> None:
    """Save each file that has edits, or those that `review` accepts. One failure does not stop the rest."""
    changed = False
    try:
        for source, passages in job.files():
            try:
                if count := _rewrite(source, _chosen(job, source, passages, review)):
                    log.info("%s: %d edit%s", one_line(source.name), count, "s" * (count != 1))
                    changed = True
            except WriteError as error:
                job.failures.add(str(error))
            if review and review.stopped:
                break
    except BaseException:
        if changed:
            log.warning("stopped part-way: only the files listed above with their edits were changed")
        raise


def save_copy(job: Job, output: Path, review: Review | None = None) -> None:
    """Write the job's one file to `output`, which is opened first so that no answers are wasted."""
    source, passages = next(job.files())
    chosen = _chosen(job, source, passages, review)
    if is_word(output):
        with replacing(output) as scratch:
            scratch.write_bytes(_tracked(source, next(chosen)))
    else:
        with write_text(output) as out:
            out.writelines(passage.corrected() for passage in chosen)


def is_word(path: Path) -> bool:
    return path.suffix.lower() in WORD.endings


def _chosen(job: Job, source: Source, passages: Iterable[Marked], review: Review | None) -> Iterator[Marked]:
    for passage in passages:
        if passage.failure:
            job.failures.add(passage.failure)
        yield passage._replace(edits=review.choose(source, passage)) if review else passage


def _rewrite(source: Source, passages: Iterable[Marked]) -> int:
    """Replace a file that has edits, provided that it still holds what was read. Gives their number."""
    read, count = Checksum(), 0
    rest = dropwhile(
        lambda each: not each.edits, (each._replace(text=read.add(each.text)) for each in passages)
    )
    if (first := next(rest, None)) is None:
        return 0
    if source.syntax is WORD:
        data = source.data()
        with replacing(source.path) as scratch:
            scratch.write_bytes(_tracked(source, first))
            _expect(source, source.data() == data)
        return len(first.edits)
    with write_text(source.path) as out:
        out.writelines(islice(read_raw_lines(source.path), first.number - 1))
        for passage in chain([first], rest):
            out.write(passage.corrected())
            count += len(passage.edits)
        out.flush()
        os.fsync(out.fileno())  # the slow step comes first, so that the file is replaced just after the check
        _expect(source, Checksum(read_raw_lines(source.path)).digest() == read.digest())
    return count


def _tracked(source: Source, file: Marked) -> bytes:
    document = source.word()
    _expect(source, document.source == file.text)
    return document.tracked(file.edits)


def _expect(source: Source, unchanged: bool) -> None:
    if not unchanged:
        raise WriteError(f"{source.name}: changed while it was being corrected, so it is left as it is")
