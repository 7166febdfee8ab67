"""Two-dimensional maps of the distances."""

import os
import warnings

import numpy as np

from ...base.arrays import Floats
from ...base.progress import report
from .space import Space

UMAP_NEIGHBOURS = 15


def mds_map(space: Space) -> Floats:
    return space.coordinates[:, :2]


def mds_share(space: Space) -> float:
    """The share of the squared distances that the MDS map shows."""
    return min(1.0, float((mds_map(space) ** 2).sum() / space.spread)) if space.spread else 1.0


def umap_map(space: Space, seed: int) -> Floats:
    """Runs in another process, because compiling UMAP holds Python's lock for about a minute."""
    from joblib.externals.loky import get_reusable_executor

    report("Drawing the UMAP, which takes about a minute the first time", 0)
    # The worker and its helper would otherwise import from the current folder. This is Python's -P.
    os.environ["PYTHONSAFEPATH"] = "1"
    worker = get_reusable_executor(max_workers=1, timeout=600)
    points: Floats = worker.submit(_umap, space.matrix.astype(np.float32), seed).result()
    return points


def _umap(matrix: Floats, seed: int) -> Floats:
    from umap import UMAP

    neighbours = min(UMAP_NEIGHBOURS, len(matrix) - 1)
    with warnings.catch_warnings(action="ignore"):
        model = UMAP(n_neighbors=neighbours, metric="precomputed", random_state=seed, min_dist=0.3)
        points: Floats = model.fit_transform(matrix)
    return points
