"""k-medoids by FasterPAM (Schubert and Rousseeuw, 2021)."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Ints
from ..progress import tracked
from .space import Space

RESTARTS = 4


def k_medoids(space: Space, ks: Sequence[int], seed: int) -> dict[int, Ints]:
    """For each k, the best of a few random starts."""
    import kmedoids

    partitions = {}
    for k in tracked(ks, "Finding medoids"):
        rng = np.random.default_rng([seed, k])
        starts = [rng.choice(space.distinct, k, replace=False) for _ in range(RESTARTS)]
        runs = [kmedoids.fasterpam(space.matrix, start, n_cpu=1) for start in starts]
        medoids = min(runs, key=lambda run: run.loss).medoids
        partitions[k] = space.matrix[:, medoids].argmin(axis=1)
    return partitions
