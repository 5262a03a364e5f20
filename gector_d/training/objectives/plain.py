"""GECToR's objective (Omelianchuk et al. 2020): tag loss plus detection loss, averaged over positions.

For a generator it is the negative log-likelihood of the target.
"""

from typing import Literal

from gector_d.training.objectives.base import Objective


class Plain(Objective):
    name: Literal["plain"] = "plain"
