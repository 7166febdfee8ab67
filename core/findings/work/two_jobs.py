"""Each person as a mix of the groups' ways of working, and those who really span two."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints, one_hot
from ...base.words import percent
from ...kinds.people.items import People
from ...pipeline.result import Result

SECOND_JOB = 0.25
SURELY, DRAWS = 0.15, 100
"""The second job must keep this share in all of so many resamples of the person's sessions."""
BLEND = 0.05
"""A group that the others explain but for this share of its difference has no way of its own."""
BETTER_FIT = 0.3
MOST_ACTIVITIES = 300


@dataclass(frozen=True, eq=False)
class Mixes:
    table: pd.DataFrame
    """`id`, and a column per group that has a way of its own. Each row adds up to 1."""
    spanning: pd.DataFrame
    """A row per person with two jobs."""


def mixes(result: Result, people: People, automatic: set[str]) -> Mixes | None:
    """`None` unless at least two groups differ in what they do."""
    sessions = people.habits.activities.matrix
    counts = people.total(sessions)
    used = np.argsort(-counts.sum(axis=0), kind="stable")[:MOST_ACTIVITIES]
    sessions, counts = sessions[:, used], counts[:, used].toarray()
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    members = one_hot(result.groups, result.k)
    centres = members.T @ shares / members.sum(axis=0)[:, None]
    # As in a chi-square, so that a group's rare activities count as well as its common ones.
    scale = (centres.mean(axis=0) + 1 / len(used)) ** -0.5 if result.k else 1
    pure = _pure(centres * scale, members.sum(axis=0))
    if len(pure) < 2:
        return None
    centres, names = centres[pure] * scale, [result.names[group] for group in pure]
    weights, misfit = _unmix(shares * scale, centres)
    alone = ((shares * scale)[:, None] - centres[weights.argmax(axis=1), None]) ** 2
    second = np.sort(weights, axis=1)[:, -2]
    likely = (second >= SECOND_JOB) & (misfit <= BETTER_FIT * alone.sum(axis=(1, 2)))
    rng, rows = np.random.default_rng(result.settings.seed), []
    for person in np.flatnonzero(likely).tolist():
        own, pair = sessions[people.sessions[person]], np.argsort(-weights[person])[:2]
        number = own.shape[0]
        if number < 4 or people.ids[person] in automatic:
            continue
        early = np.arange(number) < number / 2
        draws = np.vstack([early, ~early, rng.multinomial(number, np.ones(number) / number, DRAWS)])
        sums = draws @ own
        again = _unmix(sums / np.maximum(sums.sum(axis=1, keepdims=True), 1) * scale, centres)[0]
        if np.quantile(again[2:, pair].min(axis=1), 0.02) >= SURELY:
            mix = " and ".join(f"{percent(weights[person, g])} “{names[g]}”" for g in pair)
            in_turn = again[:2, pair].min() < SECOND_JOB / 2
            when = "One after the other" if in_turn else "Side by side"
            rows.append((people.ids[person], mix, when, number, second[person]))
    spanning = pd.DataFrame(rows, columns=["id", "works like", "when", "sessions", "second"])
    table = pd.DataFrame(weights, columns=names)
    table.insert(0, "id", people.ids, allow_duplicates=True)
    ranked = spanning.sort_values("second", ascending=False, ignore_index=True)
    return Mixes(table, ranked.drop(columns="second"))


def _pure(centres: Floats, sizes: Floats) -> Ints:
    """Leaves out groups that only blend others, such as one of people with the same two jobs."""
    kept = np.arange(len(centres))
    for group in np.argsort(sizes, kind="stable"):
        if len(others := kept[kept != group]):
            misfit = _unmix(centres[[group]], centres[others])[1][0]
            nearest = ((centres[others] - centres[group]) ** 2).sum(axis=1).min()
            kept = others if misfit <= BLEND * max(nearest, 0.5) else kept
    return kept


def _unmix(points: Floats, centres: Floats) -> tuple[Floats, Floats]:
    """Per point: the weights, adding up to 1, that blend the centres into it; and the error."""
    from scipy.optimize import nnls

    basis, small = np.linalg.qr(centres.T)
    system = np.vstack([small, np.full(len(centres), 100.0)])
    weights = np.array([nnls(system, np.append(point, 100.0))[0] for point in points @ basis])
    weights /= weights.sum(axis=1, keepdims=True)
    return weights, ((points - weights @ centres) ** 2).sum(axis=1)
