"""The leading eigenvectors of a symmetric matrix, in a time that no spectrum can blow up."""

from contextlib import suppress
from functools import partial

import numpy as np

from ...base.arrays import Floats

EXACT_ITEMS = 1_000
"""Up to this many items, a full eigendecomposition takes well under a second."""
MOST_RESTARTS = 60


def top_eigenvectors(
    symmetric: Floats, number: int, *, roughly: bool = False
) -> tuple[Floats, Floats]:
    """The largest eigenvalues, descending, and their vectors with a repeatable sign.

    `roughly` suits eigenvalues that fall off quickly: the first are exact, and the last estimates.
    """
    solve = _randomized if roughly else _lanczos
    small = len(symmetric) <= EXACT_ITEMS or not symmetric.any()
    values, vectors = np.linalg.eigh(symmetric) if small else solve(symmetric, number)
    values, vectors = values[::-1][:number], vectors[:, ::-1][:, :number]
    peaks = vectors[np.abs(vectors).argmax(axis=0), np.arange(vectors.shape[1])]
    return values, vectors * np.sign(peaks)


def _lanczos(symmetric: Floats, number: int) -> tuple[Floats, Floats]:
    from scipy.linalg.blas import dsymv
    from scipy.sparse.linalg import ArpackNoConvergence, LinearOperator, eigsh

    # Reading the matrix takes all the time, and this product reads only half of it.
    half = LinearOperator(symmetric.shape, partial(dsymv, 1.0, symmetric.T), dtype=float)
    start = np.random.default_rng(0).normal(size=len(symmetric))
    with suppress(ArpackNoConvergence):
        found = eigsh(half, number, which="LA", v0=start, tol=1e-8, maxiter=MOST_RESTARTS)
        return found[0], found[1]
    return np.linalg.eigh(symmetric)


def _randomized(symmetric: Floats, number: int) -> tuple[Floats, Floats]:
    """ARPACK stalls on a matrix with under `number` axes, as texts give."""
    from sklearn.utils.extmath import randomized_range_finder

    basis = randomized_range_finder(symmetric, size=2 * number, n_iter=2, random_state=0)
    values, mixes = np.linalg.eigh(basis.T @ symmetric @ basis)
    return values, basis @ mixes
