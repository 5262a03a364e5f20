"""The command that corrects text."""

import logging
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Exit

from gector_d.cli.correct.groups import with_groups
from gector_d.cli.correct.options import Checking, Correcting, Reading, Writing
from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM, refuse_overwriting
from gector_d.formats.syntaxes import WORD
from gector_d.workflow.display import one_line
from gector_d.workflow.distributed import ProcessGroup
from gector_d.workflow.failures import Failures
from gector_d.workflow.output.formats import Format

if TYPE_CHECKING:
    from gector_d.workflow.job import Job
    from gector_d.workflow.sources.source import Source

log = logging.getLogger(__name__)

FOUND_EDITS = 1

_WORD_OUTPUT = "a .docx as --output"
# Each option, and those that it cannot go with.
_CLASHES = {
    "--check": ("--in-place", "--interactive", "--format m2"),
    "--in-place": ("--output", "--format", "torchrun"),
    "--interactive": ("--format", "torchrun"),
    "--markdown": ("--tokenized", "--format m2", "--syntax"),
    "--field": ("--tokenized", "--format m2"),
    "--format m2": ("--disable", "--min-confidence", "--config", "--baseline", "--changed-since"),
    "--write-baseline": (
        "--baseline",
        "--changed-since",
        "--in-place",
        "--interactive",
        "--output",
        "--format",
    ),
    _WORD_OUTPUT: ("--check", "--format", "torchrun"),
}


@with_groups
def correct(reading: Reading, writing: Writing, checking: Checking, correcting: Correcting) -> None:
    """Correct text, leaving all but the edited words as they are. Thresholds default to the model's own."""
    command = _Command(reading, writing, checking, correcting, ProcessGroup.of_environment())
    command.refuse_clashes()
    if writing.in_place or writing.interactive or command.writes_word:
        command.rewrite()
        return
    found = True  # if the pipe closes, as it does only once something has been written to it
    with suppress(BrokenPipeError), command.group.joined():
        found = command.report() > 0
    if writing.check and found and not checking.write_baseline:
        raise Exit(FOUND_EDITS)


