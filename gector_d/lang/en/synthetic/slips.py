"""The slips of fluent writers, who know the grammar but type fast and rewrite half a sentence."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from gector_d.edits.tags import Tokens
from gector_d.lang.en import lexicon, spelling
from gector_d.lang.en.sentences import tokenize
from gector_d.lang.en.synthetic import typos
from gector_d.lang.en.synthetic.guards import is_error
from gector_d.lang.en.synthetic.spelling import Misspelling
from gector_d.lang.en.synthetic.words import forms
from gector_d.lang.en.words import ARTICLES, FUNCTION_WORDS, is_known

_CLITICS = frozenset("n't 's 're 've 'll 'm 'd".split())
# How readily each is left out. Without "the", a sentence is often as good.
_DROPPED = dict.fromkeys("a an of is are been have has in on for with it as at by we you than".split(), 1.0)
_DROPPED |= {"to": 2.0, "be": 3.0, "the": 0.3, "and": 0.2}
_DOUBLED_RIGHTLY = frozenset("had that very really so many much far long no ha".split())
_BEFORE_PARTICIPLES = frozenset("is are was were be been being has have had 've".split())
_AGREEMENT = {
    "is": "are",
    "are": "is",
    "was": "were",
    "were": "was",
    "has": "have",
    "have": "has",
    "does": "do",
    "do": "does",
}
_ATTEMPTS = 5


class Slip(NamedTuple):
    """`wrong` is written for the tokens from `start` to `end`."""

    start: int
    end: int
    wrong: Tokens


class Slips:
    """Makes `rate` slips in a sentence on average. No two touch, so that each can still be told."""

    def __init__(self, rate: float, misspellings: Iterable[Misspelling] = ()) -> None:
        self._rate = rate
        self._typist = typos.Typist(misspellings)
        self._kinds: dict[Callable[[Tokens, Random], Slip | None], float] = {
            self._misspelt: 29,
            _confused: 19,
            _another_word: 6,
            _ending: 14,
            _dropped: 10,
            _doubled: 6,
            _apostrophe: 6,
            _article: 3,
            _joined: 3,
            _parted: 1.5,
            _regularised: 1.5,
            _swapped: 1,
        }

    def corrupt(self, tokens: Tokens, rng: Random) -> list[str]:
        wanted = sum(rng.random() < self._rate / 4 for _ in range(4)) if self._rate < 4 else round(self._rate)
        slips: list[Slip] = []
        for kind in rng.choices(list(self._kinds), list(self._kinds.values()), k=_ATTEMPTS * wanted):
            slip = kind(tokens, rng) if len(slips) < wanted and len(tokens) > 2 else None
            # Misspellings do come side by side, and can be told even so.
            room = kind != self._misspelt
            if slip and all(slip.end + room <= each.start or each.end + room <= slip.start for each in slips):
                slips.append(slip)
        written = list(tokens)
        for start, end, wrong in sorted(slips, reverse=True):
            written[start:end] = wrong
        return written

    def _misspelt(self, tokens: Tokens, rng: Random) -> Slip | None:
        def chance(token: str) -> float:
            word = token.lower()
            plain = _is_plain(word) and len(word) > 2 and token[1:] == word[1:]
            ordinary = (
                token == word or word in FUNCTION_WORDS or lexicon.paradigms(word) or word.endswith("ly")
            )
            return (
                min(len(word), 10) ** 1.5 * (1 if token == word else 0.5)
                if plain and ordinary and is_known(word)
                else 0
            )

        at = _pick(map(chance, tokens), rng)
        written = at is not None and self._typist.misspell(tokens[at].lower(), rng)
        return _written(tokens, at, 1, tokenize(written)) if at is not None and written else None


def _confused(tokens: Tokens, rng: Random) -> Slip | None:
    """The rarer a word, the more often it is chosen, or "the" and "of" would take every turn."""
    words, table = [token.lower() for token in tokens], typos.confusions()
    found = [
        (at, phrase)
        for at in range(len(words))
        for phrase in dict.fromkeys([tuple(words[at : at + 1]), tuple(words[at : at + 2])])
        if phrase in table and (tokens[at].islower() or not at)
    ]
    counts = lexicon.frequencies()
    weights = [8 if len(each) > 1 else min((1e9 / counts.get(each[0], 1)) ** 0.75, 12) for _, each in found]
    if not found or rng.random() > sum(weights) / 4:
        return None
    [(at, phrase)] = rng.choices(found, weights)
    return _written(tokens, at, len(phrase), rng.choice(table[phrase]))


def _another_word(tokens: Tokens, rng: Random) -> Slip | None:
    at = _pick((_is_plain(token) and len(token) > 3 and is_known(token) for token in tokens), rng)
    written = at is not None and typos.another_word(tokens[at], rng)
    return _if_error(tokens, at, [written]) if at is not None and written else None


def _ending(tokens: Tokens, rng: Random) -> Slip | None:
    """An ending too many or too few, where the words before show which is right."""
    options = [_other_endings(tokens, at) for at in range(len(tokens))]
    at = _pick(map(bool, options), rng)
    return None if at is None else _if_error(tokens, at, [rng.choice(options[at])])


def _other_endings(tokens: Tokens, at: int) -> list[str]:
    word, before = tokens[at], {token.lower() for token in tokens[max(at - 2, 0) : at]}
    if word in _AGREEMENT:
        return [_AGREEMENT[word]]
    if word in FUNCTION_WORDS or not _is_plain(word):
        return []
    own, wanted = forms(word), []
    if "VBN" in own and before & _BEFORE_PARTICIPLES:
        wanted += ["VB", "VB", "VBZ", "VBD"]
    if "VBZ" in own or ("VBG" in own and before & FUNCTION_WORDS - ARTICLES):
        wanted += ["VB"]
    if "VB" in own and not before & ARTICLES:
        wanted += ["VBZ", "VBZ", "VBG", "VBN"] if before & {"to", "can", "will", "should"} else ["VBZ"]
    earlier = {token.lower() for token in tokens[max(at - 3, 0) : at]}
    if "NNS" in own and (
        earlier & {"these", "those", "many", "several", "two", "all", "few", "multiple", "both"}
        or tokens[at + 1 : at + 2] == ["are"]
    ):
        wanted += ["NN"] * 3
    if "NN" in own and (
        earlier & {"a", "an", "this", "each", "every", "one"} or tokens[at + 1 : at + 2] == ["is"]
    ):
        wanted += ["NNS"]
    return [each for form in wanted if (each := lexicon.inflect(word, form))]


def _regularised(tokens: Tokens, rng: Random) -> Slip | None:
    options = [
        typos.regularised(token) if _is_plain(token) and token not in FUNCTION_WORDS else []
        for token in tokens
    ]
    at = _pick(map(bool, options), rng)
    return None if at is None else Slip(at, at + 1, [rng.choice(options[at])])


def _dropped(tokens: Tokens, rng: Random) -> Slip | None:
    at = _pick((_DROPPED.get(token, 0) for token in tokens), rng)
    before_code = at and tokens[at] in ARTICLES and "".join(tokens[at + 1 : at + 2]).startswith("`")
    return Slip(at, at + 1, []) if at and not before_code else None


def _doubled(tokens: Tokens, rng: Random) -> Slip | None:
    """A word typed twice, or a word that is left over from another wording."""
    words = [token.lower() for token in tokens]
    at = _pick(
        (
            (6 if word in FUNCTION_WORDS else 1)
            * (word.isalpha() and word not in _DOUBLED_RIGHTLY and (token == word or not n))
            for n, (token, word) in enumerate(zip(tokens, words, strict=True))
        ),
        rng,
    )
    if at is None:
        return None
    word, following, chance = words[at], words[at + 1 : at + 2], rng.random()
    if chance < 0.2 and word in FUNCTION_WORDS and _is_plain("".join(tokens[at + 1 : at + 2])):
        return Slip(at, at + 2, [tokens[at], *following, word, *following * (chance < 0.08)])
    again = rng.choice(["a", "the"]) if chance > 0.8 and word in ARTICLES | {"this", "your", "its"} else word
    return Slip(at, at + 1, [tokens[at], "I" if again == "i" else again])


def _apostrophe(tokens: Tokens, rng: Random) -> Slip | None:
    """An apostrophe left out, put in the wrong place, or put in a plural or a verb."""
    at = _pick(((token in _CLITICS) * (1 if token == "'s" else 3) for token in tokens), rng)
    if at and tokens[at - 1].isalpha():
        host, clitic = tokens[at - 1 : at + 1]
        written = host + clitic.replace("'", "")
        if clitic == "n't" and host.isascii() and rng.random() < 0.35:
            slipped = typos.mistype(host.lower(), rng) + clitic
            mendable = spelling.split_words(slipped) == (host, clitic)
            written = slipped if mendable and rng.random() < 0.7 else host + "'nt"
        return Slip(at - 1, at + 1, tokenize(written))
    at = _pick(
        (
            _is_plain(token) and token[:-1] + "s" == token and token[:-1] in lexicon.forms(token)
            for token in tokens
        ),
        rng,
    )
    return Slip(at, at + 1, [tokens[at][:-1], "'s"]) if at and rng.random() < 0.25 else None


def _article(tokens: Tokens, rng: Random) -> Slip | None:
    at = _pick(
        ({"a": 1, "an": 3}.get(token.lower() if not n else token, 0) for n, token in enumerate(tokens[:-1])),
        rng,
    )
    if at is None or not tokens[at + 1][0].isalpha():
        return None
    return _written(tokens, at, 1, ["an" if len(tokens[at]) == 1 else "a"])


def _joined(tokens: Tokens, rng: Random) -> Slip | None:
    """Two words without their space. Two content words may be a term, as "filename" is, so one is short."""
    at = rng.randrange(len(tokens) - 1)
    pair = tuple(tokens[at : at + 2])
    written = "".join(pair)
    fits = written.isalpha() and written[1:].islower() and FUNCTION_WORDS & {each.lower() for each in pair}
    return (
        Slip(at, at + 2, [written])
        if fits and not is_known(written.lower()) and spelling.split_words(written) == pair
        else None
    )


def _parted(tokens: Tokens, rng: Random) -> Slip | None:
    at = _pick((_is_plain(token) and len(token) > 5 and is_known(token) for token in tokens), rng)
    parts = spelling.split_words(tokens[at]) if at else ()
    return (
        Slip(at, at + 1, parts)
        if at and len(parts) == 2 and parts[1].isalpha() and FUNCTION_WORDS & {*parts}
        else None
    )


def _swapped(tokens: Tokens, rng: Random) -> Slip | None:
    at = rng.randrange(1, len(tokens) - 1)
    first, second = tokens[at : at + 2]
    fits = _is_plain(first + second) and first != second and {first, second} & (ARTICLES | {"be", "to", "of"})
    return Slip(at, at + 2, [second, first]) if fits else None


def _is_plain(token: str) -> bool:
    return token.isascii() and token.isalpha() and token.islower()


def _pick(weights: Iterable[float], rng: Random) -> int | None:
    chances = list(weights)
    return rng.choices(range(len(chances)), chances)[0] if any(chances) else None


def _written(tokens: Tokens, at: int, length: int, wrong: Tokens) -> Slip:
    """`wrong` in the place of some tokens, with their capital."""
    first = wrong[0].capitalize() if tokens[at][0].isupper() else wrong[0]
    return Slip(at, at + length, [first, *wrong[1:]])


def _if_error(tokens: Tokens, at: int, wrong: Tokens) -> Slip | None:
    return Slip(at, at + 1, wrong) if is_error(tokens, at, at + 1, tuple(wrong)) else None
