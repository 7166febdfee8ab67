"""Whether there is empty space between groups.

A continuum cut into pieces can have a good silhouette, and be cut in the same places every time.
What gives it away is that its pieces touch.
"""

import math
from itertools import combinations

import numpy as np

from ...base.arrays import Floats, Ints, one_hot
from ..clustering.sweep import smallest_group

EVEN_SPREAD = 4.0
"""Cut an even spread anywhere, and the medians of its parts lie this many mean deviations apart."""


def narrowest_gap(squares: Floats, groups: Ints) -> float:
    """The gap between the two groups that are least apart. From 1 up, it is more than luck.

    `squares` holds the squared distances. Outliers that form a group of their own are passed over.
    """
    members = one_hot(groups, groups.max() + 1)
    sizes = members.sum(axis=0)
    # Leaving an item out of its own group keeps it from pulling the group towards itself.
    to_group = squares @ members / np.maximum(sizes - members, 1)
    real = np.flatnonzero(sizes >= smallest_group(len(groups)))
    rows = {group: to_group[groups == group] for group in real}
    gaps = (
        # The difference of two mean squares is the position along the line between the centres.
        gap(rows[a][:, a] - rows[a][:, b], rows[b][:, a] - rows[b][:, b])
        for a, b in combinations(real, 2)
    )
    return min(gaps, default=0.0)


def gap(low: Floats, high: Floats) -> float:
    """How far apart two sets of positions are, relative to what an even spread gives by luck."""
    (start, low_spread), (end, high_spread) = _centre_and_spread(low), _centre_and_spread(high)
    needed = EVEN_SPREAD * _luck(len(low) + len(high))
    spread = max((low_spread + high_spread) / 2, 1e-3 * abs(end - start), 1e-300)
    return (end - start) / spread / needed


def _luck(items: int) -> float:
    """Few items leave gaps by luck. Fitted so that about 1 even spread in 100 gets past it."""
    return 1 + 2.4 / math.sqrt(items) + 9 / (items - 3)


def _centre_and_spread(positions: Floats) -> tuple[float, float]:
    ordered = np.sort(positions)
    median = float(ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2
    return median, float(np.abs(ordered - median).mean())
