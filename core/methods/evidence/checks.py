"""The checks behind the verdict, at every k. docs/methods.md gives the reasoning."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Floats, Ints, cross_count
from ...base.memo import lazy
from ...base.progress import muted, tracked
from ...base.words import count
from ...model.items import Items
from ...model.settings import Settings
from ..clustering.gaps import narrowest_gap
from ..clustering.silhouette import silhouettes
from ..clustering.space import Space
from ..clustering.standing import real_groups, standing
from ..clustering.sweep import Sweep, partition
from ..distance import Distance
from .recording import Recording
from .stability import RUNS, adjusted_rand, draw_halves, reruns

CHANCE_RUNS = 19
CHANCE_KS = (2, 3, 4, 5, 6, 8, 11, 15, 20, 28, 40, 56, 80, 112, 160)
"""Chance changes slowly with k, so it is measured at these and drawn straight between them."""
DEVIATIONS = 3
STABLE = 0.75
PARTLY_STABLE = 0.4
KEPT = 0.6
"""The share of its members that every group must keep in halves of the data."""
WIDE_GAP = 2
MAX_ITEMS = 600
"""With more items, the resampling uses a random sample of about this many."""
FEWEST_DRAWN = 5
LEVELS = ("none", "weak", "clear")

Partitions = dict[int, Ints]


@dataclass(frozen=True, eq=False)
class Evidence:
    scores: pd.DataFrame
    """By k: `silhouette`; the bars that it must beat, `shuffled` and `cloud`; `stability`, and that
    of the `weakest` group; `gap`; the `cloud gap` that luck can give; and `groups`, the number that
    are more than a few outliers."""
    confidence: dict[int, Floats]
    """By k, per item, the share of halves in which it stayed in its group. NaN if not sampled."""
    spread: float
    """How many times as much the items vary as in any shuffle."""
    notes: tuple[str, ...] = ()
    flaws: dict[int, str] = field(default_factory=dict)
    """By k, for groups that pass otherwise: how two of them differ only in their recording."""
    unevenness: str = ""

    @lazy
    def needed_gap(self) -> "pd.Series[float]":
        """Groups that hardly beat a cloud need a gap that no cloud gives."""
        scores = self.scores
        return scores["cloud gap"].where(scores["silhouette"] < 1.25 * scores["cloud"], 1.0)

    @lazy
    def passes(self) -> pd.DataFrame:
        scores = self.scores
        return pd.DataFrame(
            {
                # A few shuffled items can split neatly by luck, but then lie close together.
                "shuffled": (scores["silhouette"] > scores["shuffled"] + 1e-9)
                | (
                    (scores["gap"] >= 1)
                    & (scores["gap"].clip(upper=10) * (self.spread - 1) >= WIDE_GAP)
                ),
                # A cloud that is as long as two groups are apart splits well, but has no gap.
                "cloud": (scores["silhouette"] > scores["cloud"] + 1e-9)
                | (scores["gap"] >= scores["cloud gap"]),
                "stability": (scores["stability"] >= STABLE)
                & ((scores["weakest"] >= KEPT) | (scores["gap"] >= WIDE_GAP)),
                "gap": scores["gap"] >= self.needed_gap,
                "footing": ~scores.index.isin([*self.flaws]),
            }
        )

    @lazy
    def levels(self) -> dict[int, str]:
        """By k: "clear" if all checks pass, and "weak" if chance is beaten by groups that partly
        come back. Otherwise "none"."""
        scores, passes = self.scores, self.passes
        weak = passes[["shuffled", "cloud", "footing"]].all(axis=1)
        weak &= (scores["stability"] >= PARTLY_STABLE) & (scores["groups"] >= 2)
        ranks = weak * (1 + passes.all(axis=1))
        return {int(k): LEVELS[rank] for k, rank in zip(ranks.index, ranks, strict=True)}

    @lazy
    def best_k(self) -> int | None:
        """The finest clear split, since merging two real groups can raise the silhouette.

        Failing that, the best silhouette among the weak ones, stable ones first.
        """

        def merit(k: int) -> tuple[int, bool, bool, float]:
            real = self.scores["groups"][k]
            stable, silhouette = self.passes["stability"][k], self.scores["silhouette"][k]
            return real * (self.levels[k] == "clear"), real == k, stable, silhouette

        return max(
            (k for k, level in self.levels.items() if level != "none"), key=merit, default=None
        )


def gather_evidence(
    items: Items,
    distance: Distance,
    sweep: Sweep,
    settings: Settings,
    recording: Callable[[Any, Distance], Recording],
) -> Evidence:
    import scipy.linalg  # noqa: F401 (only libraries that are loaded can be limited)
    from threadpoolctl import threadpool_limits

    sample = _sample(sweep, np.random.default_rng([settings.seed, 3]))
    drawn = items if len(sample) == len(items.ids) else items.subset(sample)
    # On many small matrices, threads spend their time waiting for each other.
    with threadpool_limits(1):
        evidence = _gather(drawn, sample, distance, sweep, settings)
        passing = [k for k, level in evidence.levels.items() if level != "none"]
        recorded = recording(drawn, distance)
        flaws = {k: flaw for k in passing if (flaw := recorded.flaw(sweep.partitions[k][sample]))}
    uneven = (recorded if drawn is items else recording(items, distance)).unevenness()
    return replace(evidence, flaws=flaws, unevenness=uneven)


def _sample(sweep: Sweep, rng: np.random.Generator) -> Ints:
    """At random, but with a few of each of the finest groups, so that no small one is missed."""
    finest = sweep.partitions[max(sweep.partitions)]
    order = rng.permutation(len(finest))
    turn = pd.Series(finest[order]).groupby(finest[order]).cumcount().to_numpy()
    return np.sort(order[np.argsort(turn >= FEWEST_DRAWN, kind="stable")[:MAX_ITEMS]])


def _gather(
    items: Items, sample: Ints, distance: Distance, sweep: Sweep, settings: Settings
) -> Evidence:
    rng = np.random.default_rng([settings.seed, 2])
    settings = replace(settings, max_k=max(2, *sweep.partitions))
    everyone, notes = len(sweep.space), []
    if len(sample) < everyone:
        notes.append(
            f"The verdict and confidence rest on {MAX_ITEMS} {items.plural} drawn at random."
        )
    placed = {k: groups[sample] for k, groups in sweep.partitions.items()}
    outlier, light = standing(sweep.space.among(sample))
    judged = np.flatnonzero(~light & ~(outlier & (placed[min(placed)] < 0) & bool(sweep.choices)))
    if light.any():
        some = count(int(light.sum()), items.noun, items.plural)
        notes.append(f"Placed in a group but left out of the checks, for little data: {some}.")
    space, found = sweep.space.among(sample[judged]), {k: own[judged] for k, own in placed.items()}
    shown = np.array([fit.mean for fit in sweep.silhouettes.values()])
    squares = space.matrix**2
    real = {k: _real(space, squares, groups) for k, groups in found.items()}
    gaps = np.array([narrowest_gap(squares, found[k], real[k]) for k in found])

    def bar(like: Space, draws: Iterable[tuple[Space, Partitions]]) -> Floats:
        """The silhouette to beat. It is measured in `like`, and moved to the scale shown."""
        # Outliers were taken out of `like`, so they must not count against chance either.
        chance = np.array([_means(*draw, found, of_all=not sweep.choices) for draw in draws])
        # With a handful of items the draws vary so much that the bar would lie above 1.
        limit: Floats = np.minimum(_limit(chance), (1 + chance.max(axis=0)) / 2)
        limit += shown - _means(like, found, found)
        return limit

    group = partial(_grouped, settings)
    core = items if len(judged) == len(sample) else items.subset(judged)
    spreads: list[float] = []

    def shuffles() -> Iterator[tuple[Space, Partitions]]:
        for shuffle in _shuffled(core, distance, settings, rng):
            spreads.append(shuffle.spread)
            yield group(shuffle)

    shuffled = bar(space, shuffles())
    cloud_gaps: list[list[float]] = []

    def clouds() -> Iterator[tuple[Space, Partitions]]:
        for cloud, partitions in map(group, _clouds(space.coordinates, rng)):
            own = [_at(partitions, k) for k in np.array([*found])[gaps >= 1]]
            cloud_squares = cloud.matrix**2
            cloud_gaps.append([narrowest_gap(cloud_squares, g, real_groups(cloud, g)) for g in own])
            yield cloud, partitions

    cloud = bar(Space.of_points(space.coordinates), clouds())
    cloud_gap = np.ones(len(found))
    cloud_gap[gaps >= 1] = _limit(np.array(cloud_gaps)).clip(1.2, WIDE_GAP)

    agreement, stayed = np.zeros(len(found)), np.zeros((len(found), len(sample)))
    counted = np.isin(np.arange(len(sample)), judged)
    draws = draw_halves(items, settings.seed)
    for rerun in reruns(draws, distance, settings, partial(_groups_like, placed, settings)):
        agreement += [replace(rerun, split=rerun.split & counted).agreement(k) for k in found]
        for half in rerun.halves:
            stayed += [_stayed(groups, half[k]) for k, groups in placed.items()]
    confidence = np.full((len(found), everyone), np.nan)
    confidence[:, sample] = np.where(rerun.split, stayed / (2 * RUNS), np.nan)

    scores = {
        "silhouette": shown,
        "shuffled": shuffled,
        "cloud": cloud,
        "stability": agreement / RUNS,
        "weakest": [
            _weakest(own[judged] / (2 * RUNS), found[k], real[k])
            for k, own in zip(found, stayed, strict=True)
        ],
        "gap": gaps,
        "cloud gap": cloud_gap,
        # The automatic method sets outliers aside itself, so its groups must all be real.
        "groups": [own.sum() * (own.all() or not sweep.choices) for own in real.values()],
    }
    table = pd.DataFrame(scores, index=pd.Index([*found], name="k"))
    return Evidence(
        table,
        dict(zip(found, confidence, strict=True)),
        space.spread / max(*spreads, 1e-9),
        tuple(notes),
    )


def _real(space: Space, squares: Floats, groups: Ints) -> Bools:
    """A small group need not be tight if every gap is very wide."""
    real, several = real_groups(space, groups), np.bincount(groups[groups >= 0]) > 1
    plain = (real != several).any() and narrowest_gap(squares, groups, several) >= 2 * WIDE_GAP
    return several if plain else real


def _weakest(stayed: Floats, groups: Ints, real: Bools) -> float:
    return min((float(stayed[groups == group].mean()) for group in np.flatnonzero(real)), default=0)


def _limit(chance: Floats) -> Floats:
    return np.asarray(chance.mean(axis=0) + DEVIATIONS * chance.std(axis=0, ddof=1))


def _shuffled(
    items: Items, distance: Distance, settings: Settings, rng: np.random.Generator
) -> Iterator[Space]:
    for _ in tracked(range(CHANCE_RUNS), "Checking against shuffled data"):
        with muted():
            space = distance.space(items.shuffled(rng), settings)
        yield space


def _clouds(coordinates: Floats, rng: np.random.Generator) -> Iterator[Space]:
    """Clouds, bell-shaped and even in turn, with exactly the same spread along each axis.

    A spread that varied from draw to draw would widen the band until two plain groups fell in it.
    """
    spread = np.linalg.norm(coordinates, axis=0)
    for run in tracked(range(CHANCE_RUNS), "Checking against a single cloud"):
        noise = (rng.standard_normal, rng.random)[run % 2](coordinates.shape)
        yield Space.of_points(np.linalg.qr(noise - noise.mean(axis=0)).Q * spread)


def _grouped(settings: Settings, space: Space) -> tuple[Space, Partitions]:
    with muted():
        return space, partition(space, settings, CHANCE_KS)


def _at(partitions: Partitions, k: int) -> Ints:
    """The groups at the nearest k that the method and the data allow."""
    return partitions[min(partitions, key=lambda other: abs(other - k))]


def _groups_like(found: Partitions, settings: Settings, space: Space) -> Partitions:
    """By k, the groups in half of the data. Among many, its noise may add or lose a few."""
    partitions = partition(space, settings)

    def likest(k: int) -> Ints:
        options = [_at(partitions, more) for more in range(k - k // 5, k + max(k // 5, k > 2) + 1)]
        return max(options, key=partial(adjusted_rand, found[k])) if options[1:] else options[0]

    return {k: likest(k) for k in found}


def _means(space: Space, partitions: Partitions, ks: Iterable[int], of_all: bool = True) -> Floats:
    fits = silhouettes(space.matrix, partitions)
    means = [fit.mean / (of_all or np.mean(partitions[k] >= 0)) for k, fit in fits.items()]
    return np.asarray(np.interp([*ks], [*fits], means))


def _stayed(groups: Ints, again: Ints) -> Floats:
    """Per item, 1 if it is in the same group again, once the groups are paired up."""
    from scipy.optimize import linear_sum_assignment

    overlap = cross_count(groups, again, (groups.max() + 1, again.max() + 1))
    old, new = linear_sum_assignment(overlap, maximize=True)
    successor = np.append(np.full(len(overlap), -2), -1)
    successor[old] = new
    same: Floats = (successor[groups] == again).astype(float)
    return same
