"""A distance matrix, with the views of it that several methods and figures share."""

from dataclasses import dataclass, field

import numpy as np

from ...base.arrays import Bools, Floats, Ints, distances_from_products
from ...base.memo import lazy
from .eigen import EXACT_ITEMS, top_eigenvectors
from .hierarchy import Hierarchy

LARGE_AXES = 60
CLUMPING = 2.5
"""Events come in runs, so little data is this much noisier than independent events are."""


@dataclass(frozen=True, eq=False)
class Space:
    matrix: Floats
    euclidean: bool = False
    weights: Floats | None = None
    """How many things each item stands for. They count in the choice of medoids."""
    unrelated: float = np.inf
    """From this distance on, two items have nothing in common."""
    measured: Bools | None = None
    """Where some distances are only filled in: per two items, whether theirs was measured."""
    learned_from: tuple[str, ...] = ()
    """The labels that the distances were trained on, and so cannot be judged by."""
    noise: Floats | None = None
    """Per item, how much chance in its data adds to the square of its distance to a peer."""
    coarse: int = 0
    """Up to this k, groups only repeat what is known without them."""
    has_outliers: bool = True
    """If not, whoever has anything in common with others belongs with them, however far."""
    _hierarchies: dict[str, Hierarchy] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of_points(cls, points: Floats) -> "Space":
        return cls(distances_from_products(points @ points.T), euclidean=True)

    def __len__(self) -> int:
        return len(self.matrix)

    def among(self, items: Ints) -> "Space":
        if len(items) == len(self):
            return self
        noise = None if self.noise is None else self.noise[items]
        return Space(
            self.matrix[np.ix_(items, items)],
            self.euclidean,
            unrelated=self.unrelated,
            noise=noise,
            has_outliers=self.has_outliers,
        )

    @lazy
    def levelled(self) -> Floats:
        """The distances as they would be if nobody had less data than is usual."""
        if self.noise is None:
            return self.matrix
        usual, nearest = np.median(self.noise), self.neighbour_distance(1) ** 2
        # Nobody ends up nearer to their nearest than is usual, or they would be near to everyone.
        excess = np.minimum(CLUMPING * (self.noise - usual), nearest - np.median(nearest)).clip(0)
        squares = self.matrix**2
        squares -= excess
        squares -= excess[:, None]
        np.sqrt(squares.clip(usual, out=squares), out=squares)
        return np.minimum(squares, self.matrix, out=squares)

    @lazy
    def twin(self) -> Ints:
        """Per item, the first item at distance 0 from it, which is itself for most."""
        first: Ints = (self.matrix == 0).argmax(axis=1)
        return first

    @lazy
    def distinct(self) -> Ints:
        return np.unique(self.twin)

    @lazy
    def spread(self) -> float:
        """The sum of the squared distances from the centre."""
        return float(np.vdot(self.matrix, self.matrix)) / (2 * len(self))

    @lazy
    def coordinates(self) -> Floats:
        """Classical MDS: a column per axis with any spread, widest first, and at least two."""
        products = self.matrix**2
        products -= products.mean(axis=0)
        products -= products.mean(axis=1, keepdims=True)
        products *= -0.5
        wanted = len(self) if len(self) <= EXACT_ITEMS else LARGE_AXES
        spread, axes = top_eigenvectors(products, wanted, roughly=True)
        spread[spread <= 1e-10 * spread[0]] = 0
        width = max(2, np.count_nonzero(spread))
        return axes[:, :width] * np.sqrt(spread[:width])

    def hierarchy(self, method: str) -> Hierarchy:
        """The tree of merges. Ward assumes Euclidean distances, so others go through MDS first."""
        if method not in self._hierarchies:
            embed = method == "ward" and not self.euclidean
            space = Space.of_points(self.coordinates[self.twin]) if embed else self
            self._hierarchies[method] = Hierarchy.build(space.matrix, method)
        return self._hierarchies[method]

    def neighbour_distance(self, rank: int) -> Floats:
        """Per item, the distance to its `rank`-th nearest other item."""
        rank = min(rank, len(self) - 1)
        return np.partition(self.matrix, rank, axis=1)[:, rank].copy()
