"""Silhouettes (Rousseeuw, 1987) for every k, from one matrix product."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Ints, one_hot


@dataclass(frozen=True, eq=False)
class Silhouette:
    values: Floats
    """Per item, (b - a) / max(a, b), from -1 to 1.

    a is the mean distance to its own group and b to the nearest other. It is 0 for an item that
    is alone, in no group, or in the only group.
    """
    runner_up: Ints
    """Per item, the nearest other group, or -1 when there is none."""

    @property
    def mean(self) -> float:
        return float(self.values.mean())


def silhouettes(matrix: Floats, partitions: Mapping[int, Ints]) -> dict[int, Silhouette]:
    members = np.hstack([one_hot(groups, k) for k, groups in partitions.items()])
    sums = np.split(matrix @ members, np.cumsum([*partitions])[:-1], axis=1)
    return {
        k: _silhouette(total, groups)
        for (k, groups), total in zip(partitions.items(), sums, strict=True)
    }


def _silhouette(sums: Floats, groups: Ints) -> Silhouette:
    """`sums` holds each item's total distance to each group."""
    values = np.zeros(len(groups))
    if len(np.unique(groups[groups >= 0])) < 2:
        return Silhouette(values, np.full(len(groups), -1))
    grouped = np.flatnonzero(groups >= 0)
    own = groups[grouped]
    sizes = np.bincount(own, minlength=sums.shape[1])
    means = np.divide(sums, sizes, out=np.full_like(sums, np.inf), where=sizes > 0)
    means[grouped, own] = np.inf
    inside = sums[grouped, own] / np.maximum(sizes[own] - 1, 1)
    outside = means.min(axis=1)[grouped]
    scale = np.maximum(np.maximum(inside, outside), np.finfo(float).tiny)
    values[grouped] = np.where(sizes[own] > 1, (outside - inside) / scale, 0)
    return Silhouette(values, means.argmin(axis=1))
