"""The distance between people's habits."""

from typing import TYPE_CHECKING

import numpy as np

from ....base.arrays import Floats, distances_from_products, row_products
from ....base.weighting import rarity, weighted
from ..items import People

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


def _with_own_axis(vectors: "csr_array", loners: np.ndarray) -> "csr_array":
    from scipy.sparse import csr_array, hstack

    cells = np.ones(len(loners)), (loners, np.arange(len(loners)))
    return hstack([vectors, csr_array(cells, shape=(vectors.shape[0], len(loners)))], "csr")
