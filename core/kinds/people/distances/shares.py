"""Distances between people's mixes of activities, whatever their order and volume."""

import numpy as np

from ....base.arrays import Floats, distances_from_products
from ..items import People


def activity_shares(people: People) -> Floats:
    """A row per person that adds up to 1, and a column per activity of the log."""
    counts: Floats = people.total(people.habits.activities.matrix).toarray()
    counts /= counts.sum(axis=1, keepdims=True)
    return counts


def l1(people: People) -> Floats:
    """The sum of the gaps between two people's shares: 0 for the same mix, 2 for no overlap."""
    from scipy.spatial.distance import pdist, squareform

    matrix: Floats = squareform(pdist(_shares_in_use(people), "cityblock"))
    return matrix


def correlation(people: People) -> Floats:
    """1 minus Pearson's correlation of two people's shares, from 0 to 2.

    An exactly even mix has no correlation. It is put at 0 from its like and 1 from the rest.
    """
    shares = _shares_in_use(people)
    shares -= shares.mean(axis=1, keepdims=True)
    even = np.abs(shares).max(axis=1, keepdims=True) < 1e-12
    vectors = np.hstack([shares, even])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return distances_from_products(vectors @ vectors.T) ** 2 / 2


def _shares_in_use(people: People) -> Floats:
    shares = activity_shares(people)
    return np.ascontiguousarray(shares[:, shares.any(axis=0)])
