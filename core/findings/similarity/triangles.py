"""How nearly the distances between comparable modules obey the triangle inequality."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats
from ...kinds.modules.pairs import Pairs

MOST_TRIED = 300_000


@dataclass(frozen=True)
class Triangles:
    counted: int
    """How many triangles were looked at."""
    violating: float
    """The share of them in which one side is longer than the other two together."""
    interval: tuple[float, float] | None
    """The 95% interval of `share`, if the triangles are a sample."""

    @property
    def share(self) -> float:
        """The study's χ, over ordered triples. A violation spoils two of a triangle's six."""
        return 1 - self.violating / 3

    @property
    def sentence(self) -> str:
        sampled = ""
        if self.interval:
            sampled = " (from a sample; 95% interval {:.3f} to {:.3f})".format(*self.interval)
        return (
            f"With a true distance, a detour is never shorter. Here it is shorter in "
            f"{self.violating:.1%} of {self.counted:,} sets of three modules. "
            f"The study's figure for this, the triangle share, is {self.share:.3f}{sampled}, "
            "where 1 is best and 0.667 worst."
        )


def triangles(pairs: Pairs, distances: Floats, most: int = MOST_TRIED) -> Triangles | None:
    """`None` if no three modules are all comparable.

    Each triangle a < b < c is one path a-b-c that closes, so even draws of paths are fair.
    """
    starts = np.searchsorted(pairs.a, np.arange(pairs.modules + 1))
    ends = np.cumsum(np.diff(starts)[pairs.b])
    sampled = ends[-1] > most
    rng = np.random.default_rng(0)
    paths = np.sort(rng.integers(ends[-1], size=most)) if sampled else np.arange(ends[-1])
    first = np.searchsorted(ends, paths, side="right")
    second = starts[pairs.b[first] + 1] - (ends[first] - paths)
    third = pairs.find(pairs.a[first], pairs.b[second])
    sides = distances[np.stack([first, second, third])[:, third >= 0]]
    if not (counted := sides.shape[1]):
        return None
    violating = float(np.mean(2 * sides.max(axis=0) > sides.sum(axis=0) + 1e-9))
    if not sampled:
        return Triangles(counted, violating, None)
    from scipy.stats import binomtest

    low, high = binomtest(round(violating * counted), counted).proportion_ci(method="wilson")
    return Triangles(counted, violating, (1 - high / 3, 1 - low / 3))
