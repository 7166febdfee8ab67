"""The groups at every k, computed once so that tuning k is a look-up."""

from dataclasses import dataclass, field

import numpy as np

from ...base.arrays import Ints, cross_count
from ...base.memo import Memo, lazy
from ...model.settings import Settings
from .hierarchy import Hierarchy
from .registry import Method, find_method
from .silhouette import Silhouette, silhouettes
from .space import Space


@dataclass(frozen=True, eq=False)
class Sweep:
    space: Space
    method_key: str
    partitions: dict[int, Ints]
    """By k, each item's group from 0 to k - 1, or -1 for none."""
    memo: Memo = field(default_factory=lambda: Memo(32), init=False, repr=False)
    """For what later stages derive from these groups."""

    @lazy
    def silhouettes(self) -> dict[int, Silhouette]:
        return silhouettes(self.space.matrix, self.partitions)

    @property
    def hierarchy(self) -> Hierarchy:
        """The method's own tree, or else Ward's as a second opinion."""
        return self.space.hierarchy(self.method_key if self.method.builds_tree else "ward")

    @property
    def method(self) -> Method:
        return find_method(self.method_key)

    @lazy
    def best_k(self) -> int:
        return self.best_up_to(np.inf)

    def best_up_to(self, most: float) -> int:
        """The k with the best silhouette, passing over splits that only set aside outliers."""

        def merit(k: int) -> tuple[bool, bool, float, int]:
            return not only_outliers(self.partitions[k]), k <= most, self.silhouettes[k].mean, -k

        return max(self.partitions, key=merit)


def run_sweep(space: Space, settings: Settings) -> Sweep:
    return Sweep(space, settings.method, _keep_numbers(partition(space, settings)))


def partition(space: Space, settings: Settings) -> dict[int, Ints]:
    """The groups at each k that is possible, numbered anyhow."""
    ks = range(2, min(settings.max_k, largest_k(space)) + 1)
    if not ks:
        return {1: np.zeros(len(space), np.int64)}
    return find_method(settings.method).partition(space, ks, settings)


def groups_for(space: Space, settings: Settings, k: int) -> Ints:
    """As in the sweep, but at one k alone: the largest possible if there cannot be so many."""
    method = find_method(settings.method)
    if largest_k(space) < 2:
        return np.zeros(len(space), np.int64)
    (groups,) = method.partition(space, [max(2, min(k, largest_k(space)))], settings).values()
    return groups


def largest_k(space: Space) -> int:
    """Some group needs two members, and identical items are never parted."""
    return min(len(space) - 1, len(space.distinct))


def smallest_group(items: int) -> int:
    """With fewer members than this, a group is a few outliers: 5% of the items, from 2 to 10."""
    return int(np.clip(np.ceil(0.05 * items), 2, 10))


def real_sizes(groups: Ints) -> Ints:
    """The sizes of the groups that are more than a few outliers."""
    sizes = np.bincount(groups[groups >= 0])
    return sizes[sizes >= smallest_group(len(groups))]


def only_outliers(groups: Ints) -> bool:
    return len(real_sizes(groups)) < 2


def _keep_numbers(partitions: dict[int, Ints]) -> dict[int, Ints]:
    """Number groups by size at the first k. At each next k, they keep their number and colour."""
    numbered: dict[int, Ints] = {}
    for k, groups in partitions.items():
        if k - 1 in numbered:
            old_numbers = _heirs(cross_count(numbered[k - 1], groups, (k - 1, k)))
        else:
            old_numbers = np.argsort(-np.bincount(groups[groups >= 0], minlength=k), kind="stable")
        numbered[k] = np.append(np.argsort(old_numbers), -1)[groups]
    return numbered


def _heirs(overlap: Ints) -> Ints:
    """For each earlier group, the new one that has most of it. The one left over comes last."""
    from scipy.optimize import linear_sum_assignment

    heirs = linear_sum_assignment(overlap, maximize=True)[1]
    return np.append(heirs, np.setdiff1d(np.arange(overlap.shape[1]), heirs))
