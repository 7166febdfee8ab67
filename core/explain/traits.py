"""What items do, in a form that can be compared between groups and put into words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True)
class Trait:
    label: str
    """For the name of a group, such as "build → commit"."""
    does: str
    """To open a sentence, such as "does “build”"."""
    parts: tuple[int, ...] = ()
    """The numbers of the simpler traits that this one is made of."""


@dataclass(frozen=True, eq=False)
class Traits:
    traits: tuple[Trait, ...]
    shares: Floats
    """A row per item and a column per trait: the share of the item's volume that it takes."""
    volumes: Floats
    """Per item, how many observations its shares rest on."""
    unit: str
    """What a volume counts, such as "events"."""

    @cached_property
    def roots(self) -> Floats:
        """Sampling noise in the root of a share is about 1 / (2 √volume), whatever the share."""
        return np.sqrt(self.shares)
