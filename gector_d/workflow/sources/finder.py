"""Finding the files to correct, each with its settings."""

import errno
import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gector_d.errors import InputError
from gector_d.files import STANDARD_STREAM, NotTextError
from gector_d.formats.file_types import is_document, listed_syntax, syntax_of
from gector_d.formats.reader import ParseError
from gector_d.formats.syntaxes import MARKDOWN, TEXT, Syntax, named
from gector_d.workflow.display import one_line
from gector_d.workflow.failures import Failures
from gector_d.workflow.settings import Settings, find_config, read_settings
from gector_d.workflow.sources.ignoring import Rules, covers, git_rules, inherited_git_rules, matches
from gector_d.workflow.sources.source import Source

log = logging.getLogger(__name__)

_NEVER_ENTERED = (".git", ".hg", ".svn", "node_modules", ".egg-info", ".dist-info", ".ipynb_checkpoints")
_NOT_PROSE = "is code, data or markup that cannot be parsed; to edit all of it as prose, use --syntax text"
_NO_FIELD = "name the column or key to correct with --field, or use --syntax text to edit whole lines"
_NO_TABLE = "--field is only for tables; if this is one, add --syntax csv, tsv or jsonl"


class Project(NamedTuple):
    settings: Settings
    included: list[Rules]
    excluded: list[Rules]
    syntaxes: list[tuple[Rules, Syntax]]

    def excludes(self, file: Path) -> bool:
        return covers(self.excluded, file)

    def syntax_of(self, file: Path) -> Syntax | None:
        """The syntax that the last pattern to match gives `file`."""
        return next((syntax for rules, syntax in reversed(self.syntaxes) if covers([rules], file)), None)


