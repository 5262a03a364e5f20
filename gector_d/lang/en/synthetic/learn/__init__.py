"""Learning a profile from real pairs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from gector_d.edits.tags import Tokens
from gector_d.errors import InputError
from gector_d.lang.en.synthetic.corrupt import Corrupter
from gector_d.lang.en.synthetic.learn.counts import CorpusCounts, Sentence
from gector_d.lang.en.synthetic.learn.observe import differences
from gector_d.lang.en.synthetic.mistakes import DOUBTFUL, Category
from gector_d.lang.en.synthetic.mix import count_tags, literal_tags
from gector_d.lang.en.synthetic.profile import Profile

_TRIAL_SENTENCES = 10_000
_HEAVIEST = 4.0


def learn(pairs: Iterable[tuple[list[str], list[str], int]]) -> Profile:
    """Count each mistake in each context. Sentences in capitals are left out."""
    sentences: list[Sentence] = []
    mix: Counter[str] = Counter()
    for source, target, _ in pairs:
        if source and target and not _in_capitals(source):
            chains = literal_tags(source, target)
            mix.update(count_tags(source, chains))
            sentences.append(Sentence(target, list(differences(source, chains))))
    counts = CorpusCounts(sentences)
    if not counts.categories:
        raise InputError("the corpus to learn from has no recurring errors")
    profile = Profile(
        counts.odds({}), counts.misspellings, _evenness(sentences), doubts=counts.doubts(), mix=mix
    )
    return replace(profile, odds=counts.odds(_weights(profile, sentences, counts.categories)))


def _in_capitals(tokens: Tokens) -> bool:
    return 2 * sum(token.isupper() and len(token) > 1 for token in tokens) > len(tokens)


def _evenness(sentences: Sequence[Sentence]) -> float:
    """The gamma shape that explains why error counts vary more between sentences than by chance."""
    rate = sum(len(groups) for _, groups in sentences) / sum(len(target) for target, _ in sentences)
    counts = [(len(groups), rate * len(target)) for target, groups in sentences]
    excess = sum(((made - expected) ** 2 - made) / expected for made, expected in counts)
    expected_total = sum(expected for _, expected in counts)
    return expected_total / max(excess, expected_total / 100)


def _weights(
    profile: Profile, sentences: Sequence[Sentence], real: Counter[Category]
) -> dict[Category, float]:
    """What each category's rates must be multiplied by, to make up for the draws that are turned down."""
    rng = Random(0)
    corrupter = Corrupter(profile)
    trial = rng.choices([target for target, _ in sentences], k=_TRIAL_SENTENCES)
    made = Counter(mistake.category for target in trial for mistake, *_ in corrupter.mistakes(target, rng))
    share = len(trial) / len(sentences)
    return {
        category: min((share * count + 1) / (made[category] + 1), _HEAVIEST)
        for category, count in real.items()
        if category[0] in DOUBTFUL
    }
