"""What one change would do, in the terms that the guards ask about."""

from typing import NamedTuple

from gector_d.edits.apply import apply_tags
from gector_d.edits.kinds import Kind
from gector_d.edits.tags import SWAP, UNCHANGED, Op, Tag, Tokens


class Attempt(NamedTuple):
    """`old`, which starts at `tokens[start]`, would become `new`. `tag` is the first that is behind this."""

    tokens: Tokens
    tag: Tag
    start: int
    old: tuple[str, ...]
    new: tuple[str, ...]
    kind: Kind = Kind.WRONG_WORD

    @classmethod
    def of(cls, tokens: Tokens, position: int, tag: Tag) -> Attempt:
        if tag.op is Op.APPEND:
            return cls(tokens, tag, position, (), (tag.arg,) if tag.arg else ())
        start = max(position - 1, 0)
        old = tuple(tokens[start : position + (tag.op is Op.MERGE)] if position else ())
        chains = [UNCHANGED, (tag,), UNCHANGED][: len(old) + 1]
        return cls(tokens, tag, start, old, tuple(apply_tags(old, chains)))

    @property
    def end(self) -> int:
        return self.start + len(self.old)

    @property
    def before(self) -> str:
        return self.at(self.start - 1)

    @property
    def after(self) -> str:
        return self.at(self.end)

    @property
    def rule(self) -> tuple[str, str]:
        """The first old token and the first new one, in lower case, as a house rule would name them."""
        return "".join(self.old[:1]).lower(), "".join(self.new[:1]).lower()

    @property
    def keeps_letters(self) -> bool:
        """Whether only case, order, spaces or hyphens change."""
        old, new = ("".join(side).lower().replace("-", "") for side in (self.old, self.new))
        return old == new or (self.tag == SWAP and sorted(old) == sorted(new))

    @property
    def drops_double(self) -> bool:
        """Whether it deletes a word that is written twice in a row."""
        word = "".join(self.old).lower()
        return not self.new and word.isalpha() and word in (self.before.lower(), self.after.lower())

    def at(self, index: int) -> str:
        """A token, or nothing beyond the sentence's ends."""
        return self.tokens[index] if 0 <= index < len(self.tokens) else ""
