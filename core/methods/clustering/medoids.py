"""k-medoids: by FasterPAM (Schubert and Rousseeuw, 2021), or by the classic alternation."""

from collections.abc import Sequence

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.progress import tracked
from .space import Space

RESTARTS = 4
RESTART_UP_TO = 300
"""With more items, a start from the medoids of the k before is as good, and far quicker."""
FRESH_KS = 3
"""Up to this k, one wrong medoid costs too much to do without restarts."""
CANDIDATES = 100


def k_medoids(space: Space, ks: Sequence[int], seed: int) -> dict[int, Ints]:
    # Always from 2 up, so that the groups at one k do not depend on which others are asked for.
    found = best_medoids(space, range(2, max(ks) + 1), seed)
    return {k: _assign(space, found[k]) for k in ks}


def best_medoids(space: Space, ks: Sequence[int], seed: int) -> dict[int, Ints]:
    """For consecutive `ks`, each starting from the last one's medoids and the best addition."""
    from kmedoids import fasterpam

    costs, found = _costs(space), {}
    medoids = np.array([costs.sum(axis=0).argmin()])
    for k in tracked(ks, "Finding medoids"):
        rng = np.random.default_rng([seed, k])
        while len(medoids) < k:
            medoids = np.append(medoids, _best_addition(space, costs, medoids, rng))
        small = len(space) <= RESTART_UP_TO
        runs = [fasterpam(costs, medoids, max_iter=100 if small else 2, n_cpu=1)]
        for _ in range(RESTARTS * (small or k <= FRESH_KS)):
            runs.append(fasterpam(costs, rng.choice(space.distinct, k, replace=False), n_cpu=1))
        medoids = found[k] = min(runs, key=lambda run: run.loss).medoids.astype(np.int64)
    return found


def alternating(space: Space, ks: Sequence[int], seed: int) -> dict[int, Ints]:
    """Assign, re-centre and repeat (Park and Jun, 2009): the best of a few random starts."""
    partitions, costs = {}, _costs(space)
    for k in tracked(ks, "Finding medoids"):
        rng = np.random.default_rng([seed, k])
        runs = [
            _alternate(costs, rng.choice(space.distinct, k, replace=False)) for _ in range(RESTARTS)
        ]
        partitions[k] = _assign(space, min(runs, key=lambda run: costs[:, run].min(axis=1).sum()))
    return partitions


def _alternate(costs: Floats, medoids: Ints) -> Ints:
    import kmedoids

    found: Ints = kmedoids.alternating(costs, medoids).medoids.astype(np.int64)
    return found


def _costs(space: Space) -> Floats:
    """What it costs to give the item of a row to the medoid of a column."""
    # The search reads down the columns.
    costs = space.matrix.astype(np.float32).T
    if space.weights is not None:
        costs *= space.weights[:, None]
    return costs


def _best_addition(space: Space, costs: Floats, medoids: Ints, rng: np.random.Generator) -> int:
    current = costs[:, medoids].min(axis=1)
    candidates = rng.permutation(space.distinct[current[space.distinct] > 0])[:CANDIDATES]
    return int(candidates[np.minimum(costs[:, candidates], current[:, None]).sum(axis=0).argmin()])


def _assign(space: Space, medoids: Ints) -> Ints:
    """Each item goes to its nearest medoid, or to none if it has nothing in common with any."""
    distances = space.matrix[:, medoids]
    return np.where(distances.min(axis=1) < space.unrelated, distances.argmin(axis=1), -1)
