"""The traits that set a group apart from all other items."""

import numpy as np

from ...base.arrays import Bools, Floats, Ints, one_hot
from ...model.traits import Difference, Trait, Traits

MIN_RATIO = 1.5
MIN_SUPPORT = 0.6
MEMBER_NOISE = 2.5
FALSE_ALARMS = 0.05
MOST_SHOWN = 4
MOST_OF_A_KIND = 3
MOST_LACKING = 2
# A trait this much weaker than the group's strongest would only distract from it.
FAINT = 0.2


def signatures(traits: Traits, groups: Ints, k: int) -> list[list[Difference]]:
    """Per group, what it does more and then what it does less, strongest first."""
    sizes = np.bincount(groups[groups >= 0], minlength=k)
    if not k or sizes.max() == len(groups) or not traits.traits:
        return [[] for _ in range(k)]
    if traits.describe:
        return traits.describe(groups, k)
    members = one_hot(groups, k).T
    inside, outside = _means(traits.shares, members)
    outside[outside < 1e-12] = 0
    real = _beyond_noise(traits, members, inside, outside)
    return [
        _signature(traits, groups == group, inside[group], outside[group], real[group])
        for group in range(k)
    ]


def _means(values: Floats, members: Floats) -> tuple[Floats, Floats]:
    """Per group and column, the mean over its members and over all other items."""
    sums = np.vstack([members, np.ones(len(values))]) @ values
    sizes = members.sum(axis=1, keepdims=True)
    return sums[:-1] / sizes, (sums[-1] - sums[:-1]) / (len(values) - sizes)


def _beyond_noise(
    traits: Traits, members: Floats, squares_inside: Floats, squares_outside: Floats
) -> Bools:
    """Per group and trait, whether the gap in roots passes Welch's test, given so many traits."""
    sizes = members.sum(axis=1, keepdims=True)
    rest = len(traits.shares) - sizes
    inside, outside = _means(traits.roots, members)
    sampling = np.mean(0.25 / traits.volumes)
    spread_outside = np.maximum(squares_outside - outside**2, sampling)
    # The spread of a few members is unreliable, so the others' counts as one more member's.
    spread_inside = np.maximum(squares_inside - inside**2 + spread_outside / sizes, sampling)
    t_squared = (inside - outside) ** 2 / (spread_inside / sizes + spread_outside / rest)
    passes: Bools = t_squared > 2 * np.log(len(traits.traits) / FALSE_ALARMS)
    return passes


def _signature(
    traits: Traits, own: Bools, inside: Floats, outside: Floats, real: Bools
) -> list[Difference]:
    gap = np.sqrt(inside) - np.sqrt(outside)
    # Grouping splits even pure noise, and the t test then passes. A gap must therefore also be
    # too large to be luck in one ordinary member's own volume.
    real = real & (2 * np.abs(gap) * np.sqrt(np.median(traits.volumes[own])) >= MEMBER_NOISE)
    floor = 1 / traits.volumes[own].sum()
    lift = np.log((inside + floor) / (outside + floor))
    columns = np.flatnonzero(real & (np.abs(lift) >= np.log(MIN_RATIO)))
    shares, usual = traits.shares[np.ix_(own, columns)], outside[columns]
    holds = np.where(gap[columns] > 0, shares > MIN_RATIO * usual, MIN_RATIO * shares < usual)
    support = holds.sum(axis=0)
    strength = np.abs(gap[columns]) * support * (support >= MIN_SUPPORT * own.sum())
    order = np.argsort(-strength, kind="stable")
    order = order[strength[order] > FAINT * strength.max(initial=0)]

    more: list[Difference] = []
    less: list[Difference] = []
    for column, supporters in zip(columns[order].tolist(), support[order].tolist(), strict=True):
        trait, side = traits.traits[column], more if gap[column] > 0 else less
        if len(side) == (MOST_SHOWN if side is more else MOST_LACKING):
            continue
        alike = [other.trait for other in side if bool(other.trait.parts) == bool(trait.parts)]
        if len(alike) == MOST_OF_A_KIND or _says_nothing_new(trait, lift[column], lift, alike):
            continue
        # Not doing something is only notable if most of the others do it.
        if side is more or np.mean(traits.shares[~own, column] > MIN_RATIO * inside[column]) >= 0.5:
            side.append(Difference(trait, inside[column], outside[column], supporters))
    return more + less


def _says_nothing_new(trait: Trait, lift: float, lifts: Floats, chosen: list[Trait]) -> bool:
    """Whoever does more of a and of b also goes from a to b more often."""
    expected = sum(max(lifts[part] * (1 if lift > 0 else -1), 0) for part in trait.parts)
    overlaps = any(set(trait.parts) & set(other.parts) for other in chosen)
    return overlaps or abs(lift) < expected + np.log(MIN_RATIO)
