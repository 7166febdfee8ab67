"""Counts as tf-idf vectors, for people, sessions and texts alike."""

from typing import TYPE_CHECKING

import numpy as np

from .arrays import Floats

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
    row = np.repeat(np.arange(vectors.shape[0]), np.diff(vectors.indptr))
    vectors.data /= np.sqrt(np.bincount(row, vectors.data**2))[row]
    return vectors
