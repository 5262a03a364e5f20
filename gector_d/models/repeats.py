"""Answering a sentence that was decoded not long ago without the model."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence

from gector_d.edits.tags import Tokens
from gector_d.models.loading import Decoded

# The sentences that are kept have this many tokens at most, where each counts for a few more than it has.
_ROOM = 100_000
_OVERHEAD = 10


class Repeats:
    """Wraps `decode`, and forgets first the sentence that has gone unseen for longest."""

    def __init__(self, decode: Callable[[Iterable[Tokens]], Sequence[Decoded]]) -> None:
        self._decode = decode
        self._recent: OrderedDict[tuple[str, ...], Decoded] = OrderedDict()
        self._size = 0

    def decode(self, sentences: Iterable[Tokens]) -> Sequence[Decoded]:
        sources = [tuple(tokens) for tokens in sentences]
        known = {tokens: found for tokens in sources if (found := self._recent.get(tokens)) is not None}
        if new := [tokens for tokens in dict.fromkeys(sources) if tokens not in known]:
            known.update(zip(new, self._decode(new), strict=True))
        for tokens, decoded in known.items():
            if self._recent.pop(tokens, None) is None:
                self._size += len(tokens) + _OVERHEAD
            self._recent[tokens] = decoded
        while self._size > _ROOM:
            self._size -= len(self._recent.popitem(last=False)[0]) + _OVERHEAD
        return [known[tokens] for tokens in sources]
