"""The distance between people's habits."""

from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, distances_from_products
from ..people import People

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# A dense product is far quicker than a sparse one for the habits that many people have.
DENSE_SHARE = 0.05


def habits(people: People) -> Floats:
    """Euclidean distance between unit vectors of weighted habit counts, from 0 to √2.

    A habit is an activity, a consecutive pair, or an activity after a pause of some length.
    """
    vectors = habit_vectors(people)
    common = np.bincount(vectors.indices, minlength=vectors.shape[1]) > DENSE_SHARE * len(
        people.ids
    )
    dense, sparse = vectors[:, common].toarray(), vectors[:, ~common]
    products = dense @ dense.T
    products += (sparse @ sparse.T).toarray()
    return distances_from_products(products)


def habit_vectors(people: People) -> "csr_array":
    """Per person, (1 + log count) times the habit's rarity among people, at unit length.

    A habit of one person alone says nothing about who is alike, so it has weight 0.
    """
    vectors = people.total(people.habits.matrix)
    holders = np.bincount(vectors.indices, minlength=vectors.shape[1])
    rarity = (1 + np.log((1 + len(people.ids)) / (1 + holders))) * (holders > 1)
    vectors.data = (1 + np.log(vectors.data)) * rarity[vectors.indices]
    vectors.eliminate_zeros()
    lengths = np.sqrt(vectors.power(2).sum(axis=1))
    vectors.data /= np.repeat(lengths, np.diff(vectors.indptr))
    # Someone who shares nothing would sit at the origin, nearer to everyone than their peers are.
    return _with_own_axis(vectors, np.flatnonzero(lengths == 0))


def _with_own_axis(vectors: "csr_array", loners: np.ndarray) -> "csr_array":
    from scipy.sparse import csr_array, hstack

    cells = np.ones(len(loners)), (loners, np.arange(len(loners)))
    return hstack([vectors, csr_array(cells, shape=(vectors.shape[0], len(loners)))], "csr")
