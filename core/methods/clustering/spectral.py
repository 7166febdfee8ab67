"""Spectral clustering for every k from one eigendecomposition."""

from collections.abc import Sequence

import numpy as np

from ...base.arrays import Floats, Ints, one_hot
from .eigen import top_eigenvectors
from .space import Space

FAINT_LINKS = 1e-3
MAX_ROUNDS = 30


def spectral(space: Space, ks: Sequence[int]) -> dict[int, Ints]:
    """Cut a graph of nearest neighbours where it is thinnest. Uses no random numbers."""
    links = _neighbour_graph(space)
    scale = links.sum(axis=1) ** -0.5
    links *= scale
    links *= scale[:, None]
    _, vectors = top_eigenvectors(links, max(ks))
    # Identical items enter once, with a weight, so that no k parts them.
    _, copy_of, weights = np.unique(space.twin, return_inverse=True, return_counts=True)
    return {k: _assign(vectors[space.distinct, :k], weights)[copy_of] for k in ks}


def _neighbour_graph(space: Space) -> Floats:
    """Links to about √n neighbours, weighted by each item's own scale.

    The local scale (Zelnik-Manor and Perona, 2004) keeps a group that is smaller than the
    neighbourhood from blurring into the next.
    """
    matrix, tiny = space.matrix, 1e-9 * space.matrix.max()
    count = int(np.clip(round(len(space) ** 0.5), min(3, len(space) - 1), 15))
    nearest = np.partition(matrix, count, axis=1)[:, : count + 1].copy()
    reach, scale = nearest[:, -1], nearest.sum(axis=1) / count + tiny
    rows, columns = np.nonzero(matrix <= reach[:, None] + tiny)
    lengths = matrix[rows, columns]
    weights = np.exp(-2 * lengths**2 / (scale[rows] * scale[columns]))
    # Those tied for the last places share them, or a pair far from all would link to everyone.
    tied = lengths >= reach[rows] - tiny
    places = count + 1 - np.bincount(rows, ~tied)
    weights[tied] *= (places / np.bincount(rows, tied))[rows[tied]]
    # Faint links between everyone make separate islands join in order of distance.
    links: Floats = np.exp(-matrix / matrix.mean())
    links *= FAINT_LINKS * weights.sum() / links.sum()
    links[rows, columns] += weights
    links[columns, rows] += weights
    np.fill_diagonal(links, 0)
    return links


def _assign(vectors: Floats, weights: Ints) -> Ints:
    """Start from pivoted QR (Damle, Minden and Ying, 2019), and refine by k-means."""
    from scipy.linalg import qr

    k = vectors.shape[1]
    pivots = qr(vectors.T, mode="r", pivoting=True, check_finite=False)[1][:k]
    left, _, right = np.linalg.svd(vectors[pivots].T)
    groups: Ints = np.abs(vectors @ (left @ right)).argmax(axis=1)
    if len(np.unique(groups)) < k:
        groups[pivots] = np.arange(k)
    points = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    for _ in range(MAX_ROUNDS):
        members = one_hot(groups, k).T * weights
        centres = members @ points / members.sum(axis=1, keepdims=True)
        nearest = ((centres**2).sum(axis=1) - 2 * points @ centres.T).argmin(axis=1)
        if (nearest == groups).all() or not np.bincount(nearest, minlength=k).all():
            break
        groups = nearest
    return groups
