"""Making edits in the files themselves."""

import logging
import os
from collections.abc import Iterable
from pathlib import Path

from gector_d.errors import InputError
from gector_d.files import read_raw_lines, write_text
from gector_d.workflow.display import one_line
from gector_d.workflow.lines import Marked
from gector_d.workflow.review import Review
from gector_d.workflow.sources import Source

log = logging.getLogger(__name__)


def rewrite_all(files: Iterable[tuple[Source, Marked]], review: Review | None = None) -> None:
    """Save each file that has edits, or those that `review` accepts. One failure does not stop the rest."""
    changed = failures = 0
    try:
        for source, file in files:
            if review:
                file = file._replace(edits=review.choose(source, file))
            if count := len(file.edits):
                try:
                    rewrite(source.path, file)
                    log.info("%s: %d edit%s", one_line(source.name), count, "s" * (count != 1))
                    changed += 1
                except InputError as error:
                    log.error("%s", one_line(str(error)))
                    failures += 1
            if review and review.stopped:
                break
    except BaseException:
        if changed:
            log.warning("stopped part-way: only the files listed above with their edits were changed")
        raise
    if failures:
        raise InputError(f"{failures} of the files could not be corrected, and {changed} changed")


def save_copy(source: Source, file: Marked, review: Review, output: Path) -> None:
    """Write `file` to `output` with the edits that `review` accepts."""
    with write_text(output) as out:  # first, so that no answers are wasted on a place that cannot be written
        out.write(file._replace(edits=review.choose(source, file)).corrected())


def rewrite(path: Path, file: Marked) -> None:
    """Replace the file at `path` with its correction, provided that it still holds the text that was read."""
    with write_text(path) as out:
        out.write(file.corrected())
        out.flush()
        os.fsync(out.fileno())  # the slow step comes first, so that the file is replaced just after the check
        if "".join(read_raw_lines(path)) != file.text:
            raise InputError(f"{path}: changed while it was being corrected, so it is left as it is")