@dataclass
class _Command:
    reading: Reading
    writing: Writing
    checking: Checking
    correcting: Correcting
    group: ProcessGroup

    @cached_property
    def paths(self) -> list[Path]:
        return self.reading.files or [STANDARD_STREAM if self.checking.changed_since is None else Path()]

    @cached_property
    def folder(self) -> Path | None:
        return next(filter(Path.is_dir, self.paths), None)

    @cached_property
    def failures(self) -> Failures:
        return Failures(alone=len(self.paths) == 1 and not self.folder)

    @property
    def output(self) -> Path:
        return self.checking.write_baseline or self.writing.output

    @property
    def writes_word(self) -> bool:
        return self.writing.output.suffix.lower() in WORD.endings

    def refuse_clashes(self) -> None:
        options = vars(self.reading) | vars(self.writing) | vars(self.checking) | vars(self.correcting)
        given = {"--" + name.replace("_", "-") for name, value in options.items() if value}
        given |= {f"--format {self.writing.format}", "torchrun" * (self.group.size > 1)}
        given |= {_WORD_OUTPUT * self.writes_word}
        if self.writing.output == STANDARD_STREAM:
            given.remove("--output")
        for option, others in _CLASHES.items():
            if option in given and (other := next(filter(given.__contains__, others), None)):
                raise InputError(f"{option}: cannot be used with {other}")

    def report(self) -> int:
        """Write the one output, and give the number of edits."""
        from gector_d.workflow.output.baseline import BaselineWriter
        from gector_d.workflow.reporting import Reporting

        writing, checking, to_file = self.writing, self.checking, self.output != STANDARD_STREAM
        checks = writing.check or checking.baseline or checking.write_baseline or checking.changed_since
        if self.folder and to_file and not (writing.format or checks):
            raise InputError(
                f"{self.folder}: is a folder; choose a --format for the one output, or use --in-place"
            )
        form = writing.format or (Format.FINDINGS if checks or self.folder else Format.TEXT)
        kind = BaselineWriter if checking.write_baseline else form.report()
        sources = self._sources(repeats=kind.repeats)
        screen = sys.stdout if self.group.size == 1 and not to_file and sys.stdout.isatty() else None
        report = kind(
            terminal=bool(screen),
            colour=writing.colours(screen),
            name_files=bool(self.folder) or len(self.paths) > 1,
            root=self.output.parent.resolve() if checking.write_baseline else kind.root_for(sources),
        )
        job = self._job(sources, kind.whole, cached=bool(self.folder) and (writing.check or not kind.repeats))
        typed = self.paths == [STANDARD_STREAM] and sys.stdin.isatty()
        reporting = Reporting(job, report)
        quiet = bool(screen) or typed or self.correcting.trace or not sys.stderr.isatty()
        reporting.write(self.output, self.group, quiet=quiet)
        if checking.write_baseline:
            log.info(
                "%s: %d finding%s", one_line(str(self.output)), reporting.edits, "s" * (reporting.edits != 1)
            )
        self.failures.settle()
        return reporting.edits

    def rewrite(self) -> None:
        from gector_d.workflow.review import Review
        from gector_d.workflow.rewriting import rewrite_all, save_copy

        sources = self._sources(repeats=False)
        if self.writes_word and [source.syntax for source in sources] != [WORD]:
            raise InputError(f"{self.output}: a Word document can be made only from one other")
        if pipe := next((source for source in sources if source.lines is None), None):
            raise InputError(f"{pipe.name}: cannot be rewritten; name files or folders")
        review = Review(self.writing.colours(sys.stderr)) if self.writing.interactive else None
        job = self._job(sources, whole=bool(review), cached=False)
        if self.output == STANDARD_STREAM:
            rewrite_all(job, review)
        elif len(sources) == 1:
            self.failures.settle()
            self.failures.alone = True
            save_copy(job, self.output, review)
        else:
            raise InputError("--interactive: takes one file if there is an --output")
        if review and review.interrupted:
            raise KeyboardInterrupt
        self.failures.settle()

    def _sources(self, *, repeats: bool) -> list[Source]:
        from gector_d.workflow.sources.changes import changed_since
        from gector_d.workflow.sources.finder import Finder, distinct

        reading, for_scoring = self.reading, self.correcting.tokenized or self.writing.format is Format.M2
        finder = Finder(
            syntax=reading.chosen_syntax(for_scoring),
            fields=tuple(reading.field or ()),
            config=reading.config,
            isolated=reading.isolated or for_scoring,
            overrides=reading.overrides(),
            force_exclude=reading.force_exclude,
            failures=self.failures,
        )
        sources = list(finder.find(self.paths))
        if baseline := self.checking.baseline or self.checking.write_baseline:  # it may be named like prose
            sources = [each for each in sources if each.path.resolve() != baseline.resolve()]
        inputs = reading.words, reading.config, self.checking.baseline
        refuse_overwriting(self.output, *inputs, *self.paths, *(source.path for source in sources))
        if count := finder.skipped.total():
            kinds = ", ".join(f"{number} {kind}" for kind, number in finder.skipped.most_common())
            log.warning("skipped %d document%s: %s", count, "s" * (count != 1), one_line(kinds))
        if not (sources or reading.force_exclude):
            self.failures.settle()
            if self.writing.check:
                raise InputError(f"{', '.join(map(str, self.paths))}: found no prose to check")
            log.warning("found no prose to correct")
        if self.checking.changed_since is not None:
            sources = list(changed_since(self.checking.changed_since, sources))
        return sources if repeats else distinct(sources)

    def _job(self, sources: list[Source], whole: bool, *, cached: bool) -> Job:
        from gector_d.workflow.cache import Cache
        from gector_d.workflow.job import Job
        from gector_d.workflow.output.baseline import Baseline

        checking = self.checking
        cached = (cached if checking.cache is None else checking.cache) and not self.correcting.trace
        return Job(
            sources,
            self.correcting.arguments(),
            self.failures,
            Baseline(checking.baseline) if checking.baseline else None,
            Cache(checking.cache_dir) if cached else None,
            whole=whole,
            m2=self.writing.format is Format.M2,
        )
