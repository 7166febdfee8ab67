"""Whether there is empty space between groups.

A continuum cut into pieces can have a good silhouette, and be cut in the same places every time.
What gives it away is that its pieces touch.
"""

import numpy as np

from ...base.arrays import Bools, Floats, Ints, one_hot

EVEN_SPREAD = 4.0
"""Cut an even spread anywhere, and the medians of its parts lie this many mean deviations apart."""
PRIOR_MEMBERS = 3


def narrowest_gap(squares: Floats, groups: Ints, real: Bools) -> float:
    """The gap between the two `real` groups that are least apart. From 1 up, it is more than luck.

    `squares` holds the squared distances.
    """
    members = one_hot(groups, len(real))
    real = real & (members.sum(axis=0) > 1)
    members = members[:, real]
    sizes = members.sum(axis=0)
    if len(sizes) < 2:
        return 0.0
    # Leaving an item out of its own group keeps it from pulling the group towards itself.
    to_group = squares @ members / (sizes - members)
    centres, spreads = np.empty((2, len(sizes), len(sizes)))
    for group, own in enumerate(members.T > 0):
        # The difference of two mean squares is the position along the line between the centres.
        centres[group], spreads[group] = _centre_and_spread(
            to_group[own] - to_group[own, group, None]
        )
    np.fill_diagonal(apart := centres + centres.T, np.inf)
    if apart.min() <= 0:
        return 0.0
    # Positions come stretched by the length of their line, which is about the root of this.
    lengths = np.sqrt(apart)
    spreads /= lengths
    # A few members can lie close by luck, so the other groups' spread counts too.
    usual = np.average(spreads[np.arange(len(sizes)), apart.argmin(axis=1)], weights=sizes - 1)
    weights = (sizes - 1)[:, None]
    spreads = (weights * spreads + PRIOR_MEMBERS * usual) / (weights + PRIOR_MEMBERS)
    ratios = lengths / np.maximum((spreads + spreads.T) / 2, 1e-3 * lengths.min())
    witnesses = np.minimum(1.6 * (sizes + sizes[:, None]) + 5, sizes.sum())
    return float((ratios / (EVEN_SPREAD * _luck(witnesses))).min())


def widest_split(values: Floats) -> tuple[Bools, float]:
    """The upper side of the best split in two, and the gap between the sides."""
    ordered, number = np.sort(values), len(values)
    if number < 4:
        return np.zeros(number, bool), 0.0
    sizes = np.arange(2, number - 1)
    below = np.cumsum(ordered - ordered.mean())[sizes - 1]
    high = values > ordered[sizes[(below**2 / (sizes * (number - sizes))).argmax()] - 1]
    squares = (values[:, None] - values) ** 2
    return high, narrowest_gap(squares, high.astype(np.int64), np.ones(2, bool))


def _luck(items: Floats) -> Floats:
    """Few items leave gaps by luck. Fitted so that about 1 even spread in 100 gets past it."""
    return 1 + 2.4 / np.sqrt(items) + 9 / (items - 3)


def _centre_and_spread(positions: Floats) -> tuple[Floats, Floats]:
    ordered = np.sort(positions, axis=0)
    median = (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2
    return median, np.abs(ordered - median).mean(axis=0)
