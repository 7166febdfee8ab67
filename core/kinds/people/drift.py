"""What everyone did more or less of at each time, apart from who was there."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ...base.arrays import Bools, Floats, Ints
from ...model.eventlog import EventLog

if TYPE_CHECKING:
    from scipy.sparse import csr_array

PERIODS = 8
MOST_PEOPLE, MOST_COLUMNS = 500, 1_000
FULL_WEIGHT = 200
"""One person's events in one period count as this many at most, or a bot would set the trend."""
ROUNDS = 20
PRIOR = 5
ABSENT, MANY = 0.1, 10
OTHER_WORK = 0.5
"""Two mixes of activities that overlap less than this are different work, and no drift."""
ALIKE = 0.85


@dataclass(frozen=True, eq=False)
class Drift:
    period: Ints
    """Per session. Each period holds about as many sessions."""
    rates: Floats
    """A row per period and a column per habit: how common it was then, where 1 is usual."""
    passing: Bools
    """Per habit, whether it came or went for all who do such work, and some people missed it."""


def periods_of(log: EventLog, number: int) -> Ints:
    if log.instant is None:
        return np.zeros(len(log.owner), np.int64)
    starts = log.instant[log.bounds[:-1]].astype("datetime64[D]").view(np.int64)
    cuts = np.quantile(starts, np.arange(1, number) / number, method="higher")
    return np.unique(np.searchsorted(cuts, starts, "right"), return_inverse=True)[1]


def drift_in(log: EventLog, counts: "csr_array", period: Ints) -> Drift:
    """Fits count = volume x the person's own rate x the period's rate, for each habit.

    Those who stayed through two periods show how these differ, so a new team is no drift.
    """
    periods = period.max() + 1
    rates, passing = np.ones((periods, counts.shape[1])), np.zeros(counts.shape[1], bool)
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    columns = np.argsort(-holders, kind="stable")[:MOST_COLUMNS]
    done = _by_person_and_period(log, counts[:, columns], period)
    volume = done.sum(axis=2)
    by_person, by_period = done.sum(axis=1), done.sum(axis=0)
    found = np.ones_like(by_period)
    for _ in range(ROUNDS):
        expected = volume.T @ (by_person / np.maximum(volume @ found, 1e-9))
        found = (by_period + PRIOR) / (expected + PRIOR)
    rates[:, columns] = found / np.average(found, axis=0, weights=volume.sum(axis=0) + 1e-9)
    passing[columns] = _passing(done)
    return Drift(period, rates, passing)


def _passing(done: Floats) -> Bools:
    """Where a habit is absent, the fit can say nothing of the people who were only there then."""
    volume, by_person, by_period = done.sum(axis=2), done.sum(axis=1), done.sum(axis=0)
    usual = volume.sum(axis=0)[:, None] * by_period.sum(axis=0) / max(volume.sum(), 1)
    rare = (by_period < ABSENT * usual) & (usual >= MANY)
    before, after = np.logical_and.accumulate(rare), np.logical_and.accumulate(rare[::-1])[::-1]
    away = volume @ (before | after) / np.maximum(volume.sum(axis=1, keepdims=True), 1e-9)
    missed = away > (1 + np.average(away, axis=0, weights=volume.sum(axis=1) + 1e-9)) / 2
    holders = (by_person > 0).sum(axis=0)
    common = holders >= 0.75 * np.maximum((~missed).sum(axis=0), 4)

    # One team's activity is renamed if another begins as it ends, among people just like them.
    new, old = (np.flatnonzero(absent.any(axis=0) & (holders >= 3)) for absent in (before, after))
    shares = by_person / np.maximum(by_person.sum(axis=1, keepdims=True), 1e-9)
    lasting = np.sqrt(shares[:, ~(before | after).any(axis=0)])
    doers = [shares[:, own].T @ lasting for own in (new, old)]
    doers = [own / np.maximum(np.linalg.norm(own, axis=1, keepdims=True), 1e-9) for own in doers]
    idle = before[:, new].sum(axis=0)[:, None] + after[:, old].sum(axis=0) - len(rare)
    follows = (doers[0] @ doers[1].T >= ALIKE) & (idle >= -1) & (idle <= 0)
    common[new[follows.any(axis=1)]] = common[old[follows.any(axis=0)]] = True
    passing: Bools = common & (missed.sum(axis=0) >= 2)
    return passing


def changes_work(counts: "csr_array", period: Ints) -> bool:
    """Whether the mix of activities jumps further than drift or a renaming could take it."""
    mixes = np.array([counts[period == number].sum(axis=0) for number in range(period.max() + 1)])
    mixes /= mixes.sum(axis=1, keepdims=True)
    for one, other in (*pairwise(mixes), *zip(mixes, mixes[2:], strict=False)):
        overlap = np.minimum(one, other).sum()
        gone, new = (np.max(a * (b < ABSENT * a)) for a, b in ((one, other), (other, one)))
        if overlap + min(gone, new) * (overlap > ABSENT) < OTHER_WORK:
            return True
    return False


def _by_person_and_period(log: EventLog, counts: "csr_array", period: Ints) -> Floats:
    from scipy.sparse import csr_array

    # By volume and not by name, which pseudonyms would change.
    chosen = np.argsort(-log.events_per_actor, kind="stable")[:MOST_PEOPLE]
    number = np.full(len(log.actors), -1)
    number[chosen] = np.arange(len(chosen))
    used, periods = np.flatnonzero(number[log.owner] >= 0), period.max() + 1
    cells = number[log.owner[used]] * periods + period[used], used
    adding = csr_array((np.ones(len(used)), cells), (len(chosen) * periods, len(period)))
    done: Floats = (adding @ counts).toarray().reshape(len(chosen), periods, counts.shape[1])
    done *= FULL_WEIGHT / np.maximum(done.sum(axis=2, keepdims=True), FULL_WEIGHT)
    return done
