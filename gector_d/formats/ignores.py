"""The comments that switch correction off and on in a document."""

from collections.abc import Mapping

from gector_d.errors import InputError

_DEFAULTS = {"off": "gector-d: off", "on": "gector-d: on", "next": "gector-d: ignore-next"}


class IgnoreComments:
    """`wordings` gives other text for the comments `off`, `on` and `next`. An empty one is never obeyed."""

    def __init__(self, wordings: Mapping[str, str]) -> None:
        for order, wording in wordings.items():
            if order not in _DEFAULTS:
                raise InputError(f"ignore_comments: {order}: unknown key; use {', '.join(_DEFAULTS)}")
            if not isinstance(wording, str) or "<" in wording or ">" in wording:
                raise InputError(f"ignore_comments: {order}: expected the text between <!-- and -->")
        chosen = {order: _key(wording) for order, wording in {**_DEFAULTS, **wordings}.items()}
        self.next = wordings.get("next", _DEFAULTS["next"])
        """The text of the comment that spares the next block."""
        self._orders = {key: order for order, key in chosen.items() if key}
        if len(self._orders) < sum(map(bool, chosen.values())):
            raise InputError("ignore_comments: two comments have the same text")

    def order(self, comment: str) -> str | None:
        """Which of the three has the text `comment`, whatever its case and spacing."""
        return self._orders.get(_key(comment))


def _key(wording: str) -> str:
    return "".join(wording.split()).casefold()
