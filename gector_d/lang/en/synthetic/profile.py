"""Everything that is known of how some writers err."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from gector_d.lang.en.synthetic.contexts import Table
from gector_d.lang.en.synthetic.mistakes import Phrase
from gector_d.lang.en.synthetic.spelling import Misspelling


@dataclass(frozen=True)
class Profile:
    odds: Table
    misspellings: list[Misspelling]
    evenness: float
    """The shape of the gamma distribution of a sentence's error rate. The lower, the more errors bunch."""
    doubts: Mapping[Phrase, float] = field(default_factory=dict)
    """For the outline of a mistake's result, the chance that it is turned down as likely to be correct."""
    mix: Counter[str] = field(default_factory=Counter)
    """The tags of the corpus that this was learned from, if any."""
