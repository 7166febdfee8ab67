"""Array types, and the array idioms that several stages share."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]

DENSE_SHARE = 0.05


def one_hot(groups: Ints, k: int) -> Floats:
    """A row per item and a column per group. An item in no group (-1) has a row of zeros."""
    members: Floats = (groups[:, None] == np.arange(k)).astype(np.float64)
    return members


def cross_count(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Ints:
    """How often each row number occurs with each column number. A -1 counts nowhere."""
    cells = (rows * shape[1] + columns)[(rows >= 0) & (columns >= 0)]
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The ranges from each start, laid end to end: starts 5, 0 and lengths 2, 1 give 5, 6, 0."""
    positions: Ints = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    positions += np.arange(len(positions))
    return positions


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


def row_products(rows: "csr_array", others: "csr_array") -> Floats:
    """`rows @ others.T`. The columns that many rows use are far quicker to multiply as dense."""
    holders = np.bincount(others.indices, minlength=others.shape[1])
    common = holders > DENSE_SHARE * others.shape[0]
    dense = others[:, common].toarray()
    products: Floats = (dense if rows is others else rows[:, common].toarray()) @ dense.T
    products += (rows[:, ~common] @ others[:, ~common].T).toarray()
    return products
