"""ERRANT's span-based correction score (Bryant, Felice and Briscoe 2017), as `errant_compare` gives it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from gector_d.corpora.characters import are_chinese
from gector_d.corpora.m2 import M2Edit, M2Sentence
from gector_d.errors import InputError
from gector_d.scoring.edit_scorer import Matches
from gector_d.scoring.errant import extraction
from gector_d.scoring.hypotheses import Sentence
from gector_d.scoring.references import with_edits
from gector_d.scoring.spans import SpanScorer, compare_spans


class Errant(SpanScorer):
    metric = "errant"

    def __init__(self, references: Iterable[M2Sentence]) -> None:
        sentences = list(references)
        if are_chinese([sentence.source for sentence in sentences]):
            raise InputError(
                "errant is for English, but the references are Chinese; give --metric cherrant or m2"
            )
        super().__init__(with_edits(sentences, extraction.extract_edits))

    @classmethod
    def _limit(cls, shorter: int) -> int:
        return 500  # its aligner takes cubic time

    def _settings(self) -> Mapping[str, object]:
        return extraction.versions()

    def _measure(self, hypotheses: Sequence[tuple[int, Sentence]]) -> Iterator[list[Matches]]:
        known = [self._without_parsing(index, tokens) for index, tokens in hypotheses]
        pairs = [(self.sources[index], tokens) for index, tokens in hypotheses]
        parsed = extraction.extract_edits(
            p for p, by_annotator in zip(pairs, known, strict=True) if not by_annotator
        )
        for (index, tokens), by_annotator in zip(hypotheses, known, strict=True):
            yield by_annotator or self._by_annotator(index, parsed[self.sources[index], tokens])

    def _without_parsing(self, index: int, hypothesis: Sentence) -> list[Matches] | None:
        """Only a false positive needs a type of its own; other edits are counted under the annotator's."""
        edits = extraction.obvious_edits(self.sources[index], hypothesis)
        if edits is None:
            return None
        by_annotator = self._by_annotator(index, edits)
        return None if any(matches.counts.fp for matches in by_annotator) else by_annotator

    def _by_annotator(self, index: int, edits: Sequence[M2Edit]) -> list[Matches]:
        return [compare_spans(edits, gold) for gold in self.annotations[index]]
