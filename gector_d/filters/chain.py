"""The one ordered list of filters. Nothing else refuses a fix, and nothing alters one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gector_d.edits.changes import apply_changes
from gector_d.edits.kinds import kinds_named
from gector_d.edits.tags import Tokens
from gector_d.filters import context
from gector_d.filters.word_list import WordList
from gector_d.lang.fix import Filter, Fix, any_part
from gector_d.lang.language import Language


class Verdict(NamedTuple):
    fix: Fix
    refusal: str | None
    """The name of the first filter that refuses the fix, if any does."""


class Filters:
    """The arguments are those of `Corrector`."""

    def __init__(
        self,
        language: Language,
        *,
        words: Iterable[str] = (),
        guards: bool = True,
        disable: Iterable[str] = (),
        min_confidence: float = 0.0,
    ) -> None:
        disabled = kinds_named(disable)
        self._filters: dict[str, Filter] = {
            "unread": context.is_blind,
            "word-list": any_part(WordList(words, language.tokenize).objects),
            "inline-code": context.touches_code,
            **(language.guards if guards else {}),
            "cells": context.joins_cells,
            "quotation": context.alters_quotation,
            "markup": context.breaks_markup,
            "disable": lambda fix: fix.edit.kind in disabled,
            "min-confidence": lambda fix: fix.edit.confidence < min_confidence,
        }

    def judge(self, fixes: Iterable[Fix]) -> list[Verdict]:
        return [
            Verdict(fix, next((name for name, refuses in self._filters.items() if refuses(fix)), None))
            for fix in fixes
        ]


def corrected(tokens: Tokens, verdicts: Iterable[Verdict]) -> Tokens:
    """A sentence with the fixes that no filter refused."""
    return apply_changes(tokens, (each for fix, refusal in verdicts if not refusal for each in fix.changes))


def describe(tokens: Tokens, verdicts: Sequence[Verdict]) -> Iterator[str]:
    """The lines that end a sentence's trace: each refusal, and the result."""
    for fix, refusal in verdicts:
        if refusal:
            yield f'refused: "{" ".join(fix.whole.old)}" -> "{" ".join(fix.whole.new)}" ({refusal})'
    yield f"result:  {' '.join(corrected(tokens, verdicts))}"
