"""A quick score that needs no parser: both correction and reference are turned into tags and compared.

It ranks models much as ERRANT does, and serves to choose checkpoints. Its figures are not ERRANT's.
"""

from collections.abc import Iterable, Sequence

from gector_d.corpora.pairs import Pair
from gector_d.edits.extract import extract_tags
from gector_d.edits.tags import UNCHANGED, Chain, Op, Tag, Tokens
from gector_d.scoring.counts import Counts


class TagScorer:
    def __init__(self, pairs: Iterable[Pair]) -> None:
        pairs = list(pairs)
        self.sources = [pair.source for pair in pairs]
        self._references = [_edits(pair.source, pair.target) for pair in pairs]
        self._known: dict[tuple[int, tuple[str, ...]], Counts] = {}

    def counts(self, corrections: Sequence[Tokens]) -> Counts:
        """Score one correction of each source."""
        return Counts.total(self._count(number, tuple(tokens)) for number, tokens in enumerate(corrections))

    def _count(self, number: int, tokens: tuple[str, ...]) -> Counts:
        if (number, tokens) not in self._known:
            made, wanted = _edits(self.sources[number], tokens), self._references[number]
            self._known[number, tokens] = Counts(len(made & wanted), len(made - wanted), len(wanted - made))
        return self._known[number, tokens]


def _edits(source: Tokens, target: Tokens) -> set[tuple[int, Chain]]:
    """What happens to a token is one edit, and the words appended to it are another."""
    chains = extract_tags(source, target, lambda token, word, previous: Tag(Op.REPLACE, word))
    return {
        (position, edit)
        for position, chain in enumerate(chains)
        if chain != UNCHANGED
        for appended in (False, True)
        if (edit := tuple(tag for tag in chain if (tag.op is Op.APPEND) == appended))
    }
