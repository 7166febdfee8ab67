"""Whether two random halves of the data give the same groups."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from ...base.arrays import Bools, Ints, cross_count
from ...base.progress import muted, tracked
from ...model.items import Items
from ...model.settings import Settings
from ..clustering.space import Space
from ..distance import Distance
from .purity import each_alone

RUNS = 8


Key = TypeVar("Key")
Halves = tuple[Items, Items, Bools]


@dataclass(frozen=True, eq=False)
class Rerun(Generic[Key]):
    """Several ways of grouping, each tried on two halves."""

    halves: tuple[Mapping[Key, Ints], ...]
    split: Bools
    """Per item, whether the halves saw different data. The others would agree for nothing."""

    def agreement(self, key: Key) -> float:
        first, second = (half[key][self.split] for half in self.halves)
        return adjusted_rand(first, second) if self.split.sum() >= 3 else 0.0


def draw_halves(items: Items, seed: int) -> Iterator[Halves]:
    rng = np.random.default_rng([seed, 1])
    return (items.halves(rng) for _ in range(RUNS))


def reruns(
    draws: Iterable[Halves],
    distance: Distance,
    settings: Settings,
    group: Callable[[Space], Mapping[Key, Ints]],
    runs: int = RUNS,
) -> Iterator[Rerun[Key]]:
    steps = tracked(range(runs), "Checking against halves of the data")
    for _, (first, second, split) in zip(steps, draws, strict=False):
        with muted():
            groups = tuple(group(distance.space(half, settings)) for half in (first, second))
        yield Rerun(groups, split)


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
