"""The command that corrects text."""

import logging
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Exit

from gector_d.cli.correct_options import Correcting, Reading, Writing
from gector_d.cli.groups import with_groups
from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM, refuse_overwriting
from gector_d.workflow.display import one_line
from gector_d.workflow.distributed import ProcessGroup
from gector_d.workflow.failures import Failures
from gector_d.workflow.outputs import Format

if TYPE_CHECKING:
    from gector_d.workflow.job import Job

log = logging.getLogger(__name__)

FOUND_EDITS = 1

# Each option, and those that it cannot go with.
_CLASHES = {
    "--check": ("--in-place", "--interactive", "--format m2"),
    "--in-place": ("--output", "--format", "torchrun"),
    "--interactive": ("--format", "torchrun"),
    "--markdown": ("--tokenized", "--format m2", "--syntax"),
    "--format m2": ("--disable", "--min-confidence", "--config"),
}


@with_groups
def correct(reading: Reading, writing: Writing, correcting: Correcting) -> None:
    """Correct text, leaving all but the edited words as they are. Thresholds default to the model's own."""
    group = ProcessGroup.of_environment()
    _refuse_clashes(reading, writing, correcting, group)
    if writing.in_place or writing.interactive:
        _rewrite(_job(reading, writing, correcting, None), writing)
        return
    found = True  # if the pipe closes, as it does only once something has been written to it
    with suppress(BrokenPipeError), group.joined():
        found = _report(reading, writing, correcting, group) > 0
    if writing.check and found:
        raise Exit(FOUND_EDITS)


def _refuse_clashes(reading: Reading, writing: Writing, correcting: Correcting, group: ProcessGroup) -> None:
    options = vars(reading) | vars(writing) | vars(correcting)
    given = {"--" + name.replace("_", "-") for name, value in options.items() if value}
    given |= {f"--format {writing.format}", "torchrun" * (group.size > 1)}
    if writing.output == STANDARD_STREAM:
        given.remove("--output")
    for option, others in _CLASHES.items():
        if option in given and (other := next(filter(given.__contains__, others), None)):
            raise InputError(f"{option}: cannot be used with {other}")


def _job(reading: Reading, writing: Writing, correcting: Correcting, form: Format | None) -> "Job":
    from gector_d.workflow.sources import Finder, distinct

    for_scoring = correcting.tokenized or form is Format.M2
    paths = reading.files or [STANDARD_STREAM]
    failures = Failures(alone=len(paths) == 1 and not paths[0].is_dir())
    finder = Finder(
        syntax=reading.chosen_syntax(for_scoring),
        config=reading.config,
        isolated=reading.isolated or for_scoring,
        overrides=reading.overrides(),
        force_exclude=reading.force_exclude,
        failures=failures,
    )
    sources = list(finder.find(paths))
    refuse_overwriting(writing.output, *(source.path for source in sources), reading.words, reading.config)
    if count := finder.skipped.total():
        kinds = ", ".join(f"{number} {kind}" for kind, number in finder.skipped.most_common())
        log.warning("skipped %d document%s: %s", count, "s" * (count != 1), one_line(kinds))
    if not (sources or reading.force_exclude):
        failures.settle()
        if writing.check:
            raise InputError(f"{', '.join(map(str, paths))}: found no prose to check")
        log.warning("found no prose to correct")
    if form in (None, Format.FINDINGS, Format.DIFF):
        sources = distinct(sources)
    from gector_d.workflow.job import Job

    return Job(sources, correcting.arguments(), failures)


def _report(reading: Reading, writing: Writing, correcting: Correcting, group: ProcessGroup) -> int:
    from gector_d.workflow.patch import patch_root
    from gector_d.workflow.report import Report

    paths = reading.files or [STANDARD_STREAM]
    folder = next(filter(Path.is_dir, paths), None)
    to_file = writing.output != STANDARD_STREAM
    if folder and to_file and not (writing.format or writing.check):
        raise InputError(f"{folder}: is a folder; choose a --format for the one output, or use --in-place")
    form = writing.format or (Format.FINDINGS if writing.check or folder else Format.TEXT)
    job = _job(reading, writing, correcting, form)
    screen = sys.stdout if group.size == 1 and not to_file and sys.stdout.isatty() else None
    report = Report(
        form,
        terminal=bool(screen),
        colour=writing.colours(screen),
        name_files=bool(folder) or len(paths) > 1,
        root=patch_root(
            [each.path for each in job.sources if each.lines is not None and form is Format.DIFF]
        ),
    )
    typed = not reading.files and sys.stdin.isatty()
    edits = job.write(report, writing.output, group, quiet=bool(screen) or typed or correcting.trace)
    job.failures.settle()
    return edits


def _rewrite(job: "Job", writing: Writing) -> None:
    from gector_d.workflow.review import Review
    from gector_d.workflow.rewriting import rewrite_all, save_copy

    if pipe := next((source for source in job.sources if source.lines is None), None):
        raise InputError(f"{pipe.name}: cannot be rewritten; name files or folders")
    review = Review(writing.colours(sys.stderr)) if writing.interactive else None
    if review and writing.output != STANDARD_STREAM:
        if len(job.sources) != 1:
            raise InputError("--interactive: takes one file if there is an --output")
        save_copy(*next(job.files()), review, writing.output)
    else:
        rewrite_all(job.files(), review)
    if review and review.interrupted:
        raise KeyboardInterrupt
    job.failures.settle()
