"""The M2 format: an `S` line of tokens, then an `A` line for each annotator's each edit."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from gector_d.errors import InputError
from gector_d.files import read_lines

log = logging.getLogger(__name__)

# Types that mark an error without correcting it: ERRANT's, and NUCLE's "unclear meaning".
_UNCORRECTED = frozenset({"UNK", "Um"})
_REWRITTEN = "|||"  # the type of an edit that was given as plain text; no file can name it
# ChERRANT puts the corrected sentence before the edits of each annotator's each alignment.
_TARGET = re.compile(r"T\d+(?:-A(?:0|(?P<later>\d+)))?")


class M2Edit(NamedTuple):
    start: int
    end: int
    type: str
    correction: str
    """As written: it may be `-NONE-` for nothing, or alternatives joined by `||`."""

    @classmethod
    def literal(cls, start: int, end: int, text: str) -> M2Edit:
        """An edit that is not from an M2 file, so that nothing in its `text` has a special meaning."""
        return cls(start, end, _REWRITTEN, text)

    @property
    def alternatives(self) -> list[str]:
        if self.type == _REWRITTEN:
            return [self.correction]
        return ["" if each.strip() == "-NONE-" else each.strip() for each in self.correction.split("||")]


class M2Sentence(NamedTuple):
    line: int
    source: list[str]
    edits: dict[int, list[M2Edit]]
    """Each annotator's edits in file order. An annotator who wrote `noop` has an empty list."""
    realigned: Mapping[int, list[M2Edit]] = {}
    """The same corrections cut into edits in further ways, which ChERRANT lists."""
    judged: bool = True
    """False if the annotators could make nothing of the sentence."""

    @classmethod
    def rewritten(cls, line: int, source: list[str], targets: Iterable[list[str]]) -> M2Sentence:
        """A sentence for which each annotator's target is one edit of the whole."""
        edits = {
            annotator: [M2Edit.literal(0, len(source), " ".join(target))] if target != source else []
            for annotator, target in enumerate(targets)
        }
        return cls(line, source, edits, judged=bool(edits))

    @property
    def is_rewritten(self) -> bool:
        """Whether its corrections were given as text, and not as edits."""
        return any(edit.type == _REWRITTEN for edits in self.edits.values() for edit in edits)

    def targets(self) -> list[list[str]]:
        """Every annotator's target. A sentence without `A` lines has one annotator, who changed nothing."""
        return list(map(self.target, self.edits or [0] * self.judged))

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
    sentence, later = None, False
    for number, line in enumerate(read_lines(path), 1):
        kind, *rest = line.split(maxsplit=1) or [""]
        if kind == "S":
            if sentence:
                yield sentence
            sentence, later = M2Sentence(number, "".join(rest).split(), {}), False
        elif kind == "A" and sentence:
            sentence = _with_edit(sentence, "".join(rest), later, f"{path}:{number}")
        elif kind and sentence and (target := _TARGET.fullmatch(kind)):
            later = bool(target["later"])
        elif kind:
            expected = "'S ' or 'A '" if sentence else "'S '"
            raise InputError(f"{path}:{number}: not M2: expected a line that starts with {expected}")
    if sentence:
        yield sentence


def _with_edit(sentence: M2Sentence, text: str, later: bool, where: str) -> M2Sentence:
    """Add an `A` line, which is of a `later` alignment than the annotator's first or not."""
    try:
        span, kind, rest = text.split("|||", 2)
        correction, _, _, name = rest.rsplit("|||", 3)  # from the right: a correction may hold bars
        start, end = map(int, span.split())
        annotator = int(name)
    except ValueError:
        raise InputError(
            f"{where}: broken M2 edit: expected 'A start end|||type|||correction|||...|||...|||annotator'"
        ) from None
    if kind == "NA" and start == -1:
        return sentence._replace(judged=bool(sentence.edits))
    if not sentence.judged:
        sentence = sentence._replace(judged=True)
    edits = sentence.edits.setdefault(annotator, [])
    if kind == "noop" or start == end == -1:
        return sentence
    if not 0 <= start <= end <= len(sentence.source):
        # JFLEG's dev set and NLPCC-2018's references have such edits.
        fault = f"span {start} {end} is outside a sentence of {len(sentence.source)} tokens"
        log.warning("%s: %s, so that edit is left out", where, fault)
    elif later:
        sentence = sentence._replace(realigned={annotator: [], **sentence.realigned})
        sentence.realigned[annotator].append(M2Edit(start, end, kind, correction))
    else:
        edits.append(M2Edit(start, end, kind, correction))
    return sentence
