"""Multi-turn training (Lai et al. 2022): one model learns to make one type of edit before the others.

For a sentence with two or more edits, every edit of the chosen type is made, and each other edit on a fair
coin. The loss is the sum of three: the ordinary one, the source with the deferred edits masked out, and the
intermediate sentence against the target.
"""

from collections.abc import Sequence
from random import Random
from typing import ClassVar, Literal

from gector_d.edits.partial import EditType, correct_partly
from gector_d.edits.tags import Chain, Tag, Tokens
from gector_d.models.tagger.folder import ModelSpec
from gector_d.training.inputs import Labelled
from gector_d.training.objectives.base import STUDENT, Networks, Objective, TagLoss, own_terms


class ReplaceFirst(Objective):
    name: Literal["replace-first"] = "replace-first"
    first: EditType = EditType.REPLACE

    random: ClassVar[bool] = True

    @property
    def inputs_key(self) -> str:
        return f"{self.first} first"

    def inputs(self, source: Tokens, chains: Sequence[Chain], random: Random) -> Sequence[Labelled | None]:
        whole = Labelled.of(source, chains)
        made: dict[tuple[int, Tag], bool] = {}

        def choose(position: int, tag: Tag) -> bool:
            return made.setdefault((position, tag), EditType.of(tag) is self.first or random.random() < 0.5)

        intermediate = correct_partly(source, chains, choose)
        if len(made) < 2:
            return [whole, None, None]
        first_turn = [
            tag if tag and made.get((position, tag), True) else None
            for position, tag in enumerate(whole.tags)
        ]
        return [whole, Labelled(source, first_turn), Labelled.of(intermediate.tokens, intermediate.chains)]

    def loss(self, networks: Networks, spec: ModelSpec) -> TagLoss:
        return TagLoss(own_terms("source", "first turn", "second turn"), networks[STUDENT])
