"""ChERRANT's character-level score for Chinese (Zhang et al. 2022)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.metadata import version
from unicodedata import normalize

from gector_d.corpora.m2 import M2Edit, M2Sentence
from gector_d.corpora.tables import NO_ERROR
from gector_d.errors import needs_extra
from gector_d.scoring.cherrant.costs import Costs
from gector_d.scoring.cherrant.edits import extract_edits
from gector_d.scoring.edit_scorer import Matches
from gector_d.scoring.hypotheses import Sentence
from gector_d.scoring.spans import SpanScorer, compare_spans

_TYPES = frozenset("MRSW")
_PLACEHOLDER = "[缺失成分]"  # stands in MuCGEC's references for unknown words, and counts as one character


class Cherrant(SpanScorer):
    """References that ChERRANT made keep their edits. Those of any others are worked out from the targets."""

    metric = "cherrant"

    def __init__(self, references: Iterable[M2Sentence], costs: Costs | None = None) -> None:
        with needs_extra("eval"):
            from opencc import OpenCC
        self._costs, self._simplify = costs or Costs(), OpenCC("t2s").convert
        sentences = list(references)
        super().__init__(map(_pooled if all(map(_is_cherrants, sentences)) else self._annotated, sentences))

    @staticmethod
    def _is_same_source(found: Sentence, expected: Sentence) -> bool:
        """As in ChERRANT, its marks may be of the other width."""
        return [normalize("NFKC", each) for each in found] == [normalize("NFKC", each) for each in expected]

    def _settings(self) -> Mapping[str, object]:
        return {**self._costs.settings(), "opencc": version("opencc")}

    def _retokenise(self, sentences: list[Sentence]) -> list[Sentence]:
        texts = map("".join, sentences)
        return [
            own if text == NO_ERROR else tuple(text) for text, own in zip(texts, self.sources, strict=True)
        ]

    def _measure(self, hypotheses: Sequence[tuple[int, Sentence]]) -> Iterator[list[Matches]]:
        for index, hypothesis in hypotheses:
            edits = self._edits(self.sources[index], hypothesis)
            yield [compare_spans(edits, gold) for gold in self.annotations[index]]

    def _annotated(self, sentence: M2Sentence) -> M2Sentence:
        edits = {number: self._edits(sentence.source, each) for number, each in enumerate(sentence.targets())}
        return sentence._replace(source=list("".join(sentence.source)), edits=edits)

    def _edits(self, source: Sequence[str], target: Sequence[str]) -> list[M2Edit]:
        return extract_edits("".join(source), _compact(self._simplify("".join(target))), self._costs)


def _is_cherrants(sentence: M2Sentence) -> bool:
    kinds = {edit.type for edits in sentence.edits.values() for edit in edits}
    return kinds <= _TYPES and all(len(token) == 1 for token in sentence.source)


def _pooled(sentence: M2Sentence) -> M2Sentence:
    edits = {
        annotator: [
            edit._replace(correction=_compact(edit.alternatives[0]))
            for edit in (*first, *sentence.realigned.get(annotator, ()))
        ]
        for annotator, first in sentence.edits.items()
    }
    return sentence._replace(edits=edits)


def _compact(text: str) -> str:
    return text.replace(" ", "").replace(_PLACEHOLDER, "\ufffc")
