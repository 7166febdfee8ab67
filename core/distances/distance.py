"""What an entry in the registry of distances says."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..settings import Settings

if TYPE_CHECKING:
    import pandas as pd

    from ..arrays import Bools, Floats
    from ..clustering.space import Space
    from ..clustering.sparse import Whole
    from ..items import Items
    from .parts import Splitter

MANY_ITEMS = 150


@dataclass(frozen=True, kw_only=True)
class Distance:
    key: str
    label: str
    help: str
    compute: Callable[[Any, Settings], Floats]
    """From items of this distance's kind to a square matrix."""
    notes: Callable[[Any, Settings], tuple[str, ...]] = lambda items, settings: ()
    split: Splitter | None = None
    """Splits the distance between two sets of items into amounts that add up, if that can be."""
    kind: str = "people"
    """The `plural` of the items that it measures."""
    euclidean: bool = False
    needs_trees: bool = False
    slow: bool = False
    """Takes minutes above `MANY_ITEMS`, so there it runs only when it is asked for."""
    anchored: Callable[[Any, int], Floats] | None = None
    """Like `compute`, for a distance that weighs by all items: only the first n set the weights."""
    weights: Callable[[Any], Floats | None] = lambda items: None
    unrelated: float = math.inf
    unmet: Callable[[Any], str | None] = lambda items: None
    """What these items lack for this distance, and the remedy."""
    learns_from: Callable[[Settings], tuple[str, ...]] = lambda settings: ()
    """The attributes that it is trained on, and so cannot be judged by."""
    pairs: Callable[[Any, Settings], pd.DataFrame] | None = None
    """The columns `a`, `b` and `distance`, where only some pairs have a distance."""
    comparable: Callable[[Any], Bools] | None = None
    """With `pairs`: per two items, whether their distance was measured and not filled in."""
    unmeasured: Callable[[Any], list[str]] = lambda items: []
    """The ids in the input that have no distance to any other, and so are not among the items."""
    whole: Callable[[Any, Settings], Whole | None] = lambda items, settings: None
    """The groups of input too large for a matrix, of which the items are one part."""

    def space(self, items: Items, settings: Settings) -> Space:
        from ..clustering.space import Space

        return Space(
            self.compute(items, settings), self.euclidean, self.weights(items), self.unrelated
        )

    def too_slow_for(self, items: Items) -> bool:
        return self.slow and len(items.ids) > MANY_ITEMS
