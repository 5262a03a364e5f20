"""Everything that differs between the languages that a model can have."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from gector_d.edits.changes import Change
from gector_d.edits.edit import Edit, Reason
from gector_d.edits.kinds import Kind, Relate, kind_of
from gector_d.edits.tags import Tokens
from gector_d.lang.attempt import Attempt
from gector_d.lang.fix import Filter
from gector_d.lang.generic.typography import Typography
from gector_d.lang.sentence import Sentence


class Splice(Protocol):
    def __call__(
        self, sentence: Sentence, changes: Sequence[Change], style: Typography, *, tokenized: bool = False
    ) -> list[Edit]: ...


class Context(NamedTuple):
    """The tokens on each side of an edit, as far as they are known."""

    before: Tokens = ()
    after: Tokens = ()


@dataclass(frozen=True)
class Language:
    """A new language starts as `replace(GENERIC, code=...)`, and takes a row of `LANGUAGES`."""

    code: str
    space: str
    """What stands between two words."""
    tokenize: Callable[[str], list[str]]
    join: Callable[[Iterable[str]], str]
    """Makes a line of tokens that `tokenize` would give back."""
    sentences: Callable[[str], Iterator[Sentence]]
    """Finds the sentences of raw text."""
    tokenised_sentences: Callable[[str], Iterator[Sentence]]
    """Reads text that has a tokenised sentence on each line."""
    splice: Splice
    """Turns changes of tokens into edits of the text as it was typed."""
    relate: Relate
    are_tied: Callable[[Attempt, Attempt], bool]
    """Tells whether two changes of words, which lie near each other, mend one phrase."""
    guards: Mapping[str, Filter]
    """The fixes that are refused whatever the model predicts, in the order that they are asked."""
    is_style: Filter
    """Tells whether a fix is one that a careful writer may well decline, such as most commas."""
    explain: Callable[[Edit, Kind, Context], str]
    shows_past: Callable[[Tokens], bool]
    """Tells whether a sentence is about the past."""

    def kind(self, attempt: Attempt) -> Kind:
        return kind_of(self.space.join(attempt.old), self.space.join(attempt.new), self.relate)

    def reason(self, edit: Edit, context: Context | None = None) -> Reason:
        kind = kind_of(edit.original, edit.replacement, self.relate)
        return Reason(kind, self.explain(edit, kind, context or Context()))
