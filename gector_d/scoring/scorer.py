"""What all metrics share: statistics for each sentence, remembered, and apart from their aggregation."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from gector_d.corpora.columns import Columns
from gector_d.errors import InputError
from gector_d.scoring.counts import Counts
from gector_d.scoring.hypotheses import Sentence, Text, read_hypotheses, text_name
from gector_d.scoring.references import References, tokenised

type Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Score:
    name: str
    """What `value` is: `f05` or `gleu`."""
    value: float
    """From 0 to 100."""
    signature: str
    """The metric, versions and references. Scores with equal signatures can be compared."""
    counts: Counts | None = None
    by_type: Mapping[str, Counts] = field(default_factory=dict)
    typed: bool = False
    """Whether edits have types. If so, FP and FN are also reported as over- and undercorrections."""

    def as_dict(self) -> dict[str, object]:
        fields: dict[str, object] = {self.name: self.value, "signature": self.signature}
        if self.by_type:
            fields["by_type"] = {kind: _describe(counts, self.typed) for kind, counts in self.by_type.items()}
        return fields if self.counts is None else {**_describe(self.counts, self.typed), **fields}


class Scorer[Statistics](ABC):
    """One metric with one set of references. A sentence's hypothesis is measured only once."""

    metric: ClassVar[str]

    def __init__(self, sources: Iterable[Sequence[str]], signature: str) -> None:
        self.sources = [tuple(source) for source in sources]
        self.signature = signature
        self._raw = False
        self._measured: dict[tuple[int, Sentence], Statistics] = {}

    @classmethod
    @abstractmethod
    def from_files(
        cls, references: Sequence[Text], source: Text | None = None, columns: Columns = ()
    ) -> Self:
        """Read plain references and their `source`, or one corpus, against which `source` is checked."""

    def score(self, output: Text, *, check: bool = True) -> Score:
        """Score a system's output: a file, or its sentences as strings or lists of tokens."""
        return self.aggregate(self.statistics(output, check=check))

    def statistics(self, output: Text, *, check: bool = True) -> list[Statistics]:
        """Each sentence's statistics. Without `check`, any output of the right length is taken."""
        hypotheses = list(enumerate(read_hypotheses(output, self.sources, self._tokens, check=check)))
        for index, tokens in hypotheses:
            self._check_length(self.sources[index], tokens, f"{text_name(output)}:{index + 1}")
        new = [hypothesis for hypothesis in hypotheses if hypothesis not in self._measured]
        self._measured.update(zip(new, self._measure(new), strict=True))
        return [self._measured[hypothesis] for hypothesis in hypotheses]

    @abstractmethod
    def aggregate(self, statistics: Sequence[Statistics]) -> Score:
        """The corpus's score."""

    @abstractmethod
    def resample(self, statistics: Sequence[Statistics], weights: Floats) -> Floats:
        """The score's value for each row of `weights`, which says how many times each sentence counts."""

    @classmethod
    def _check_length(cls, source: Sequence[str], target: Sequence[str], where: str) -> None:
        shorter, length = sorted((len(source), len(target)))
        if length > (limit := cls._limit(shorter)) and source != target:
            raise InputError(
                f"{where}: a sentence of {length:,} tokens is over the limit of {limit:,} "
                f"for {cls.metric}; give one sentence a line"
            )

    @classmethod
    def _limit(cls, shorter: int) -> int:
        """The most tokens on the longer side of a changed sentence, given those on the shorter."""
        return 10_000

    def _adopt(self, references: References, source: Text | None) -> None:
        """Finish a scorer that was made of `references`. An output's edits are those of its own `source`."""
        self._raw = references.raw
        self.signature += "|tokenised-by:gector-d" * references.raw
        if source is None or not references.has_source:
            return
        found = read_hypotheses(source, self.sources, self._tokens, check=False)
        for index, same in enumerate(map(self._is_same_source, found, self.sources, strict=True)):
            if not same:
                own = f"{text_name(source)}:{index + 1}"
                theirs = f"{references.name}:{references.sentences[index].line}"
                raise InputError(f"{own}: differs from the source sentence at {theirs}")
        self.sources = found

    @staticmethod
    def _is_same_source(found: Sentence, expected: Sentence) -> bool:
        return found == expected

    def _tokens(self, sentences: list[Sentence]) -> list[Sentence]:
        return self._retokenise(tokenised(sentences) if self._raw else sentences)

    def _retokenise(self, sentences: list[Sentence]) -> list[Sentence]:
        """An output that was split at white space, in the tokens of the sources."""
        return sentences

    @abstractmethod
    def _measure(self, hypotheses: Sequence[tuple[int, Sentence]]) -> Iterable[Statistics]:
        """The statistics of each hypothesis, which comes with the index of its source."""


def sign(metric: str, settings: Mapping[str, object], references: Sequence[object]) -> str:
    """A signature. `references` has an item for each sentence; it is hashed as read, not as saved."""
    fields = {
        **settings,
        "sentences": len(references),
        "sha256": digest(references),
        "gector-d": version("gector-d"),
    }
    return "|".join([metric, *(f"{key}:{value}" for key, value in fields.items())])


def digest(content: object) -> str:
    """A short hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:10]


def _describe(counts: Counts, typed: bool) -> dict[str, object]:
    fields = {**counts._asdict(), "precision": counts.precision, "recall": counts.recall, "f05": counts.f05}
    return {**fields, "overcorrections": counts.fp, "undercorrections": counts.fn} if typed else fields
