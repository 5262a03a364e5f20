"""A quick score that needs no parser: both hypothesis and reference are turned into tags and compared.

It ranks models much as ERRANT does, and serves to choose checkpoints. Its figures are not ERRANT's.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from gector_d.corpora.characters import are_chinese, characters, in_characters
from gector_d.corpora.m2 import M2Sentence
from gector_d.edits.apply import apply_tags
from gector_d.edits.extract import extract_tags
from gector_d.edits.tags import UNCHANGED, Chain, Op, Tag, Tokens
from gector_d.scoring.counts import Counts
from gector_d.scoring.edit_scorer import EditScorer, Judged, Matches, Outcome, operation
from gector_d.scoring.hypotheses import Sentence


class TagScorer(EditScorer):
    metric = "tags"

    def __init__(self, references: Iterable[M2Sentence]) -> None:
        sentences = list(references)
        self._chinese = are_chinese([sentence.source for sentence in sentences])
        if self._chinese:
            sentences = list(map(in_characters, sentences))
        super().__init__(sentences)
        self._wanted = [
            [_edits(sentence.source, sentence.target(annotator)) for annotator in sentence.edits or [0]]
            for sentence in sentences
        ]

    def _settings(self) -> Mapping[str, object]:
        return {}

    def _retokenise(self, sentences: list[Sentence]) -> list[Sentence]:
        return [tuple(characters(each)) for each in sentences] if self._chinese else sentences

    def _measure(self, hypotheses: Sequence[tuple[int, Sentence]]) -> Iterator[list[Matches]]:
        for index, hypothesis in hypotheses:
            made = _edits(self.sources[index], hypothesis)
            yield [
                Matches.of(
                    Judged(*span, operation(*span), Outcome.of(made=edit in made, wanted=edit in wanted))
                    for edit, span in (made | wanted).items()
                )
                for wanted in self._wanted[index]
            ]

    def _rank(self, total: Counts) -> tuple[float, ...]:
        return total.f05, total.tp, -total.fp, -total.fn


def _edits(source: Tokens, target: Tokens) -> dict[tuple[int, Chain], tuple[int, int, str]]:
    """What happens to a token is one edit, and the words appended to it are another."""
    chains = extract_tags(source, target, lambda token, word, previous: Tag(Op.REPLACE, word))
    return {
        (position, edit): _span(source, position, edit)
        for position, chain in enumerate(chains)
        if chain != UNCHANGED
        for appended in (False, True)
        if (edit := tuple(tag for tag in chain if (tag.op is Op.APPEND) == appended))
    }


def _span(source: Tokens, position: int, chain: Chain) -> tuple[int, int, str]:
    """The tokens that an edit changes, and their new text."""
    if chain[0].op is Op.APPEND:
        return position, position, " ".join(tag.arg for tag in chain)
    old = source[position - 1 : position + (chain[0].op is Op.MERGE)]
    new = apply_tags(old, [UNCHANGED, chain, UNCHANGED][: len(old) + 1])
    return position - 1, position - 1 + len(old), " ".join(new)
