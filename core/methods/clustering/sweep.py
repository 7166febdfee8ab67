"""The groups at every k, computed once so that tuning k is a look-up."""

from collections.abc import Container
from dataclasses import dataclass, field, replace

import numpy as np

from ...base.arrays import Ints, cross_count
from ...base.memo import Memo, lazy
from ...model.settings import Settings
from .gaps import narrowest_gap
from .hierarchy import Hierarchy
from .registry import Method, find_method
from .silhouette import Silhouette, silhouettes
from .space import Space
from .standing import real_groups

USUAL_MAX_K, MAX_K = 20, 200
NEARLY_BEST = 0.9
OPENING_GAP = 0.7
LOPSIDED = 0.85


@dataclass(frozen=True, eq=False)
class Sweep:
    space: Space
    method_key: str
    partitions: dict[int, Ints]
    """By k, each item's group from 0 to k - 1, or -1 for none."""
    choices: dict[int, str] = field(default_factory=dict)
    """By k, the method that the automatic one took."""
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
        """The k with the best silhouette, passing over splits that only set aside outliers."""
        return max(self.partitions, key=self._merit)

    @lazy
    def handiest_k(self) -> int:
        """Without real groups, the best silhouette comes with tiny groups or with one huge one."""

        def handy(k: int) -> bool:
            largest = np.bincount(self.partitions[k] + 1).max() / len(self.space)
            return bool(k <= max(5, len(self.space) ** 0.5) and largest <= LOPSIDED)

        return max(self.partitions, key=lambda k: (handy(k), self._merit(k)))

    def _merit(self, k: int) -> tuple[bool, bool, float, int]:
        splits = not only_outliers(self.space, self.partitions[k])
        return splits, k > self.space.coarse, self.silhouettes[k].mean, -k


def run_sweep(space: Space, settings: Settings) -> Sweep:
    """Without a `max_k`, it goes further as long as its last groups are among the best."""
    most = settings.max_k or USUAL_MAX_K
    while True:
        sweep = _sweep(space, replace(settings, max_k=most))
        if settings.max_k or most >= min(MAX_K, largest_k(space)) or not _goes_on(sweep, most):
            return sweep
        most = min(2 * most, MAX_K)


def _sweep(space: Space, settings: Settings) -> Sweep:
    choose = find_method(settings.method).choose
    if choose is None or largest_k(space) < 2:
        return Sweep(space, settings.method, _keep_numbers(partition(space, settings)))
    choices = choose(space, _ks(space, settings))
    partitions = _keep_numbers({k: choice.groups for k, choice in choices.items()})
    return Sweep(space, settings.method, partitions, {k: own.method for k, own in choices.items()})


def _goes_on(sweep: Sweep, last: int) -> bool:
    """In data with no groups the silhouette may rise for ever, but no gaps open."""
    if not sweep.method.takes_k:
        return False
    fits, groups = sweep.silhouettes, sweep.partitions[last]
    rising = fits[last].mean >= NEARLY_BEST * max(fit.mean for fit in fits.values())
    real = real_groups(sweep.space, groups)
    return rising and narrowest_gap(sweep.space.matrix**2, groups, real) >= OPENING_GAP


def _ks(space: Space, settings: Settings) -> range:
    return range(2, min(settings.max_k or USUAL_MAX_K, largest_k(space)) + 1)


def partition(
    space: Space, settings: Settings, only: Container[int] | None = None
) -> dict[int, Ints]:
    """The groups at each possible k, numbered anyhow. With `only`, at those and the last."""
    if not (ks := _ks(space, settings)):
        return {1: np.zeros(len(space), np.int64)}
    wanted = [k for k in ks if only is None or k in only or k == ks[-1]]
    return find_method(settings.method).partition(space, wanted, settings)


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


def only_outliers(space: Space, groups: Ints) -> bool:
    return bool(real_groups(space, groups).sum() < 2)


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
