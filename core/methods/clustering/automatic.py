"""Sets outliers aside, and at each k takes the method that separates the others best."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...base.arrays import Ints, one_hot
from .hierarchy import Hierarchy
from .silhouette import silhouettes
from .space import Space
from .spectral import spectral
from .standing import nearest_groups, real_groups, standing

MARGIN = 0.01
"""Where none separates well, silhouettes differ by luck, and spectral's groups are steadiest."""


class Choice(NamedTuple):
    method: str
    groups: Ints


def choose(space: Space, ks: Sequence[int]) -> dict[int, Choice]:
    outlier, light = standing(space)
    kept, placed = np.flatnonzero(~outlier & ~light), np.flatnonzero(light & ~outlier)
    core = space.among(kept)
    possible = [k for k in ks if len(kept) > k and len(core.distinct) >= k]
    chosen = {}
    if possible:
        best = _best(core, possible)
        members = np.hstack([one_hot(best[k].groups, k) for k in possible])
        squares = np.split(nearest_groups(space, kept, placed, members), np.cumsum(possible), 1)
        for k, to_groups in zip(possible, squares, strict=False):
            groups = np.full(len(space), -1)
            groups[kept], groups[placed] = best[k].groups, to_groups.argmin(axis=1)
            chosen[k] = Choice(best[k].method, groups)
    # So many groups can only be had by counting the outliers.
    if rest := [k for k in ks if k not in chosen]:
        chosen |= {k: Choice("ward", cut) for k, cut in space.hierarchy("ward").cuts(rest).items()}
    return chosen


def _best(space: Space, ks: Sequence[int]) -> dict[int, Choice]:
    found = {
        "spectral": spectral(space, ks),
        "ward": _cuts(space, space.hierarchy("ward"), ks),
        "average": _cuts(space, Hierarchy.build(space.levelled, "average"), ks),
    }
    fits = {method: silhouettes(space.matrix, own) for method, own in found.items() if own}
    chosen = {}
    for k in ks:
        means = {method: own[k].mean for method, own in fits.items() if k in own}
        means["spectral"] += MARGIN
        ranked = sorted(means, key=lambda method: -round(means[method], 9))
        # Average linkage finds a pair beside a crowd, but would also win with any two stragglers.
        method = next(m for m in ranked if m != "average" or real_groups(space, found[m][k]).all())
        chosen[k] = Choice(method, found[method][k])
    return chosen


def _cuts(space: Space, tree: Hierarchy, ks: Sequence[int]) -> dict[int, Ints]:
    """k subtrees of two or more. Those whom the cut leaves alone join the nearest."""
    groups, number, cuts = np.zeros(len(space), np.int64), 1, {}
    for merge, children in reversed([*enumerate(tree.children.tolist())]):
        alone = [child for child in children if child < tree.leaves]
        if number >= max(ks) or len(alone) == 2 or not tree.height[tree.leaves + merge]:
            break
        if alone:
            groups[alone] = -1
            continue
        groups[tree.members(children[1])], number = number, number + 1
        if number in ks:
            cuts[number] = groups.copy()
    for k, cut in cuts.items():
        members, left = one_hot(cut, k), cut < 0
        cut[left] = (space.levelled[left] @ members / members.sum(axis=0)).argmin(axis=1)
    return cuts
