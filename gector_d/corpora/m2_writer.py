"""Writing the changes to lines of text as blocks of M2."""

from bisect import bisect_right
from collections.abc import Sequence

from gector_d.edits.changes import Change
from gector_d.edits.kinds import kind_of
from gector_d.formats.passages import Passage
from gector_d.lang.sentence import Sentence

_EDIT = "A {} {}|||{}|||{}|||REQUIRED|||-NONE-|||0"
_NO_EDIT = _EDIT.format(-1, -1, "noop", "-NONE-")


class M2Writer:
    """Gathers the sentences of a passage into a block for each line, with its tokens as they were typed."""

    def __init__(self, passage: Passage) -> None:
        self.prose = passage
        self._sources: list[list[str]] = [[] for _ in passage.lines]
        self._edits: list[list[str]] = [[] for _ in passage.lines]

    def add(self, sentence: Sentence, changes: Sequence[Change]) -> None:
        typed = [sentence.typed(index) for index in range(len(sentence.tokens))]
        lines = [bisect_right(self.prose.line_starts, start) for start in sentence.starts]
        starts, ends = [], []
        for token, line in zip(typed, lines, strict=True):
            starts.append(len(self._sources[line]))
            self._sources[line] += token.split()  # inline code is one token to the model, but not in M2
            ends.append(len(self._sources[line]))
        for start, end, tokens, tags, _ in changes:
            last = max(end - 1, 0)  # an insertion goes with the token before it
            if start < end and lines[start] != lines[last]:
                continue
            moved = dict(zip(sentence.tokens[start:end], typed[start:end], strict=True))
            correction = " ".join(moved.get(token, token) for token in tokens)
            operation = "M" if start == end else "R" if tokens else "U"
            kind = kind_of("".join(moved), tags[0]).upper()
            right = ends[last] if end else starts[0]
            left = starts[start] if start < end else right
            self._edits[lines[last]].append(_EDIT.format(left, right, f"{operation}:{kind}", correction))

    def results(self) -> list[str]:
        """The blocks, each with the blank line that ends it."""
        return [
            "\n".join([f"S {' '.join(source)}", *(edits or [_NO_EDIT]), "\n"])
            for source, edits in zip(self._sources, self._edits, strict=True)
        ]
