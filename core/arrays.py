"""Array types, and the array idioms that several stages share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def one_hot(groups: Ints, k: int) -> Floats:
    """A row per item and a column per group. An item in no group (-1) has a row of zeros."""
    members: Floats = (groups[:, None] == np.arange(k)).astype(np.float64)
    return members


def cross_count(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Ints:
    """How often each row number occurs with each column number."""
    return np.bincount(rows * shape[1] + columns, minlength=shape[0] * shape[1]).reshape(shape)


def distances_from_products(products: Floats) -> Floats:
    """Euclidean distances from the matrix of dot products, which is overwritten."""
    lengths = products.diagonal().copy()
    products *= -2
    products += lengths
    products += lengths[:, None]
    # Rounding noise would otherwise set identical items about 1e-8 apart.
    products[products < 1e-13 * lengths.max()] = 0
    np.sqrt(products, out=products)
    symmetric: Floats = np.maximum(products, products.T)
    return symmetric
