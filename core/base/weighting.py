"""Counts as tf-idf vectors, for people, sessions and texts alike."""

from typing import TYPE_CHECKING

import numpy as np

from .arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array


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
    row = rows_of(vectors)
    vectors.data /= np.sqrt(np.bincount(row, vectors.data**2))[row]
    return vectors


def rows_of(matrix: "csr_array") -> Ints:
    """Per stored value, its row."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def with_own_axis(vectors: "csr_array") -> "csr_array":
    """An empty row would sit at the origin, nearer to everyone than their peers are."""
    from scipy.sparse import csr_array, hstack

    empty = np.flatnonzero(np.diff(vectors.indptr) == 0)
    cells = np.ones(len(empty)), (empty, np.arange(len(empty)))
    return hstack([vectors, csr_array(cells, shape=(vectors.shape[0], len(empty)))], "csr")
