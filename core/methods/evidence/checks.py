"""The four checks behind the verdict, at every k. docs/methods.md gives the reasoning."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints, cross_count
from ...base.memo import lazy
from ...base.progress import muted, tracked
from ...model.items import Items
from ...model.settings import Settings
from ..clustering.silhouette import silhouettes
from ..clustering.space import Space
from ..clustering.sweep import Sweep, partition, real_sizes
from ..distance import Distance
from .gaps import narrowest_gap
from .stability import RUNS, draw_halves, reruns

CHANCE_RUNS = 19
DEVIATIONS = 3
STABLE = 0.75
WIDE_GAP = 2
PARTLY_STABLE = 0.4
MAX_ITEMS = 600
"""With more items, the resampling uses a random sample of this many."""
LEVELS = ("none", "weak", "clear")


@dataclass(frozen=True, eq=False)
class Evidence:
    scores: pd.DataFrame
    """By k: `silhouette`; the bars that it must beat, `shuffled` and `cloud`; `stability`; `gap`;
    and `groups`, the number that are more than a few outliers."""
    confidence: dict[int, Floats]
    """By k, per item, the share of halves in which it stayed in its group. NaN if not sampled."""
    notes: tuple[str, ...] = ()

    @lazy
    def passes(self) -> pd.DataFrame:
        scores = self.scores
        return pd.DataFrame(
            {
                "shuffled": scores["silhouette"] > scores["shuffled"] + 1e-9,
                # With a handful of items the bar can pass 1, but no cloud has a wide gap.
                "cloud": (scores["silhouette"] > scores["cloud"] + 1e-9)
                | (scores["gap"] >= WIDE_GAP),
                "stability": scores["stability"] >= STABLE,
                "gap": scores["gap"] >= 1,
            }
        )

    @lazy
    def levels(self) -> dict[int, str]:
        """By k: "clear" if all four checks pass, and "weak" if chance is beaten by groups that
        partly come back. Otherwise "none"."""
        scores, passes = self.scores, self.passes
        weak = passes["shuffled"] & passes["cloud"] & (scores["stability"] >= PARTLY_STABLE)
        ranks = (weak & (scores["groups"] >= 2)) * (1 + passes.all(axis=1))
        return {int(k): LEVELS[rank] for k, rank in zip(ranks.index, ranks, strict=True)}

    @lazy
    def best_k(self) -> int | None:
        """The finest clear split, since merging two real groups can raise the silhouette.

        Failing that, the best silhouette among the weak ones, stable ones first.
        """

        def merit(k: int) -> tuple[int, bool, float]:
            clear_groups = self.scores["groups"][k] * (self.levels[k] == "clear")
            return clear_groups, self.passes["stability"][k], self.scores["silhouette"][k]

        return max(
            (k for k, level in self.levels.items() if level != "none"), key=merit, default=None
        )


def gather_evidence(items: Items, distance: Distance, sweep: Sweep, settings: Settings) -> Evidence:
    import scipy.linalg  # noqa: F401 (only libraries that are loaded can be limited)
    from threadpoolctl import threadpool_limits

    # On many small matrices, threads spend their time waiting for each other.
    with threadpool_limits(1):
        return _gather(items, distance, sweep, settings)


def _gather(items: Items, distance: Distance, sweep: Sweep, settings: Settings) -> Evidence:
    rng = np.random.default_rng([settings.seed, 2])
    space, everyone = sweep.space, len(items.ids)
    sample, notes = np.arange(everyone), []
    if everyone > MAX_ITEMS:
        sample = np.sort(rng.choice(everyone, MAX_ITEMS, replace=False))
        items, space = (
            items.subset(sample),
            Space(space.matrix[np.ix_(sample, sample)], space.euclidean),
        )
        notes.append(
            f"The verdict and confidence rest on {MAX_ITEMS} {items.plural} drawn at random."
        )
    found = {k: groups[sample] for k, groups in sweep.partitions.items()}
    shown = np.array([fit.mean for fit in sweep.silhouettes.values()])

    def bar(like: Space, draws: Iterable[Space]) -> Floats:
        """The silhouette to beat. It is measured in `like`, and moved to the scale shown."""
        chance = np.array([_best_found(draw, found, settings) for draw in draws])
        limit: Floats = chance.mean(axis=0) + DEVIATIONS * chance.std(axis=0, ddof=1)
        limit += shown - _means(like, found)
        return limit

    shuffled = bar(space, _shuffled(items, distance, settings, rng))
    cloud = bar(Space.of_points(space.coordinates), _clouds(space.coordinates, rng))

    agreement, stayed = np.zeros(len(found)), np.zeros((len(found), len(sample)))
    draws, group = draw_halves(items, settings.seed), partial(_groups_at, found, settings)
    for rerun in reruns(draws, distance, settings, group):
        agreement += [rerun.agreement(k) for k in found]
        for half in rerun.halves:
            stayed += [_stayed(groups, half[k]) for k, groups in found.items()]
    confidence = np.full((len(found), everyone), np.nan)
    confidence[:, sample] = np.where(rerun.split, stayed / (2 * RUNS), np.nan)

    squares = space.matrix**2
    scores = {
        "silhouette": shown,
        "shuffled": shuffled,
        "cloud": cloud,
        "stability": agreement / RUNS,
        "gap": [narrowest_gap(squares, groups) for groups in found.values()],
        "groups": [len(real_sizes(groups)) for groups in sweep.partitions.values()],
    }
    table = pd.DataFrame(scores, index=pd.Index([*found], name="k"))
    return Evidence(table, dict(zip(found, confidence, strict=True)), tuple(notes))


def _shuffled(
    items: Items, distance: Distance, settings: Settings, rng: np.random.Generator
) -> Iterator[Space]:
    for _ in tracked(range(CHANCE_RUNS), "Checking against shuffled data"):
        with muted():
            space = distance.space(items.shuffled(rng), settings)
        yield space


def _clouds(coordinates: Floats, rng: np.random.Generator) -> Iterator[Space]:
    """Gaussian clouds with exactly the same spread along each axis.

    A spread that varied from draw to draw would widen the band until two plain groups fell in it.
    """
    spread = np.linalg.norm(coordinates, axis=0)
    for _ in tracked(range(CHANCE_RUNS), "Checking against a single cloud"):
        noise = rng.normal(size=coordinates.shape)
        yield Space.of_points(np.linalg.qr(noise - noise.mean(axis=0)).Q * spread)


def _groups_at(ks: Iterable[int], settings: Settings, space: Space) -> dict[int, Ints]:
    """Where the method or the data does not allow a k, the groups at the largest."""
    partitions = partition(space, settings)
    return {k: partitions.get(k, partitions[max(partitions)]) for k in ks}


def _best_found(space: Space, ks: Iterable[int], settings: Settings) -> Floats:
    """The silhouettes that the method finds in a space that has no groups."""
    with muted():
        fits = silhouettes(space.matrix, partition(space, settings))
    return np.array([fits.get(k, fits[max(fits)]).mean for k in ks])


def _means(space: Space, partitions: dict[int, Ints]) -> Floats:
    return np.array([fit.mean for fit in silhouettes(space.matrix, partitions).values()])


def _stayed(groups: Ints, again: Ints) -> Floats:
    """Per item, 1 if it is in the same group again, once the groups are paired up."""
    from scipy.optimize import linear_sum_assignment

    overlap = cross_count(groups, again, (groups.max() + 1, again.max() + 1))
    old, new = linear_sum_assignment(overlap, maximize=True)
    successor = np.append(np.full(len(overlap), -2), -1)
    successor[old] = new
    same: Floats = (successor[groups] == again).astype(float)
    return same
