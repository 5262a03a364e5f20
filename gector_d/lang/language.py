"""Everything that differs between the languages that a model can have."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, Protocol

from gector_d.edits.changes import Change
from gector_d.edits.edit import Edit, Reason
from gector_d.edits.kinds import Kind, Relate, kind_of
from gector_d.edits.tags import Tokens
from gector_d.lang.attempt import Attempt
from gector_d.lang.fix import Filter, Fix
from gector_d.lang.generic.explain import explain
from gector_d.lang.generic.typography import Typography
from gector_d.lang.sentence import Sentence

_MOST_PARTS, _MOST_RULES = 6, 2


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
    """A new language starts as `replace(GENERIC, code=...)`, and is listed in `languages.py`."""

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
    are_rivals: Callable[[Attempt, Attempt], bool]
    """Tells whether two changes that touch each mend the same error, so that together they make another."""
    is_inert: Callable[[Attempt], bool]
    """Tells whether a change leaves the grammar as it was, so that no other change can hang on it."""
    guards: Mapping[str, Filter]
    """The fixes that are refused whatever the model predicts, in the order that they are asked."""
    is_style: Filter
    """Tells whether a fix is one that a careful writer may well decline, such as most commas."""
    rule: Callable[[Edit, Kind, Context], str | None]
    """Teaches the rule behind an edit in a line, if the sentence shows which it is."""
    shows_past: Callable[[Tokens], bool]
    """Tells whether a sentence is about the past."""

    def allowing(self, rules: Iterable[tuple[str, str]]) -> Language:
        """This language, where no guard refuses a fix that follows one of `rules`, and it is not style."""
        if not (allowed := frozenset(rules)):
            return self

        def lenient(refuses: Filter) -> Filter:
            def judge(fix: Fix) -> bool:
                return allowed.isdisjoint(part.rule for part in fix.parts) and refuses(fix)

            return judge

        guards = {name: lenient(each) for name, each in self.guards.items()}
        return replace(self, guards=guards, is_style=lenient(self.is_style))

    def kind(self, attempt: Attempt) -> Kind:
        return kind_of(self.space.join(attempt.old), self.space.join(attempt.new), self.relate)

    def reason(self, edit: Edit, context: Context | None = None, parts: Sequence[Attempt] = ()) -> Reason:
        """The rule of a whole edit, or those of its first `parts` that have one, or else what it does."""
        context = context or Context()
        kind = kind_of(edit.original, edit.replacement, self.relate)
        rule = self.rule(edit, kind, context)
        if not rule and len(parts) > 1:
            rule = ". ".join(islice(dict.fromkeys(filter(None, self._rules(parts, context))), _MOST_RULES))
        return Reason(kind, rule or explain(edit, kind))

    def _rules(self, parts: Sequence[Attempt], context: Context) -> Iterator[str | None]:
        """Each part is read among the tokens of the corrected sentence."""
        made, starts = list(context.before), []
        for part, following in zip(parts, [*parts[1:], None], strict=True):
            starts.append(len(made))
            made += [*part.new, *(part.tokens[part.end : following.start] if following else context.after)]
        for part, start in islice(zip(parts, starts, strict=True), _MOST_PARTS):
            edit = Edit(0, 0, self.space.join(part.old), self.space.join(part.new), str(part.tag), 1.0)
            rule = self.rule(edit, part.kind, Context(made[:start], made[start + len(part.new) :]))
            is_misspelt = part.kind is Kind.SPELLING and len(part.new) == 1 and part.new[0].isalpha()
            yield rule or (explain(edit, part.kind) if is_misspelt else None)
