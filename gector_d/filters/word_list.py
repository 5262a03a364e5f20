"""The user's own words and phrases."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from gector_d.lang.attempt import Attempt


class WordList:
    """Objects to any edit of a listed word, or inside a listed phrase, in any case."""

    def __init__(self, entries: Iterable[str], tokenize: Callable[[str], list[str]]) -> None:
        self._phrases: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        for entry in entries:
            for tokens in (tokenize(entry), entry.split()):  # tokenised text may have it either way
                if phrase := tuple(token.casefold() for token in tokens):
                    self._phrases[phrase[0]].add(phrase)
        self._longest = max((len(each) for phrases in self._phrases.values() for each in phrases), default=0)

    def objects(self, attempt: Attempt) -> bool:
        for start in range(max(attempt.start - self._longest + 1, 0), attempt.end):
            for phrase in self._phrases.get(attempt.tokens[start].casefold(), ()):
                end = start + len(phrase)
                if end > attempt.start and tuple(map(str.casefold, attempt.tokens[start:end])) == phrase:
                    return True
        return False
