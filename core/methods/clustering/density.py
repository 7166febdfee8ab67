"""Methods that find dense regions, choose k themselves and may leave items in no group."""

import numpy as np

from ...base.arrays import Floats, Ints
from ...model.settings import Settings
from .space import Space


def min_size(space: Space, settings: Settings) -> int:
    """The fewest items that make a dense region: about ln n, and at least 3."""
    return min(settings.min_size or max(3, round(np.log(len(space)))), len(space))


def k_distances(space: Space, settings: Settings) -> Floats:
    """Ascending, the radius that each item needs to be at the core of a group."""
    return np.sort(space.neighbour_distance(min_size(space, settings) - 1))


def radius(space: Space, settings: Settings) -> float:
    """The chosen eps, or else the knee of the k-distance curve: its deepest sag below a line."""
    if settings.eps is not None:
        return settings.eps
    curve = k_distances(space, settings)
    sag = np.linspace(curve[0], curve[-1], len(curve)) - curve
    # The lower half is passed over, since a knee there would leave most items in no group.
    half = len(curve) // 2
    return float(curve[half + sag[half:].argmax()])


def dbscan(space: Space, settings: Settings) -> Ints:
    from sklearn.cluster import DBSCAN

    eps = max(radius(space, settings), 1e-12)
    model = DBSCAN(eps, min_samples=min_size(space, settings), metric="precomputed")
    groups: Ints = model.fit_predict(space.matrix)
    return groups


def hdbscan(space: Space, settings: Settings) -> Ints:
    from sklearn.cluster import HDBSCAN

    model = HDBSCAN(min_size(space, settings), metric="precomputed", copy=True)
    groups: Ints = model.fit_predict(space.matrix)
    return groups
