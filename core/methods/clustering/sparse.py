"""Average linkage on a sparse graph, where most pairs have no distance at all."""

from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.progress import report

CLOSE = 0.5
"""Without k, groups merge while they are this many standard deviations closer than the mean."""


class _Links(NamedTuple):
    """Between groups, with a < b: the sum of their distances, and how many there are."""

    a: Ints
    b: Ints
    total: Floats
    number: Floats


def sparse_groups(size: int, a: Ints, b: Ints, distances: Floats, k: int | None = None) -> Ints:
    """Per item, its group from 0, largest first, or -1 if it is in no pair.

    Two groups are as far apart as the mean of the distances that exist between them. Those with
    none never merge, so there can be more than k. Without k, an item that would be left alone
    joins its nearest neighbour.
    """
    links = _Links(a, b, distances, np.ones(len(a)))
    limit = np.inf if k else distances.mean() - CLOSE * distances.std()
    merged, heights = _merges(size, links, limit)
    nearest = _nearest(size, a, b, distances)
    paired = np.flatnonzero(nearest >= 0)
    if k:
        merged = merged[:, np.argsort(heights, kind="stable")[: max(len(paired) - k, 0)]]
    else:
        alone = np.setdiff1d(paired, merged)
        merged = np.hstack([merged, [a[nearest[alone]], b[nearest[alone]]]])
    _, joined, sizes = np.unique(
        _components(size, merged)[paired], return_inverse=True, return_counts=True
    )
    groups = np.full(size, -1, np.int64)
    groups[paired] = np.argsort(np.argsort(-sizes, kind="stable"))[joined]
    return groups


def _merges(size: int, links: _Links, limit: float) -> tuple[Ints, Floats]:
    """Merge all mutual nearest neighbours at once, which gives the same tree as one at a time."""
    merged, heights, at_first = [np.zeros((2, 0), np.int64)], [np.zeros(0)], len(links.a)
    rng = np.random.default_rng(0)
    while len(links.a):
        report("Grouping the whole table", 1 - len(links.a) / at_first)
        mean = links.total / links.number
        # Ties in a fixed order would let only one pair of a tied crowd merge per round.
        close = rng.permutation(np.flatnonzero(mean <= limit))
        if not len(close):
            break
        a, b, mean = links.a[close], links.b[close], mean[close]
        nearest, rows = _nearest(size, a, b, mean), np.arange(len(a))
        mutual = (nearest[a] == rows) & (nearest[b] == rows)
        merged.append(np.stack([a[mutual], b[mutual]]))
        heights.append(mean[mutual])
        heir = np.arange(size)
        heir[b[mutual]] = a[mutual]
        links = _contracted(links, heir, size)
    return np.hstack(merged), np.concatenate(heights)


def _nearest(size: int, a: Ints, b: Ints, distances: Floats) -> Ints:
    """Per item, the last of its shortest links, or -1 if it has none."""
    least, nearest = np.full(size, np.inf), np.full(size, -1)
    for side in (a, b):
        np.minimum.at(least, side, distances)
    for side in (a, b):
        rows = np.flatnonzero(distances == least[side])
        np.maximum.at(nearest, side[rows], rows)
    return nearest


def _contracted(links: _Links, heir: Ints, size: int) -> _Links:
    from scipy.sparse import csr_array

    a, b = heir[links.a], heir[links.b]
    apart = a != b
    ends = np.minimum(a, b)[apart], np.maximum(a, b)[apart]
    # As one complex number, both sums are added up in a single pass.
    sums = csr_array(((links.total + 1j * links.number)[apart], ends), (size, size)).tocoo()
    return _Links(sums.row, sums.col, sums.data.real, sums.data.imag)


def _components(size: int, merged: Ints) -> Ints:
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    graph = csr_array((np.ones(merged.shape[1]), (merged[0], merged[1])), (size, size))
    numbers: Ints = connected_components(graph, directed=False)[1]
    return numbers
