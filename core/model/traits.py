"""What items do, in a form that can be compared between groups and put into words."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Ints
from ..base.memo import lazy


@dataclass(frozen=True)
class Trait:
    label: str
    """For the name of a group, such as "build → commit"."""
    does: str
    """To open a sentence, such as "does “build”"."""
    parts: tuple[int, ...] = ()
    """The numbers of the simpler traits that this one is made of."""
    yes_or_no: bool = False
    """Whether an item simply has it or not, so that a group's share counts its members."""


@dataclass(frozen=True, eq=False)
class Traits:
    traits: tuple[Trait, ...]
    shares: Floats
    """A row per item and a column per trait: the share of the item's volume that it takes."""
    volumes: Floats
    """Per item, how many observations its shares rest on."""
    unit: str
    """What a volume counts, such as "events"."""
    describe: Callable[[Ints, int], list[list["Difference"]]] | None = None
    """What sets each of k groups apart, for traits too sparse to be true of most members."""

    @lazy
    def roots(self) -> Floats:
        """Sampling noise in the root of a share is about 1 / (2 √volume), whatever the share."""
        return np.sqrt(self.shares)


@dataclass(frozen=True)
class Difference:
    trait: Trait
    inside: float
    """The members' mean share."""
    outside: float
    """The others' mean share."""
    support: int
    """How many members differ from `outside` markedly themselves."""

    @property
    def more(self) -> bool:
        return self.inside > self.outside
