"""DBSCAN across a grid of its two settings."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...base.progress import tracked
from ...methods.clustering.density import dbscan
from ...methods.clustering.space import Space
from ...methods.evidence.purity import match
from ...model.settings import Settings

SIZES = (2, 3, 5, 8, 12)
RADII = 8


def dbscan_runs(space: Space, label: "pd.Series[str] | None", settings: Settings) -> pd.DataFrame:
    """A row per radius and smallest group: the groups found and the share left in none."""
    sizes = [size for size in SIZES if size <= max(2, len(space) // 2)]
    rows = []
    for radius in tracked(_radii(space, sizes), "Trying DBSCAN"):
        for size in sizes:
            groups = dbscan(space, replace(settings, eps=radius, min_size=size))
            rows.append(
                {
                    "smallest group": size,
                    "radius": radius,
                    "groups": int(groups.max()) + 1,
                    "in no group": float((groups < 0).mean()),
                    **({} if label is None else match(groups, label, settings.seed)),
                }
            )
    return pd.DataFrame(rows)


def _radii(space: Space, sizes: list[int]) -> list[float]:
    """Spread over the radii at which items become cores, and rounded so that they can be typed."""
    needed = np.concatenate([space.neighbour_distance(size - 1) for size in sizes])
    radii = np.quantile(needed, np.linspace(0.05, 0.95, RADII))
    return sorted({float(f"{radius:.3g}") for radius in radii})
