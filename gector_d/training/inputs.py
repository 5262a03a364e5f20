"""An input is one way in which an objective shows a training pair to a network."""

from collections.abc import Sequence
from typing import NamedTuple

from gector_d.edits.extract import first_tag
from gector_d.edits.tags import Chain, Tag, Tokens
from gector_d.models.generator.pieces import Pieces
from gector_d.models.tagger.runtime import Batch, Ids

NONE = -1
"""In `labels` and `links`: there is none at this position."""


class Labelled(NamedTuple):
    """An objective's first input of a pair is always the source with all its tags."""

    tokens: Tokens
    tags: Sequence[Tag | None]
    """For each position, the tag to learn, or None to learn nothing there."""
    links: Sequence[int] | None = None
    """For each position, the position of the same token in the first input, or NONE."""

    @classmethod
    def of(cls, tokens: Tokens, chains: Sequence[Chain], links: Sequence[int] | None = None) -> Labelled:
        return cls(tokens, [first_tag(chain) for chain in chains], links)


class LabelledBatch(NamedTuple):
    """One input of several pairs. `labels` and `links` have an entry for each of `inputs.starts`."""

    inputs: Batch
    labels: Ids
    links: Ids
    """Indices among the positions of the first input's batch."""


class Sentences(NamedTuple):
    """The inputs of several pairs that a generator learns from."""

    sources: Sequence[Pieces]
    targets: Sequence[Pieces]
    drafts: Sequence[Pieces] = ()
    """The corrector's outputs, if the stage has a use for them."""
    true_templates: Sequence[Pieces] = ()
    """With a detector, `sources` are templates of the errors that it found, and these of the true ones."""
