"""The M2 format: an `S` line of tokens, then an `A` line for each annotator's each edit."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gector_d.errors import InputError
from gector_d.files import read_lines

# Types that mark an error without correcting it: ERRANT's, and NUCLE's "unclear meaning".
_UNCORRECTED = frozenset({"UNK", "Um"})


class M2Edit(NamedTuple):
    start: int
    end: int
    type: str
    correction: str
    """As written: it may be `-NONE-` for nothing, or alternatives joined by `||`."""

    @property
    def alternatives(self) -> list[str]:
        return ["" if each.strip() == "-NONE-" else each.strip() for each in self.correction.split("||")]


class M2Sentence(NamedTuple):
    line: int
    source: list[str]
    edits: dict[int, list[M2Edit]]
    """Each annotator's edits in file order. An annotator who wrote `noop` has an empty list."""

    def target(self, annotator: int) -> list[str]:
        """The source with one annotator's corrections. Of two that overlap, the earlier is made."""
        tokens: list[str] = []
        done = 0
        for edit in sorted(self.edits.get(annotator, ()), key=lambda edit: (edit.start, edit.end)):
            if edit.type not in _UNCORRECTED and edit.start >= done:
                tokens += self.source[done : edit.start] + edit.alternatives[0].split()
                done = edit.end
        return tokens + self.source[done:]


def read_m2(path: Path) -> Iterator[M2Sentence]:
    """Yield the sentences of an M2 file, which may be gzipped."""
    sentence = None
    for number, line in enumerate(read_lines(path), 1):
        kind, *rest = line.split(maxsplit=1) or [""]
        if kind == "S":
            if sentence:
                yield sentence
            sentence = M2Sentence(number, "".join(rest).split(), {})
        elif kind == "A" and sentence:
            _add_edit(sentence, "".join(rest), f"{path}:{number}")
        elif kind:
            expected = "'S ' or 'A '" if sentence else "'S '"
            raise InputError(f"{path}:{number}: not M2: expected a line that starts with {expected}")
    if sentence:
        yield sentence


def _add_edit(sentence: M2Sentence, text: str, where: str) -> None:
    try:
        span, kind, rest = text.split("|||", 2)
        correction, _, _, annotator = rest.rsplit("|||", 3)  # from the right: a correction may hold bars
        start, end = map(int, span.split())
        edits = sentence.edits.setdefault(int(annotator), [])
    except ValueError:
        raise InputError(
            f"{where}: broken M2 edit: expected 'A start end|||type|||correction|||...|||...|||annotator'"
        ) from None
    if kind == "noop" or start == end == -1:
        return
    if not 0 <= start <= end <= len(sentence.source):
        raise InputError(
            f"{where}: span {start} {end} is outside a sentence of {len(sentence.source)} tokens"
        )
    edits.append(M2Edit(start, end, kind, correction))
