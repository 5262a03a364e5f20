"""Standard input, as lines that may not all have arrived."""

import io
import select
import sys
from collections.abc import Iterator
from typing import IO, cast

from gector_d.files import decode_lines
from gector_d.formats.wraps import is_unfinished

# A writer that stops in the middle of a sentence has this many seconds to go on with it.
_GRACE = 0.1


class Pipe(io.BufferedIOBase):
    """The decoder reads ahead, so lines are counted on their way in and out of it."""

    _held = 0
    _patience = 0.0

    def lines(self) -> Iterator[str]:
        for line in decode_lines(cast(IO[bytes], self), "standard input"):
            self._held -= line.endswith("\n")
            self._patience = _GRACE if line.strip() and is_unfinished(line.strip()) else 0
            yield line

    def ready(self) -> bool:
        """Whether another line can be had without a long wait."""
        patience, self._patience = self._patience, 0
        try:
            return self._held > 0 or bool(select.select([sys.stdin], [], [], patience)[0])
        except OSError, ValueError:  # Windows, or a stream that is not a file
            return not sys.stdin.isatty()

    def readable(self) -> bool:
        return True

    def read1(self, size: int = -1, /) -> bytes:
        data = cast(io.BufferedReader, sys.stdin.buffer).read1(size)
        self._held += data.count(b"\n")
        return data
