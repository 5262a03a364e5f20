"""Writing the fixes of lines of text as blocks of M2."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby

from gector_d.edits.kinds import Kind
from gector_d.formats.passages import Passage
from gector_d.lang.fix import Fix
from gector_d.lang.sentence import Sentence

_EDIT = "A {} {}|||{}|||{}|||REQUIRED|||-NONE-|||0"
_NO_EDIT = _EDIT.format(-1, -1, "noop", "-NONE-")


class M2Writer:
    """Gathers the sentences of a passage into a block for each line, with its tokens as they were typed."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._sources: list[list[str]] = [[] for _ in passage.lines]
        self._edits: list[list[str]] = [[] for _ in passage.lines]

    def add(self, sentence: Sentence, fixes: Sequence[Fix]) -> None:
        typed = [sentence.typed(index) for index in range(len(sentence.tokens))]
        lines = [bisect_right(self._passage.line_starts, start) for start in sentence.starts]
        starts, ends = [], []
        for token, line in zip(typed, lines, strict=True):
            starts.append(len(self._sources[line]))
            self._sources[line] += token.split()  # inline code is one token to the model, but not in M2
            ends.append(len(self._sources[line]))
        for part in (part for fix in fixes for part in fix.parts):
            start, end = part.start, part.end
            moved = dict(zip(part.old, typed[start:end], strict=True))
            correction = " ".join(moved.get(token, token) for token in part.new)
            if start == end:  # an insertion goes with the token before it
                place = ends[end - 1] if end else starts[0]
                self._write(lines[max(end - 1, 0)], place, place, part.kind, correction)
            # Across a line end, the first line gets the correction and the next loses its tokens.
            for line, group in groupby(range(start, end), lines.__getitem__):
                indices = list(group)
                self._write(line, starts[indices[0]], ends[indices[-1]], part.kind, correction)
                correction = ""

    def _write(self, line: int, start: int, end: int, kind: Kind, correction: str) -> None:
        operation = "M" if start == end else "R" if correction else "U"
        self._edits[line].append(_EDIT.format(start, end, f"{operation}:{kind.upper()}", correction))

    def results(self) -> list[str]:
        """The blocks, each with the blank line that ends it."""
        return [
            "\n".join([f"S {' '.join(source)}", *(edits or [_NO_EDIT]), "\n"])
            for source, edits in zip(self._sources, self._edits, strict=True)
        ]