@dataclass
class Finder:
    """Turns the paths that a user names into sources.

    Args:
        syntax: That of every source. None goes by each one's name.
        fields: The columns or keys to correct. With any, every source is a table.
        config: The file to take all settings from, in place of the nearest one.
        isolated: Look for no file of settings.
        overrides: Changes to the settings, as for `Settings.plus`. Patterns start at the current folder.
        force_exclude: Leave out a file that is excluded or is not prose, even if it is named.
        failures: Takes each named file that is code or data.
    """

    syntax: Syntax | None = None
    fields: tuple[str, ...] = ()
    config: Path | None = None
    isolated: bool = False
    overrides: Mapping[str, object] = field(default_factory=dict)
    force_exclude: bool = False
    failures: Failures = field(default_factory=Failures)
    skipped: Counter[str] = field(default_factory=Counter, init=False)
    """The documents of the folders that cannot be read, by their extensions."""
    _projects: dict[Path | None, Project] = field(default_factory=dict, init=False)

    def find(self, paths: Iterable[Path]) -> Iterator[Source]:
        """The files of `paths`, read through so that a bad one is refused before any output."""
        for path in paths:
            if path == STANDARD_STREAM or path.is_fifo() or path.is_char_device():
                project = self.project(Path.cwd())
                syntax = self._syntax(path.absolute(), project) or TEXT
                yield from self._source(path, syntax, project, is_pipe=True)
            elif path.is_dir():
                yield from self._walk(path, inherited_git_rules(path.resolve()))
            else:
                yield from self._named(path)

    def _named(self, path: Path) -> Iterator[Source]:
        real = path.parent.resolve() / path.name
        project = self.project(real.parent)
        if self.force_exclude and (not self._is_wanted(real, project) or project.excludes(real)):
            return
        if not path.exists():
            raise InputError(f"{path}: {os.strerror(errno.ENOENT)}")
        if syntax := self._syntax(real, project):
            yield from self._source(path, syntax, project)
        elif not self.force_exclude or is_document(path):
            self.failures.add(f"{path}: {_NOT_PROSE}")

    def _walk(self, folder: Path, ignored: Sequence[Rules]) -> Iterator[Source]:
        real = folder.resolve()
        ignored = [*ignored, *git_rules(real)]
        project = self.project(real)
        for path in sorted(real.iterdir()):
            is_folder = path.is_dir()
            if not (
                _may_hold_prose(path) if is_folder else self._is_wanted(path, project) or is_document(path)
            ):
                continue
            if path.is_symlink() or matches([*ignored, *project.excluded], path, folder=is_folder):
                continue
            if is_folder:
                yield from self._walk(folder / path.name, ignored)
            elif path.is_file():
                yield from self._found(folder / path.name, path, project)

    def _found(self, path: Path, real: Path, project: Project) -> Iterator[Source]:
        """A folder's file if it can be read. To include a document that cannot is to name it."""
        wanted = self._is_wanted(real, project)
        if wanted and (syntax := self._syntax(real, project)):
            try:
                yield from self._source(path, syntax, project)
                return
            except NotTextError as error:
                log.warning("skipped %s", one_line(str(error)))
        elif wanted and is_document(path):
            self.failures.add(f"{path}: {_NOT_PROSE}")
            return
        self.skipped[path.suffix.lower() or path.name] += 1

    def _source(
        self, path: Path, syntax: Syntax, project: Project, is_pipe: bool = False
    ) -> Iterator[Source]:
        source = Source(path, syntax, project.settings, self.fields)
        if syntax.table and not self.fields:
            self.failures.add(f"{source.name}: is {syntax.title}; {_NO_FIELD}")
        elif self.fields and not syntax.table:
            self.failures.add(f"{source.name}: {_NO_TABLE}")
        else:
            try:
                yield source if is_pipe else source.surveyed()
            except ParseError as error:
                self.failures.add(str(error))

    def _syntax(self, file: Path, project: Project) -> Syntax | None:
        return self.syntax or project.syntax_of(file) or syntax_of(file)

    def _is_wanted(self, file: Path, project: Project) -> bool:
        """Whether a folder gives `file`. A chosen syntax takes its own files; text and Markdown mix."""
        assigned = project.syntax_of(file)
        own = assigned or listed_syntax(file)
        if file.name.startswith("~$"):  # Office keeps these beside the documents that are open
            return False
        if own and own.table and not (self.fields or self.syntax):
            return False
        if own and self.syntax:
            by_name = own is self.syntax or {own, self.syntax} == {TEXT, MARKDOWN}
        elif self.fields:
            by_name = bool(own and own.table)
        else:
            by_name = bool(assigned or (own and not own.on_request))
        return by_name or covers(project.included, file)

    def project(self, folder: Path) -> Project:
        """The settings that hold in `folder`."""
        file = self.config or (None if self.isolated else find_config(folder))
        if file not in self._projects:
            own = read_settings(file) if file else Settings()
            layers = [(file.parent.resolve() if file else Path.cwd(), own)]
            given = Settings().plus(**self.overrides)
            anywhere = Settings().plus(include=_endings(given.include), exclude=_endings(given.exclude))
            layers += (Path(Path.cwd().anchor), anywhere), (Path.cwd(), given)
            self._projects[file] = Project(
                own.plus(**self.overrides),
                [Rules(base, each.include) for base, each in layers if each.include],
                [Rules(base, each.exclude) for base, each in layers if each.exclude],
                [(Rules(layers[0][0], [pattern]), named(name)) for pattern, name in own.syntax.items()],
            )
        return self._projects[file]


def distinct(sources: Iterable[Source]) -> list[Source]:
    """`sources` without the repeats of a file, by whatever name."""
    firsts: dict[Path, Source] = {}
    for source in sources:
        firsts.setdefault(source.path.resolve(), source)
    return list(firsts.values())


def _endings(patterns: Iterable[str]) -> list[str]:
    """The patterns such as `*.py`, which name a type of file wherever it is."""
    return [pattern for pattern in patterns if pattern.startswith("*.") and "/" not in pattern]


def _may_hold_prose(folder: Path) -> bool:
    return not (folder.name.endswith(_NEVER_ENTERED) or (folder / "pyvenv.cfg").exists())
