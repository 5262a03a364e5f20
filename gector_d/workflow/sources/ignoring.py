"""Patterns in the syntax of `.gitignore`. Every path here is absolute."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from gector_d.files import BOM
from gector_d.workflow.sources.wildcards import Pattern


class Rules:
    """Patterns that hold below the folder `base`."""

    def __init__(self, base: Path, lines: Iterable[str]) -> None:
        self._prefix = os.fsencode(base.as_posix().rstrip("/") + "/")
        self._patterns = [pattern for line in lines if (pattern := Pattern.parse(os.fsencode(line)))][::-1]

    def verdict(self, path: Path, folder: bool) -> bool | None:
        """True if a pattern names `path`, False if one takes it back with `!`, and None if none speaks."""
        name = os.fsencode(path.as_posix())
        if not name.startswith(self._prefix):
            return None
        name = name.removeprefix(self._prefix)
        return next((not each.negated for each in self._patterns if each.matches(name, folder)), None)


def matches(rules: Sequence[Rules], path: Path, *, folder: bool = False) -> bool:
    """The verdict of the last of `rules` that has one."""
    verdicts = (each.verdict(path, folder) for each in reversed(rules))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def covers(rules: Sequence[Rules], path: Path) -> bool:
    """Whether `rules` match `path` or a folder that it is in."""
    return bool(rules) and any(matches(rules, each, folder=each.is_dir()) for each in (path, *path.parents))


def git_rules(folder: Path) -> list[Rules]:
    """The rules that git reads in `folder` itself."""
    own = folder / ".gitignore"
    files = [_git_folder(folder) / "info/exclude", *([] if own.is_symlink() else [own])]
    texts = [os.fsdecode(file.read_bytes()) for file in files if file.is_file()]
    return [Rules(folder, re.split(r"\r?(?:\n|\Z)", text.removeprefix(BOM))) for text in texts]


def _git_folder(folder: Path) -> Path:
    """In a submodule or a second working tree, `.git` is a file that says where the real one is."""
    git = folder / ".git"
    with suppress(OSError, ValueError):
        git = folder / os.fsdecode(git.read_bytes()).removeprefix("gitdir:").strip()
        git /= os.fsdecode((git / "commondir").read_bytes()).strip()
    return git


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
