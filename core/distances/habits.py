"""The distance between people's habits."""

from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, distances_from_products, row_products
from ..people import People

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def habits(people: People, judges: int | None = None) -> Floats:
    """Euclidean distance between unit vectors of weighted habit counts, from 0 to √2.

    A habit is an activity, a consecutive pair, or an activity after a pause of some length.
    """
    vectors = habit_vectors(people, judges)
    return distances_from_products(row_products(vectors, vectors))


def habit_vectors(people: People, judges: int | None = None) -> "csr_array":
    """Per person, their weighted habits at unit length.

    Rarity is counted among the first `judges` people, or else everyone.
    """
    counts = people.total(people.habits.matrix)
    vectors = weighted(counts, rarity(counts[:judges]))
    # Someone who shares nothing would sit at the origin, nearer to everyone than their peers are.
    return _with_own_axis(vectors, np.flatnonzero(np.diff(vectors.indptr) == 0))


def rarity(counts: "csr_array") -> Floats:
    """Per column, its inverse frequency over the rows. What one row alone has links nobody."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    weights: Floats = (1 + np.log((1 + counts.shape[0]) / (1 + holders))) * (holders > 1)
    return weights


def weighted(counts: "csr_array", weights: Floats) -> "csr_array":
    """(1 + log count) times each column's weight, with rows scaled to unit length."""
    vectors = counts.copy()
    vectors.data = (1 + np.log(vectors.data)) * weights[vectors.indices]
    vectors.eliminate_zeros()
    vectors.data /= np.repeat(np.sqrt(vectors.power(2).sum(axis=1)), np.diff(vectors.indptr))
    return vectors


def _with_own_axis(vectors: "csr_array", loners: np.ndarray) -> "csr_array":
    from scipy.sparse import csr_array, hstack

    cells = np.ones(len(loners)), (loners, np.arange(len(loners)))
    return hstack([vectors, csr_array(cells, shape=(vectors.shape[0], len(loners)))], "csr")
