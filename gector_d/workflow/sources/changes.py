"""Asking git which lines have changed."""

import codecs
import os
import re
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from gector_d.errors import InputError
from gector_d.workflow.sources.ignoring import repository_root
from gector_d.workflow.sources.source import Source

# These undo the user's own settings for `git diff`, and keep it from running other programs.
_DIFF = "diff --find-renames --no-ext-diff --no-textconv --no-color --no-relative --ignore-submodules".split()
_PATCH = "--unified=0 --inter-hunk-context=0 --no-prefix --ignore-space-at-eol".split()
_NEW_NAME = re.compile(rb"^\+\+\+ (.*?)\t?$", re.MULTILINE)
_HUNK = re.compile(rb"^@@ \S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_BINARY = re.compile(rb"(?<![^\0])-\t-\t(?:\0[^\0]+\0)?([^\0]+)")
_BARE_RETURN = re.compile(rb"\r(?!\n)")


def changed_since(reference: str, sources: Iterable[Source]) -> Iterator[Source]:
    """The sources that have changed since the present branch left `reference`, with their changed lines."""
    changes = cache(partial(_Changes, reference))
    here = repository_root(Path.cwd())
    for source in sources:
        path = source.path.resolve()
        root = here if here and path.is_relative_to(here) else repository_root(path.parent)
        if source.lines is None or root is None:
            raise InputError(f"{source.name}: --changed-since needs files in a git repository")
        lines = changes(root).lines(path.relative_to(root))
        if lines and _BARE_RETURN.search(source.data()):  # git numbers its lines in another way
            lines = None
        if lines is None or lines:
            yield replace(source, changed=lines)


class _Changes:
    def __init__(self, reference: str, root: Path) -> None:
        self._root = root
        unknown = f"{reference}: no such commit; in a shallow clone, fetch it first"
        commit = self._git(
            "rev-parse", "-q", "--verify", "--end-of-options", f"{reference}^{{commit}}", cause=unknown
        )
        try:
            base = self._git("merge-base", commit.decode().strip(), "HEAD").decode().strip()
        except InputError:  # a shallow clone does not know where they parted
            base = commit.decode().strip()
        self._tracked = set(map(_path, self._git("ls-files", "-z").split(b"\0")[:-1]))
        self._lines: dict[Path, frozenset[int] | None] = {}
        for patch in self._git(*_DIFF, *_PATCH, base, "--").split(b"\ndiff --git "):
            if name := _NEW_NAME.search(patch):
                hunks = (range(int(at), int(at) + int(size or 1)) for at, size in _HUNK.findall(patch))
                unquoted = codecs.escape_decode(name[1][1:-1])[0] if name[1].startswith(b'"') else name[1]
                self._lines[_path(unquoted)] = frozenset().union(*hunks)
        binary = _BINARY.findall(self._git(*_DIFF, "--numstat", "-z", base, "--"))
        self._lines |= dict.fromkeys(map(_path, binary))

    def lines(self, path: Path) -> frozenset[int] | None:
        """None stands for all of them: the file is new, or git takes it for binary."""
        is_new = self._tracked.isdisjoint((path, *path.parents))  # a folder that is tracked is a submodule
        return None if is_new else self._lines.get(path, frozenset())

    def _git(self, *arguments: str, cause: str = "") -> bytes:
        try:
            done = subprocess.run(["git", *arguments], cwd=self._root, capture_output=True, input=b"")
        except OSError as error:
            raise InputError(f"--changed-since: cannot run git: {error.strerror}") from error
        if done.returncode:
            raise InputError(f"--changed-since: {done.stderr.decode(errors='replace') or cause}")
        return done.stdout


def _path(name: bytes) -> Path:
    return Path(os.fsdecode(name))
