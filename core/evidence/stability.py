"""Whether two random halves of the data give the same groups."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Ints, cross_count
from ..clustering.sweep import partition
from ..distances import Distance
from ..items import Items
from ..progress import muted, tracked
from ..settings import Settings
from .purity import each_alone

RUNS = 8


@dataclass(frozen=True, eq=False)
class Rerun:
    """The analysis on each of two halves."""

    partitions: tuple[dict[int, Ints], dict[int, Ints]]
    split: Bools
    """Per item, whether the halves saw different data. The others would agree for nothing."""

    def agreement(self, k: int) -> float:
        first, second = (groups_at(k, partitions) for partitions in self.partitions)
        if self.split.sum() < 3:
            return 0.0
        return adjusted_rand(first[self.split], second[self.split])


def reruns(
    items: Items, distance: Distance, settings: Settings, runs: int = RUNS
) -> Iterator[Rerun]:
    rng = np.random.default_rng([settings.seed, 1])
    for _ in tracked(range(runs), "Checking against halves of the data"):
        first, second, split = items.halves(rng)
        with muted():
            spaces = distance.space(first, settings), distance.space(second, settings)
            partitions = partition(spaces[0], settings), partition(spaces[1], settings)
        yield Rerun(partitions, split)


def groups_at(k: int, partitions: dict[int, Ints]) -> Ints:
    """The groups at k. Where the method or the data did not allow it, those at the largest k."""
    return partitions.get(k, partitions[max(partitions)])


def adjusted_rand(first: Ints, second: Ints) -> float:
    """Agreement on which pairs belong together (Hubert and Arabie, 1985): 0 by chance, 1 in full.

    Items in no group count as alone. Two partitions with no groups to compare score 0.
    scikit-learn's spends too long checking its input to be called hundreds of times.
    """
    first, second = each_alone(first), each_alone(second)
    table = cross_count(first, second, (first.max() + 1, second.max() + 1))
    both, rows, columns, total = (
        float((counts * (counts - 1)).sum())
        for counts in (table, table.sum(axis=1), table.sum(axis=0), table.sum())
    )
    expected, most = rows * columns / total, (rows + columns) / 2
    return (both - expected) / (most - expected) if most > expected else 0.0
