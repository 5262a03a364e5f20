"""Remembering the edits of files, so that a second check needs no model for those that are unchanged.

An entry is named by a digest and holds the edits: no file's name, and none of the text between them.
"""

import json
import logging
import os
import time
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from gector_d.edits.edit import Edit, Reason
from gector_d.edits.kinds import Kind
from gector_d.workflow.display import one_line

log = logging.getLogger(__name__)

MOST_BYTES = 100_000_000
KEPT_SECONDS = 30 * 24 * 60 * 60
_BLOCK = 4096  # the least that a file takes of a disk
_SUFFIX = ".edits"


class Cache:
    """Nothing that goes wrong here stops a job. zlib's checksum shows up a damaged or half-written entry."""

    def __init__(self, folder: Path | None = None) -> None:
        self._chosen = folder is not None
        if folder is None:
            from platformdirs import user_cache_path

            folder = user_cache_path("gector-d", appauthor=False)
        self._folder = folder / "edits"
        self._grown = self._broken = False

    def get(self, key: Sequence[str]) -> list[Edit] | None:
        path = self._path(key)
        try:
            edits = [_edit(*fields) for fields in json.loads(zlib.decompress(path.read_bytes()))]
        except OSError, zlib.error, ValueError, TypeError:
            return None
        with suppress(OSError):
            os.utime(path)
        return edits

    def put(self, key: Sequence[str], edits: list[Edit]) -> None:
        if self._broken:
            return
        try:
            if not self._grown:
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
                (self._folder / ".gitignore").write_text("*\n")
            self._grown = True
            with open(self._path(key), "wb", opener=partial(os.open, mode=0o600)) as file:
                fields = [(edit.kind, edit.explanation, *astuple(edit)) for edit in edits]
                file.write(zlib.compress(json.dumps(fields).encode()))
        except OSError as error:
            self._broken = True
            if self._chosen:
                log.warning("%s: no cache is kept: %s", one_line(str(self._folder)), error.strerror)

    def trim(self) -> None:
        """If anything was added, delete the entries that have been unused for longest, or for too long."""
        if not self._grown:
            return
        with suppress(OSError):  # another run is doing the same
            entries = [(path.stat(), path) for path in self._folder.glob(f"*{_SUFFIX}")]
            size, oldest = 0, time.time() - KEPT_SECONDS
            for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
                size += max(status.st_size, _BLOCK)
                if size > MOST_BYTES or status.st_mtime < oldest:
                    path.unlink()

    def _path(self, key: Sequence[str]) -> Path:
        return self._folder / (sha256(" ".join([_program(), *key]).encode()).hexdigest() + _SUFFIX)


def _edit(kind: str, explanation: str, *fields: Any) -> Edit:
    return replace(Edit(*fields), reason=Reason(Kind(kind), explanation))


@cache
def _program() -> str:
    """A digest of our own code and word lists. Unlike the version, it also changes between releases."""
    files = sorted(path for path in Path(__file__).parents[1].rglob("*") if path.suffix in (".py", ".txt"))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
