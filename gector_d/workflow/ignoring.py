"""Patterns in the syntax of `.gitignore`. Every path here is absolute."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from gector_d.files import BOM

_PATTERN = re.compile(r"(?!#)(?P<negation>!?+)(?P<path>.+?)(?P<only_folders>/?)(?:(?<!\\) +)?")


class Rules:
    """Patterns that hold below the folder `base`.

    pathspec lets a pattern for a folder speak for all that is in it, so `!*/` would take back every file.
    To match an entry alone, as git does, paths and patterns both end in a part that no file can be named.
    """

    def __init__(self, base: Path, lines: Iterable[str]) -> None:
        from pathspec import GitIgnoreSpec

        self._base = base
        patterns: list[Any] = []
        for match in filter(None, map(_PATTERN.fullmatch, lines)):
            path = match["path"] if "/" in match["path"] else "**/" + match["path"]
            path += "/*" * path.endswith("/**") + ("/\0d" if match["only_folders"] else "/\0?")
            with suppress(ValueError):  # to git, a malformed pattern matches nothing
                patterns += GitIgnoreSpec.from_lines([match["negation"] + path]).patterns
        self._spec = GitIgnoreSpec(patterns)

    def verdict(self, path: Path, folder: bool) -> bool | None:
        """True if a pattern names `path`, False if one takes it back with `!`, and None if none speaks."""
        if path == self._base or not path.is_relative_to(self._base):
            return None
        name = path.relative_to(self._base).as_posix()
        return self._spec.check_file(name + ("/\0d" if folder else "/\0f")).include


def matches(rules: Sequence[Rules], path: Path, *, folder: bool = False) -> bool:
    """The verdict of the last of `rules` that has one."""
    verdicts = (each.verdict(path, folder) for each in reversed(rules))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def covers(rules: Sequence[Rules], path: Path) -> bool:
    """Whether `rules` match `path` or a folder that it is in."""
    return bool(rules) and any(matches(rules, each, folder=each.is_dir()) for each in (path, *path.parents))


def git_rules(folder: Path) -> list[Rules]:
    """The rules that git reads in `folder` itself."""
    files = [folder / ".git/info/exclude", folder / ".gitignore"]
    texts = [os.fsdecode(file.read_bytes()) for file in files if file.is_file()]
    return [Rules(folder, text.removeprefix(BOM).splitlines()) for text in texts]


def inherited_git_rules(folder: Path) -> list[Rules]:
    """The rules from above `folder`, up to its repository's root or, without one, the current folder.

    There are none if they ignore `folder` itself, since it was asked for by name.
    """
    top = repository_root(folder) or Path.cwd()
    rules = [
        rule for each in reversed(folder.parents) if each.is_relative_to(top) for rule in git_rules(each)
    ]
    return [] if covers(rules, folder) else rules


def repository_root(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)
