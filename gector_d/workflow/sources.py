"""Finding the files to correct, each with its settings."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from gector_d.files import STANDARD_STREAM, NotTextError, read_raw_lines
from gector_d.formats.file_types import listed_syntax, syntax_of
from gector_d.formats.syntaxes import MARKDOWN, TEXT, Syntax
from gector_d.workflow.display import one_line
from gector_d.workflow.ignoring import Rules, covers, git_rules, inherited_git_rules, matches
from gector_d.workflow.settings import Settings, find_config, read_settings

log = logging.getLogger(__name__)

_NEVER_ENTERED = (".git", ".hg", ".svn", "node_modules", ".egg-info", ".dist-info")


@dataclass(frozen=True)
class Source:
    path: Path
    """As the user would name it."""
    syntax: Syntax
    settings: Settings
    lines: int | None = None
    """None for a pipe, which can be read only once."""
    digest: str = ""

    @property
    def name(self) -> str:
        return "stdin" if self.path == STANDARD_STREAM else str(self.path)

    @property
    def is_whole(self) -> bool:
        """Whether it is parsed in one piece. Plain text is read line by line."""
        return self.syntax is not TEXT


class _Project(NamedTuple):
    settings: Settings
    included: list[Rules]
    excluded: list[Rules]


@dataclass
class Finder:
    """Turns the paths that a user names into sources.

    Args:
        syntax: That of every source. None goes by each one's name.
        config: The file to take all settings from, in place of the nearest `pyproject.toml`.
        isolated: Look for no `pyproject.toml`.
        overrides: Changes to the settings, as for `Settings.plus`. Patterns start at the current folder.
        force_exclude: Leave out a file that is excluded or is not prose, even if it is named.
    """

    syntax: Syntax | None = None
    config: Path | None = None
    isolated: bool = False
    overrides: Mapping[str, object] = field(default_factory=dict)
    force_exclude: bool = False
    _projects: dict[Path | None, _Project] = field(default_factory=dict, init=False)

    def find(self, paths: Iterable[Path]) -> Iterator[Source]:
        """The files of `paths`, read through so that a bad one is refused before any output."""
        for path in paths:
            if path == STANDARD_STREAM or path.is_fifo() or path.is_char_device():
                yield Source(path, self._syntax(path), self._project(Path.cwd()).settings)
            elif path.is_dir():
                yield from self._walk(path, inherited_git_rules(path.resolve()))
            else:
                real = path.parent.resolve() / path.name
                settings, included, excluded = self._project(real.parent)
                if not self.force_exclude or (self._is_wanted(real, included) and not covers(excluded, real)):
                    yield self._survey(path, settings)

    def _walk(self, folder: Path, ignored: Sequence[Rules]) -> Iterator[Source]:
        real = folder.resolve()
        ignored = [*ignored, *git_rules(real)]
        settings, included, excluded = self._project(real)
        for path in sorted(real.iterdir()):
            is_folder = path.is_dir()
            if not (
                _may_hold_prose(path) if is_folder else path.is_file() and self._is_wanted(path, included)
            ):
                continue
            if path.is_symlink() or matches([*ignored, *excluded], path, folder=is_folder):
                continue
            if is_folder:
                yield from self._walk(folder / path.name, ignored)
                continue
            try:
                yield self._survey(folder / path.name, settings)
            except NotTextError as error:
                log.warning("skipped %s", one_line(str(error)))

    def _survey(self, path: Path, settings: Settings) -> Source:
        digest, lines = sha256(), 0
        for line in read_raw_lines(path):
            digest.update(line.encode())
            lines += 1
        return Source(path, self._syntax(path), settings, lines, digest.hexdigest())

    def _syntax(self, path: Path) -> Syntax:
        return self.syntax or syntax_of(path) or TEXT

    def _is_wanted(self, file: Path, included: Sequence[Rules]) -> bool:
        """Whether a folder gives `file`. A chosen syntax takes its own files; text and Markdown mix."""
        own = listed_syntax(file)
        if own and self.syntax:
            by_name = own is self.syntax or {own, self.syntax} == {TEXT, MARKDOWN}
        else:
            by_name = bool(own and not own.on_request)
        return by_name or covers(included, file)

    def _project(self, folder: Path) -> _Project:
        file = self.config or (None if self.isolated else find_config(folder))
        if file not in self._projects:
            own = read_settings(file) if file else Settings()
            layers = [(file.parent.resolve() if file else Path.cwd(), own)]
            layers.append((Path.cwd(), Settings().plus(**self.overrides)))
            self._projects[file] = _Project(
                own.plus(**self.overrides),
                [Rules(base, each.include) for base, each in layers if each.include],
                [Rules(base, each.exclude) for base, each in layers if each.exclude],
            )
        return self._projects[file]


def distinct(sources: Iterable[Source]) -> list[Source]:
    """`sources` without the repeats of a file, by whatever name."""
    firsts: dict[Path, Source] = {}
    for source in sources:
        firsts.setdefault(source.path.resolve(), source)
    return list(firsts.values())


def _may_hold_prose(folder: Path) -> bool:
    return not (folder.name.endswith(_NEVER_ENTERED) or (folder / "pyvenv.cfg").exists())
