"""Writing the changes to one line of text as a block of M2."""

from collections.abc import Sequence
from itertools import accumulate

from gector_d.edits.changes import Change
from gector_d.edits.kinds import kind_of
from gector_d.text.sentence import Sentence

_EDIT = "A {} {}|||{}|||{}|||REQUIRED|||-NONE-|||0"
_NO_EDIT = _EDIT.format(-1, -1, "noop", "-NONE-")


class M2Writer:
    """Gathers the sentences of `text` into one block, with its tokens as they were typed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._source: list[str] = []
        self._edits: list[str] = []

    def add(self, sentence: Sentence, changes: Sequence[Change]) -> None:
        typed = [sentence.typed(index) for index in range(len(sentence.tokens))]
        # Inline code is one token to the model, but M2 splits it at its spaces.
        offsets = list(accumulate((len(token.split()) for token in typed), initial=len(self._source)))
        self._source += " ".join(typed).split()
        for start, end, tokens, tags, _ in changes:
            moved = dict(zip(sentence.tokens[start:end], typed[start:end], strict=True))
            correction = " ".join(moved.get(token, token) for token in tokens)
            operation = "M" if start == end else "R" if tokens else "U"
            kind = kind_of("".join(moved), tags[0]).upper()
            self._edits.append(_EDIT.format(offsets[start], offsets[end], f"{operation}:{kind}", correction))

    def result(self) -> str:
        """The block, with the blank line that ends it."""
        return "\n".join([f"S {' '.join(self._source)}", *(self._edits or [_NO_EDIT]), "\n"])
