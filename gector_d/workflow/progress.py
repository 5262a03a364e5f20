"""Saving an output as it grows, so that a job that was killed goes on where it stopped."""

import json
import logging
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from gector_d.errors import InputError, blaming, blaming_disk
from gector_d.files import write_text

log = logging.getLogger(__name__)


class Piece(NamedTuple):
    """What one passage adds to the output."""

    text: str
    edits: int
    failure: str = ""


class Journal:
    """The pieces so far, as a line of JSON each. A last line that a kill cut short is dropped."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.pieces = size = 0
        """How many were saved before this run."""
        file.seek(0)
        with suppress(ValueError):
            for line in file:
                json.loads(line[: line.index(b"\n")])
                self.pieces += 1
                size += len(line)
        file.truncate(size)

    def add(self, piece: Piece) -> None:
        self._file.write(json.dumps(piece).encode() + b"\n")
        self._file.flush()

    def saved(self) -> Iterator[Piece]:
        self._file.seek(0)
        return (Piece(*json.loads(line)) for line in self._file)


@contextmanager
def resuming(
    output: Path, fingerprint: str, framed: Callable[[Iterable[str]], Iterable[str]] = iter
) -> Iterator[Journal]:
    """Give the journal of the job `fingerprint`, which becomes `output` if the block ends well.

    The journals of other jobs are kept until then, so that a mistyped option costs no progress.
    """
    final = output.resolve()
    folder = final.with_name(f".{final.name}.progress")
    path = folder / f"{fingerprint}.jsonl"
    with _claiming(folder, output):
        fresh = not path.exists()
        if fresh and any(folder.glob("*.jsonl")):
            log.info("%s: starting afresh, as the input, model or options have changed", output)
        try:
            with blaming_disk(output), path.open("a+b") as file:
                journal = Journal(file)
                yield journal
                with write_text(output, folder) as out:
                    out.writelines(framed(piece.text for piece in journal.saved()))
        except BaseException as error:
            # Bad input would stop the job at the same place again, but a failing disk may recover.
            hopeless = isinstance(error, InputError) and not isinstance(error.__cause__, OSError)
            if (fresh and hopeless) or not (path.exists() and path.stat().st_size):
                path.unlink(missing_ok=True)
            raise
        for each in folder.glob("*.jsonl"):
            each.unlink()


@contextmanager
def _claiming(folder: Path, output: Path) -> Iterator[None]:
    """Keep other runs out of `folder`, and remove it afterwards unless it holds a journal."""
    from filelock import FileLock, Timeout

    with blaming(output):
        folder.mkdir(0o700, exist_ok=True)
    try:
        lock = FileLock(folder / "lock").acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"{output}: another run is writing it") from error
    try:
        with lock:
            try:
                yield
            finally:
                if not any(folder.glob("*.jsonl")):
                    shutil.rmtree(folder, ignore_errors=True)
    finally:
        with suppress(OSError):  # Windows removes the lock only as it is released
            folder.rmdir()
