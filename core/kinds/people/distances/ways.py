"""The distance between people's ways of working, which the way they were recorded leaves alone."""

from typing import TYPE_CHECKING

import numpy as np

from ....base.arrays import Floats, distances_from_products, one_hot, row_products
from ....base.weighting import rarity, rows_of, with_own_axis
from ....base.words import count, listing
from ....methods.clustering.space import Space
from ..drift import Drift
from ..items import People

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SWITCH_WEIGHT = 0.5
FLATTENING = 1.5
"""Times the number of activities. With few, shares count as they are; with thousands, use does."""
LEAST_EXPOSURE = 0.2
FEW_ACTIVITIES, MANY_ACTIVITIES, MOST_STRESS = 5, 100, 1_000
"""Rarity counts for nothing with few activities, and in full from the last figure on."""


def ways(people: People, judges: int | None = None) -> Space:
    """Euclidean distance between unit vectors, from 0 to √2."""
    vectors, noise = way_vectors(people, judges)
    matrix = distances_from_products(row_products(vectors, vectors))
    return Space(matrix, euclidean=True, unrelated=2**0.5, noise=noise)


def way_vectors(people: People, judges: int | None = None) -> tuple["csr_array", Floats]:
    """A column per activity and then per switch; and the share of each vector that is chance.

    With `judges`, only so many of the first set the weights, and no drift is taken out.
    """
    from scipy.sparse import hstack

    habits, blocks, (errors, lengths) = people.habits, [], np.zeros((2, len(people.ids)))
    singles, switches = map(people.total, (habits.activities.matrix, habits.switches.matrix))
    activities = _activities_in_use(singles[:judges])
    stress = stress_on_rarity(activities)
    scale = FLATTENING * activities**2 / (activities + 4 * FEW_ACTIVITIES)
    # The order says little about someone who nearly always does one thing.
    variety = 1 - (singles**2).sum(axis=1) / np.maximum(singles.sum(axis=1), 1) ** 2
    weights = np.ones(len(variety)), SWITCH_WEIGHT * np.sqrt(variety)
    for number, (counts, weight) in enumerate(zip((singles, switches), weights, strict=True)):
        even = counts if judges else _without(habits.drifts[number], counts, people)
        rare = rarity(counts[:judges])
        vectors, error = _flattened(counts, even.data, rare**stress * (rare > 0), scale)
        length = np.bincount(row := rows_of(vectors), vectors.data**2, len(error))
        vectors.data *= (weight / np.sqrt(np.maximum(length, 1e-300)))[row]
        errors += weight**2 * np.minimum(error / np.maximum(length, 1e-300), 1)
        lengths += weight**2 * (length > 0)
        blocks.append(vectors)
    lengths = np.maximum(lengths, 1e-300)
    both = hstack(blocks, "csr")
    both.data /= np.sqrt(lengths)[rows_of(both)]
    both.eliminate_zeros()
    return with_own_axis(both), errors / lengths


def stress_on_rarity(activities: int) -> float:
    return float(np.interp(np.log(activities), np.log([FEW_ACTIVITIES, MOST_STRESS]), [0, 1]))


def notes(people: People) -> tuple[str, ...]:
    number = _activities_in_use(people.total(people.habits.activities.matrix))
    many = "which ones people use counts for more than how often"
    chosen = many if number >= MANY_ACTIVITIES else "people are compared by their shares of each"
    found = [f"With {count(number, 'activity', 'activities')}, {chosen}."]
    if len(passing := np.flatnonzero(people.habits.drifts[0].passing)):
        names = listing([f"“{people.log.activities[code]}”" for code in passing], 4)
        found.append(f"Not compared, for being done only while some people were away: {names}.")
    return tuple(found)


def _activities_in_use(singles: "csr_array") -> int:
    return int(np.count_nonzero(np.bincount(singles.indices)))


def _without(drift: Drift, counts: "csr_array", people: People) -> "csr_array":
    """The counts as they would be if everyone had worked at the same times."""
    periods, even = len(drift.rates), counts.copy()
    presence = people.total(one_hot(drift.period, periods) * np.diff(people.log.bounds)[:, None])
    presence /= np.maximum(presence.sum(axis=1, keepdims=True), 1)
    rows = rows_of(counts)
    exposure = sum(presence[rows, p] * drift.rates[p, counts.indices] for p in range(periods))
    even.data = counts.data * ~drift.passing[counts.indices] / np.maximum(exposure, LEAST_EXPOSURE)
    return even


def _flattened(
    counts: "csr_array", even: Floats, weights: Floats, scale: float
) -> tuple["csr_array", Floats]:
    """Weight x log(1 + scale x share); and per row its squared error, by the jackknife."""
    rows, vectors = rows_of(counts), counts.copy()
    scaled = scale * even / np.maximum(np.bincount(rows, even), 1e-300)[rows]
    weight = weights[counts.indices]
    # What one person alone does links them to nobody, but must set them apart if it is their job.
    own = np.flatnonzero(weight == 0)
    if len(own):
        first = own[np.unique(rows[own], return_index=True)[1]]
        scaled[first] = np.bincount(rows[own], scaled[own])[rows[first]]
        weight[first] = weights.min(where=weights > 0, initial=np.inf) if weights.any() else 1
    vectors.data = weight * np.log1p(scaled)
    with_one_less = weight * np.log1p(scaled * (1 - 1 / counts.data))
    errors = np.bincount(rows, counts.data * (vectors.data - with_one_less) ** 2, counts.shape[0])
    return vectors, errors.astype(np.float64)
