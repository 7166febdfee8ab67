"""The most similar rows of sparse unit vectors."""

from typing import TYPE_CHECKING

import numpy as np

from ...base.progress import tracked

if TYPE_CHECKING:
    from scipy.sparse import csr_array

BLOCK = 2_000


def nearest_rows(rows: "csr_array", others: "csr_array", number: int) -> "csr_array":
    """The cosines of each row with its `number` nearest others, and zero elsewhere."""
    from scipy.sparse import csr_array, vstack

    number, columns, blocks = min(number, others.shape[0]), others.T.tocsr().astype(np.float32), []
    for start in tracked(range(0, rows.shape[0], BLOCK), "Finding similar texts"):
        cosines = (rows[start : start + BLOCK].astype(np.float32) @ columns).toarray()
        best = np.argpartition(-cosines, number - 1, axis=1)[:, :number]
        values = np.take_along_axis(cosines, best, axis=1)
        bounds = np.arange(len(best) + 1) * number
        blocks.append(csr_array((values.ravel(), best.ravel(), bounds), cosines.shape))
    return vstack(blocks, "csr")
