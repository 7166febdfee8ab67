"""Who can shape a group: not an outlier, nor someone with little data. And which groups count."""

from typing import NamedTuple

import numpy as np

from ...base.arrays import Bools, Floats, Ints
from .space import Space

REMOTE = 1.8
"""An outlier's nearest neighbour is this many times as far as most people's..."""
WIDE = 0.3, 0.5
"""...and beyond the first share of the largest distance. Beyond the second is always enough."""
NOISIER = 3.0
FEWEST_JUDGED = 10
ISOLATED = 1.5


class Standing(NamedTuple):
    outlier: Bools
    """Like nobody."""
    light: Bools
    """With far less data than some others whom it resembles, so it adds only noise."""


def standing(space: Space) -> Standing:
    nearest = np.argpartition(space.matrix, 1, axis=1)[:, :2]
    raw, own = (
        np.take_along_axis(m, nearest, axis=1).max(axis=1) for m in (space.matrix, space.levelled)
    )
    # Beside people who are all rather unlike each other, it takes more to be an outlier.
    reach = (REMOTE * own[nearest].min(axis=1)).clip(*np.multiply(WIDE, space.matrix.max()))
    reach = np.maximum(reach, REMOTE * np.median(raw))
    near = space.levelled <= reach[:, None]
    related = space.matrix < 0.999 * space.unrelated
    near &= related
    light = np.zeros(len(space), bool)
    if space.noise is not None:
        odds = space.noise / np.maximum(1 - space.noise, 1e-9)
        fewest = np.sort(odds)[:FEWEST_JUDGED][-1]
        light = odds > max(NOISIER * np.quantile(odds, 0.4), fewest)
        light &= near[:, ~light].sum(axis=1) >= 2
    outlier = near.sum(axis=1) < 2
    if space.has_outliers:
        return Standing(outlier, light)
    placed = outlier & related[:, ~outlier].any(axis=1)
    return Standing(outlier & ~placed, light | placed)


def real_groups(space: Space, groups: Ints) -> Bools:
    """Per group, whether it is more than a few outliers: large, or small and plainly alike."""
    sizes = np.bincount(groups[groups >= 0])
    real: Bools = sizes >= np.clip(np.ceil(len(groups) / 8), 3, 5)
    for group in np.flatnonzero(~real & (sizes > 1)):
        rows, own = space.levelled[groups == group], groups == group
        inside = rows[:, own].sum() / (sizes[group] * (sizes[group] - 1))
        if space.noise is not None:
            # Any nearer than their data allows is luck.
            inside = max(inside, np.sqrt(2 * min(space.noise[own].mean(), np.median(space.noise))))
        real[group] = rows[:, ~own].min(initial=np.inf) >= ISOLATED * inside
    return real


def nearest_groups(space: Space, members: Ints, others: Ints, partitions: Floats) -> Floats:
    """Per item of `others`, its squared distance to the centre of each column of `partitions`."""
    shares = partitions / partitions.sum(axis=0)
    spread = ((space.matrix[np.ix_(members, members)] ** 2 @ shares) * shares).sum(axis=0) / 2
    squares: Floats = space.matrix[np.ix_(others, members)] ** 2 @ shares - spread
    return squares
