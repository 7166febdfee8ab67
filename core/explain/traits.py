"""What items do, in a form that can be compared between groups and put into words."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Ints

if TYPE_CHECKING:
    from .signature import Difference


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

    @cached_property
    def roots(self) -> Floats:
        """Sampling noise in the root of a share is about 1 / (2 √volume), whatever the share."""
        return np.sqrt(self.shares)
