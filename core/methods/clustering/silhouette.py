"""Silhouettes (Rousseeuw, 1987) for every k, from one matrix product."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Silhouette:
    values: Floats
    """Per item, (b - a) / max(a, b), from -1 to 1.

    a is the mean distance to its own group and b to the nearest other. It is 0 for an item that
    is alone, in no group, or in the only group.
    """
    to_others: Floats
    """A row per group and a column per item: b, or infinity for its own group."""

    @property
    def runner_up(self) -> Ints:
        """Per item, the nearest other group, or -1 when there is none."""
        if len(self.to_others) < 2:
            return np.full(len(self.values), -1)
        return np.where(np.isfinite(self.to_others.min(axis=0)), self.to_others.argmin(axis=0), -1)

    @property
    def mean(self) -> float:
        return float(self.values.mean())


def silhouettes(matrix: Floats, partitions: Mapping[int, Ints]) -> dict[int, Silhouette]:
    groups, widths = np.array([*partitions.values()]), np.maximum([*partitions], 1)
    starts = np.cumsum(widths) - widths
    cuts, items = np.nonzero(groups >= 0)
    own = starts[cuts] + groups[cuts, items]
    members = np.zeros((widths.sum(), len(matrix)))
    members[own, items] = 1
    sizes, means = members.sum(axis=1), members @ matrix
    inside = means[own, items] / np.maximum(sizes[own] - 1, 1)
    means /= np.maximum(sizes, 1)[:, None]
    means[sizes == 0] = means[own, items] = np.inf
    to_others = np.split(means, starts[1:])
    outside = np.array([one.min(axis=0) for one in to_others])[cuts, items]
    outside = np.where((sizes[own] > 1) & np.isfinite(outside), outside, inside)
    values = np.zeros(groups.shape)
    values[cuts, items] = (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-300)
    return dict(zip(partitions, map(Silhouette, values, to_others), strict=True))
