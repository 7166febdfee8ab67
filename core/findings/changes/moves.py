"""Lasting changes of one person's work that their colleagues did not share."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...base.arrays import Bools, Floats, Ints
from ...base.progress import tracked
from .breaks import FEWEST, Break, find_breaks, placed, unlikeness, without_faint
from .sessions import Sessions, unit

FALSE_ALARMS, FEWEST_TESTED = 0.25, 50
"""How many false changes to expect among all the people tested, before their size is looked at."""
SMALLEST, OF_THE_GAP, NEARLY, LARGE = 0.08, 0.5, 0.8, 0.3
FEWEST_DAYS = 7
MOST_UNITS = 120
NEAREST, SHARED = 7, 0.35
FITS = 0.55
"""Less alike than this share of a group's own members, someone is like no group."""
VOTERS, DRAWS, SURE = 3, 50, 0.8


@dataclass(frozen=True, eq=False)
class Change:
    person: int
    before: Ints
    after: Ints
    """The sessions since the last change, and until the next."""
    days: Break
    size: float


@dataclass(frozen=True, eq=False)
class Move:
    change: Change
    old: int
    new: int
    """Groups, or -1 for none."""

    @property
    def to(self) -> int:
        """The other group that they came to work like, or -1 if only their habits changed."""
        return -1 if self.new == self.old else self.new


def find_moves(sessions: Sessions, *, real: bool, seed: int) -> tuple[list[Move], list[Change]]:
    """The moves, and the changes that were shared with colleagues. `real` is said of the groups."""
    people, rng = sessions.people, np.random.default_rng([seed, 4])
    as_another = NEARLY * sessions.between_groups
    large = max(as_another, LARGE)
    least = max(OF_THE_GAP * sessions.between_groups, SMALLEST) if real else large
    own, shared = list[Change](), list[Change]()
    for person in tracked(range(len(people.ids)), "Looking for changes"):
        for change in _changes(sessions, person, least, large, rng):
            (shared if _is_shared(sessions, change) else own).append(change)
    # Those who changed are a blend of two groups, and so speak for neither.
    changed = [change.person for change in own if change.size >= as_another]
    voters = ~np.isin(sessions.peers, changed) & (sessions.groups[sessions.peers] >= 0) & real
    moves = []
    for change in own:
        others = voters & (sessions.peers != change.person)
        (old, old_sure), (new, new_sure) = (
            _group_like(sessions, side, others, rng) for side in (change.before, change.after)
        )
        if (old != new and min(old_sure, new_sure) >= SURE) or change.size >= large:
            moves.append(Move(change, old, new))
    return moves, shared


def _changes(
    sessions: Sessions, person: int, least: float, large: float, rng: np.random.Generator
) -> list[Change]:
    from scipy.sparse import csr_array

    own = sessions.people.sessions[person]
    if len(own) < 2 * FEWEST:
        return []
    # Many sessions are joined into units, so that time grows in step with the log.
    unit_of = np.arange(len(own)) * min(len(own), MOST_UNITS) // len(own)
    units = vectors = sessions.vectors[own]
    if len(own) > MOST_UNITS:
        units = (
            csr_array((1 / np.bincount(unit_of)[unit_of], (unit_of, np.arange(len(own))))) @ vectors
        )
    products, numbers = (units @ units.T).toarray(), np.arange(unit_of[-1] + 1)
    cuts = find_breaks(
        products, least, FALSE_ALARMS / max(len(sessions.people.ids), FEWEST_TESTED), rng
    )
    cuts, found = without_faint(products, cuts, large), []
    for (start, cut), (_, end) in pairwise(pairwise([0, *cuts, len(numbers)])):
        sides = (numbers >= start) & (numbers < cut), (numbers >= cut) & (numbers < end)
        before, after = (np.flatnonzero(side[unit_of]) for side in sides)
        both, step = (
            np.r_[before, after],
            vectors[after].mean(axis=0) - vectors[before].mean(axis=0),
        )
        place, days = placed(vectors[both] @ step), sessions.day[own[both]]
        lasts = min(np.ptp(days[: place.at]), np.ptp(days[place.at :])) >= FEWEST_DAYS - 1
        if lasts and (size := unlikeness(products, *sides)) >= least:
            when = Break(
                int(days[place.at]), int(days[place.earliest - 1]), int(days[place.latest])
            )
            found.append(Change(person, own[both[: place.at]], own[both[place.at :]], when, size))
    return found


def _is_shared(sessions: Sessions, change: Change) -> bool:
    """Whether those who had worked most like this person went the same way at the same time."""
    old, new = (sessions.vectors[side].mean(axis=0) for side in (change.before, change.after))
    first, last = sessions.day[change.before[0]], sessions.day[change.after[-1]]
    before, earlier = sessions.peers_between(first, change.days.at - 1)
    after, later = sessions.peers_between(change.days.at, last)
    there = np.flatnonzero((np.minimum(earlier, later) >= 3) & (sessions.peers != change.person))
    likeness = (unit(before) @ old)[there]
    nearest = np.argsort(-likeness)[:NEAREST]
    nearest = there[nearest[likeness[nearest] >= 0.75 * likeness.max(initial=0)]]
    along = ((after - before) @ (new - old))[nearest] / ((new - old) ** 2).sum()
    went = along >= SHARED
    return bool(went.sum() >= 2 and went.mean() > 0.5)


def _group_like(
    sessions: Sessions, side: Ints, voters: Bools, rng: np.random.Generator
) -> tuple[int, float]:
    """The group whose nearest members, at that time, are most alike; and how often in resamples."""
    if not voters.any():
        return -1, 0.0
    then, number = sessions.peers_between(*sessions.day[side[[0, -1]]])
    # Someone who was not there much at the time is taken as they were overall.
    peers = unit(
        then * (number / (number + 10))[:, None] + sessions.overall * (10 / (number + 10))[:, None]
    )
    likeness: Floats = (sessions.vectors[side] @ peers.T).toarray()
    draws = np.vstack(
        [np.ones(len(side)), rng.multinomial(len(side), np.ones(len(side)) / len(side), DRAWS)]
    )
    means, groups = draws @ likeness, np.where(voters, sessions.groups[sessions.peers], -1)
    known = np.unique(groups[voters])
    scores = [
        np.sort(means[:, groups == group], axis=1)[:, -VOTERS:].mean(axis=1) for group in known
    ]
    best = known[np.argmax(scores, axis=0)]
    members = peers[groups == best[0]]
    usual = np.median(
        np.sort((members @ members.T).toarray(), axis=1)[:, -VOTERS - 1 :].mean(axis=1)
    )
    if np.max(scores, axis=0)[0] < FITS * usual * np.linalg.norm(
        sessions.vectors[side].sum(axis=0)
    ):
        return -1, 0.0
    return int(best[0]), float(np.mean(best[1:] == best[0]))
