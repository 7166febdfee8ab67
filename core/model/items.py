"""What the spine knows about the things it groups, whatever file they came from."""

from typing import NamedTuple, Protocol, Self

import numpy as np
import pandas as pd

from ..base.arrays import Bools, Ints
from .traits import Traits

NO_GROUP = "No group"


class Items(Protocol):
    @property
    def noun(self) -> str:
        """What one item is called, such as "person"."""

    @property
    def plural(self) -> str:
        """What several are called. It also names the kind of item in the registries."""

    @property
    def ids(self) -> tuple[str, ...]: ...

    @property
    def extent(self) -> str:
        """How many there are, beside how many were loaded, such as "61 of 69 people"."""

    @property
    def labels(self) -> pd.DataFrame:
        """A row per item and a column per known label. Labels never influence the groups."""

    @property
    def facts(self) -> pd.DataFrame:
        """A row per item, with the figures to show beside it, such as its number of events."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What was guessed or left out on the way here."""

    @property
    def traits(self) -> Traits:
        """What each item does, from which groups are described and named."""

    def subset(self, numbers: Ints) -> Self:
        """Only the items with these numbers, in this order."""

    def shuffled(self, rng: np.random.Generator) -> Self:
        """The same volumes of data dealt out at random, so that no item has ways of its own."""

    def halves(self, rng: np.random.Generator) -> tuple[Self, Self, Bools]:
        """The same items seen through two random halves of the data, and whose data could be split.

        An item whose data could not be split is the same in both.
        """


class Whole(NamedTuple):
    """The groups of an input that is too large for a matrix."""

    groups: pd.DataFrame
    """`id` and `group`, from 1."""
    notes: tuple[str, ...]
