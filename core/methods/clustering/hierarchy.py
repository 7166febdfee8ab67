"""A tree of merges over the items, and its cuts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.memo import lazy


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """Nodes 0 to n-1 are the items. Node n + i is the i-th merge, as in SciPy."""

    linkage: Floats

    @classmethod
    def build(cls, matrix: Floats, method: str) -> "Hierarchy":
        from scipy.cluster.hierarchy import linkage
        from scipy.spatial.distance import squareform

        return cls(linkage(squareform(matrix, checks=False), method))

    @property
    def leaves(self) -> int:
        return len(self.linkage) + 1

    @lazy
    def children(self) -> Ints:
        return self.linkage[:, :2].astype(np.int64)

    @lazy
    def height(self) -> Floats:
        return np.concatenate([np.zeros(self.leaves), self.linkage[:, 2]])

    @lazy
    def size(self) -> Ints:
        return np.concatenate([np.ones(self.leaves), self.linkage[:, 3]]).astype(np.int64)

    @lazy
    def start(self) -> Ints:
        """Per node, the position of its leftmost leaf."""
        start = np.zeros(len(self.size), np.int64)
        for merge in reversed(range(self.leaves - 1)):
            left, right = self.children[merge]
            start[left] = start[self.leaves + merge]
            start[right] = start[left] + self.size[left]
        return start

    @lazy
    def order(self) -> Ints:
        """The items from left to right."""
        return np.argsort(self.start[: self.leaves])

    def members(self, node: int) -> Ints:
        return self.order[self.start[node] : self.start[node] + self.size[node]]

    def cuts(self, ks: Sequence[int]) -> dict[int, Ints]:
        """Exactly k whole subtrees for each k, even among tied heights, by undoing merges."""
        groups = np.zeros(self.leaves, np.int64)
        cuts = {}
        for k in range(2, max(ks) + 1):
            groups[self.members(self.children[1 - k, 1])] = k - 1
            cuts[k] = groups.copy()
        return {k: cuts[k] for k in ks}

    def cut_height(self, k: int) -> float:
        return float(self.height[-k] + self.height[1 - k]) / 2
