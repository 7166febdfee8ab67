"""What each kind of data says of each of its distances."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..base.arrays import Ints
from ..model.items import Items
from ..model.settings import Settings
from .clustering.space import Space

MANY_ITEMS = 150
Splitter = Callable[[Any, Settings, Ints, Ints], pd.DataFrame]
"""From items and the numbers of two sides to the columns `kind`, `first`, `second` and `amount`.

A part that is about one activity has it as both `first` and `second`.
"""


@dataclass(frozen=True)
class Distance:
    key: str
    label: str
    help: str
    space: Callable[[Any, Settings], Space]
    """Measures items of its own kind."""
    notes: Callable[[Any, Settings], tuple[str, ...]] = lambda items, settings: ()
    unmet: Callable[[Any], str | None] = lambda items: None
    """What these items lack for this distance, and the remedy."""
    split: Splitter | None = None
    """Splits the distance between two sets of items into amounts that add up, if that can be."""
    anchored: Callable[[Any, int], Space] | None = None
    """For a distance that weighs by all items: the space when only the first n set the weights."""
    group: str = "group"
    """What its groups are called. A "team" works together, and need not work alike."""
    needs_trees: bool = False
    slow: bool = False
    """Takes minutes above `MANY_ITEMS`, so there it runs only when it is asked for."""

    def too_slow_for(self, items: Items) -> bool:
        return self.slow and len(items.ids) > MANY_ITEMS
