"""The user's own words and phrases, which are never changed, and are offered for their misspellings."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gector_d.edits.changes import Change
from gector_d.edits.kinds import Kind
from gector_d.edits.tags import SPELL, Tokens
from gector_d.lang.attempt import Attempt
from gector_d.lang.language import Language

_SHORTEST = 5  # letters; most shorter terms are one slip from another
_SHORTEST_FOR_TWO_SLIPS = 10
_CONFIDENCE = 0.9
_ENDING = re.compile("(?:e|ed|ers?|ing)$")


class WordList:
    def __init__(self, entries: Iterable[str], language: Language) -> None:
        self._relate = language.relate
        self._phrases: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        self._spellings: defaultdict[str, dict[str, str]] = defaultdict(dict)  # by their first letters
        for entry in entries:
            for tokens in (language.tokenize(entry), entry.split()):  # tokenised text may have it either way
                if phrase := tuple(token.casefold() for token in tokens):
                    self._phrases[phrase[0]].add(phrase)
                for token in filter(str.isalpha, tokens):
                    self._spellings[token.lower()[0]].setdefault(token.lower(), token)
        self._longest = max((len(each) for phrases in self._phrases.values() for each in phrases), default=0)
        self._meant = lru_cache(maxsize=1 << 14)(self._nearest)

    def objects(self, attempt: Attempt) -> bool:
        """Whether a change is to a listed word, or inside a listed phrase, in any case."""
        for start in range(max(attempt.start - self._longest + 1, 0), attempt.end):
            for phrase in self._phrases.get(attempt.tokens[start].casefold(), ()):
                end = start + len(phrase)
                if end > attempt.start and tuple(map(str.casefold, attempt.tokens[start:end])) == phrase:
                    return True
        return False

    def with_spellings(self, tokens: Tokens, changes: Sequence[Change]) -> Sequence[Change]:
        """A model's `changes`, and one for each listed word that is misspelt.

        The model does not know such a word, so its own guess at it gives way, with all that followed from it.
        """
        own = {
            index: Change(index, index + 1, (word,), (SPELL,), _CONFIDENCE, listed=True)
            for index, token in enumerate(tokens if self._spellings else ())
            if (word := self._meant(token))
        }
        if not own:
            return changes
        lost = {n for n, each in enumerate(changes) if not own.keys().isdisjoint(range(each.start, each.end))}
        kept = [(n, each) for n, each in enumerate(changes) if lost.isdisjoint((n, *each.causes))]
        merged = sorted([*kept, *((-1, each) for each in own.values())], key=lambda pair: pair[1][:2])
        numbers = {old: new for new, (old, _) in enumerate(merged)}
        return [
            each._replace(causes=tuple(numbers[cause] for cause in each.causes if cause in numbers))
            for _, each in merged
        ]

    def _nearest(self, token: str) -> str | None:
        """The one listed word that `token` is a slip for. Neither may be the other with an ending."""
        written = token.lower()
        spellings = self._spellings.get(written[0], {})
        if len(written) < _SHORTEST or not written.isalpha() or written in spellings:
            return None
        reach = 1 + (len(written) >= _SHORTEST_FOR_TWO_SLIPS)
        near = process.extract(written, spellings.keys(), scorer=OSA.distance, score_cutoff=reach, limit=2)
        if not near or (len(near) > 1 and near[0][1] == near[1][1]):
            return None
        word = near[0][0]
        if (
            len(word) < _SHORTEST
            or _share_stem(written, word)
            or self._relate(written, word) != Kind.SPELLING
        ):
            return None
        if token.isupper():
            return word.upper()
        return word.capitalize() if token.istitle() and spellings[word] == word else spellings[word]


def _share_stem(written: str, word: str) -> bool:
    """Whether two words differ as "linter" and "linters" or "linted" do, so that both may be meant."""
    is_plural = written == word + ("es" if word.endswith(("s", "x", "h")) else "s") or word == written + "s"
    return is_plural or _ENDING.sub("", written) == _ENDING.sub("", word)
