"""Drawing mistakes from a profile and making them in correct sentences."""

from collections.abc import Iterable, Iterator
from random import Random

from gector_d.edits.tags import Tokens
from gector_d.lang.en.synthetic.contexts import (
    Context,
    Window,
    boundary_context,
    gap_contexts,
    token_contexts,
    windows,
)
from gector_d.lang.en.synthetic.guards import is_error, outline
from gector_d.lang.en.synthetic.mistakes import DOUBTFUL, Kind, Mistake, Phrase, make
from gector_d.lang.en.synthetic.profile import Profile
from gector_d.lang.en.synthetic.spelling import Misspeller, Misspelling

_LONGEST_RUN_ON = 60


class Corrupter:
    """Writes sentences as a profile's writers would, with `rate` times as many errors."""

    def __init__(self, profile: Profile, rate: float = 1.0, misspellings: Iterable[Misspelling] = ()) -> None:
        self._profile = profile
        self._rate = rate
        self._speller = Misspeller([*profile.misspellings, *misspellings])

    def corrupt_all(self, sentences: Iterable[Tokens], rng: Random) -> Iterator[tuple[list[str], list[str]]]:
        """Yield a source and a target for each sentence, or for neighbours that are run together."""
        source: list[str] = []
        target: list[str] = []
        for sentence in filter(None, sentences):
            written = self.corrupt(sentence, rng)
            joinable = source[-1:] == target[-1:] == ["."] and len(target) + len(sentence) <= _LONGEST_RUN_ON
            if joinable and written[0] == sentence[0] and (opening := self._run_on(sentence[0], rng)):
                source[-1:] = [*opening, *written[1:]]
                target += sentence
                continue
            if target:
                yield source, target
            source, target = written, list(sentence)
        if target:
            yield source, target

    def corrupt(self, tokens: Tokens, rng: Random) -> list[str]:
        """One sentence, with no mistakes or several."""
        written: list[str] = []
        done = 0
        for _, start, end, wrong in self.mistakes(tokens, rng):
            written += [*tokens[done:start], *wrong]
            done = end
        written += tokens[done:]
        return written

    def mistakes(self, tokens: Tokens, rng: Random) -> Iterator[tuple[Mistake, int, int, Phrase]]:
        """Yield each mistake, the span that it spoils and what it leaves. No two touch, lest they cancel."""
        evenness = self._profile.evenness
        boost = self._rate * rng.gammavariate(evenness, 1 / evenness)
        around = windows(tokens)
        free = 0
        for start, window in enumerate(around):
            if start < free:
                continue
            leftward = rng.random() < 0.5
            mistake = self._draw(token_contexts(window, leftward), boost, rng) or self._draw(
                gap_contexts(window, leftward), boost, rng
            )
            if mistake and (made := self._attempt(mistake, tokens, around, start, rng)):
                end, wrong = made
                if not (start or wrong) and tokens[0].istitle() and tokens[end].islower():
                    end, wrong = end + 1, (tokens[end].capitalize(),)  # it now opens the sentence
                yield mistake, start, end, wrong
                free = end + 1

    def _draw(self, contexts: Iterable[Context], boost: float, rng: Random) -> Mistake | None:
        """Ask each context in turn until one decides."""
        for odds in filter(None, map(self._profile.odds.get, contexts)):
            chance = rng.random()
            if chance < odds.rate * boost:
                return rng.choices(odds.mistakes, cum_weights=odds.weights)[0]
            if chance < odds.trust:
                break
        return None

    def _attempt(
        self, mistake: Mistake, tokens: Tokens, around: list[Window], start: int, rng: Random
    ) -> tuple[int, Phrase] | None:
        """Make `mistake` if it fits and the result is really wrong."""
        made = make(mistake, tokens, start, self._speller, rng)
        if made is None:
            return None
        end, wrong = made
        shape = outline(around, start, end, wrong)
        if mistake.kind in DOUBTFUL and rng.random() < self._profile.doubts.get(shape, 0):
            return None
        return made if is_error(tokens, start, end, wrong) else None

    def _run_on(self, first: str, rng: Random) -> list[str] | None:
        """What to write for a full stop and the word `first` after it, if the sentences are run together."""
        mistake = self._draw([boundary_context(first)], self._rate, rng)
        return mistake and [*mistake.wrong, first.lower() if mistake.kind is Kind.LOWER else first]
