"""Differences between people that lie in the log, and not in their work."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...base.arrays import Bools, Floats, Ints, one_hot
from ...base.memo import Memo, lazy
from ...base.words import count, count_people, listing
from ...methods.clustering.gaps import widest_split
from ...methods.evidence.recording import Recording
from .distances.together import shared_cases
from .drift import OTHER_WORK, periods_of
from .items import People

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MINUTE, DAY = 60_000_000, 86_400_000_000
APART = 0.9
"""The AUC from which a fact, or a way of working, tells two groups apart."""
BEYOND_LUCK = 2.5
SLICES = 64
SHARED_TIME = 0.1
MANY_UNOWNED = 0.05
CLOSER = 1.5


class _Fact(NamedTuple):
    values: Floats
    least: float
    """A smaller difference than this does not matter."""
    words: str
    """Completes "These differ in…"."""
    keeps_order: bool = True


@dataclass(frozen=True, eq=False)
class LogRecording(Recording):
    people: People
    _survivals: Memo = field(default_factory=lambda: Memo(5_000), init=False, repr=False)

    def flaw(self, groups: Ints) -> str:
        members = one_hot(groups, groups.max() + 1)
        for name, fact in self._facts.items():
            for a, b in self._apart(fact, members):
                if not self._differ(groups == a, groups == b, name):
                    return f"{_both(a, b, members)} differ in {fact.words}, not in how they work."
        return ""

    def _apart(self, fact: _Fact, members: Floats) -> list[list[int]]:
        """The pairs of groups that this fact alone tells apart."""
        sizes = np.maximum(members.sum(axis=0), 1)
        error = np.sqrt((sizes + sizes[:, None] + 1) / (12 * np.outer(sizes, sizes)))
        means, aucs = fact.values @ members / sizes, _aucs(fact.values, members)
        apart = (aucs >= APART) & (aucs - 0.5 >= BEYOND_LUCK * error)
        pairs: list[list[int]] = np.argwhere(
            apart & (means[:, None] - means >= fact.least)
        ).tolist()
        return pairs

    def unevenness(self) -> str:
        facts, found = self._facts, []
        if "precision" in facts:
            precision, twice = facts["precision"].values, facts["twice"].values
            for some, rest, words in (
                (precision > 1.9, precision < 1.5, "only dates"),
                (abs(precision - 1) < 0.1, precision < 0.5, "times only to the minute"),
                (twice > 0.45, twice < 0.25, "their rows twice"),
            ):
                if min(some.sum(), rest.sum()) >= max(2, 0.1 * len(some)):
                    found.append(f"{count_people(int(some.sum()))} have {words}")
        volume = facts["volume"].values
        if (busy := _set_apart(volume, np.log(3))).any():
            times = np.exp(volume[busy].mean() - volume[~busy].mean())
            found.append(
                f"{count_people(int(busy.sum()))} have {times:.0f} times the events of the rest"
            )
        sentences = [f"They differ in how they were recorded: {listing(found)}."] * bool(found)
        if "time" in facts and (later := _set_apart(*facts["time"][:2])).any():
            who = count_people(int(later.sum()))
            sentences.append(f"{who} differ in when they worked: they came later or stayed longer.")
        return " ".join(sentences)

    def caveat(self, groups: Ints) -> str:
        """Without the activities that often name nobody, a group may be just like another."""
        log, k = self.people.log, groups.max() + 1
        if log.unowned is None or k < 2:
            return ""
        known = log.unowned.activity[log.unowned.activity >= 0]
        lost = np.bincount(known, minlength=len(log.activities))
        counts = (one_hot(groups, k).T @ self._totals[0]).astype(float)
        patchy = lost >= MANY_UNOWNED * np.maximum(counts.sum(axis=0), 1)
        for group, own in enumerate(counts):
            others = np.delete(np.arange(k), group)
            whole, rest = (_overlaps(own * kept, counts[others] * kept) for kept in (1, ~patchy))
            other = counts[others[rest.argmax()]]
            lacking = patchy * (other * own[~patchy].sum() / max(other[~patchy].sum(), 1) - own)
            lacks = np.flatnonzero(patchy & (own < 0.1 * lacking))
            closes = 1 - rest.max() < (1 - whole[rest.argmax()]) / 2
            if closes and len(lacks) and lost[lacks].sum() >= lacking[lacks].sum() / 4:
                shown = [f"“{log.activities[a]}”" for a in lacks[np.argsort(-lost[lacks])]]
                return (
                    f"Group {group + 1} may only be a gap in the log: it lacks "
                    f"{listing(shown, 1)}, of which {count(int(lost[lacks].sum()), 'row')} name "
                    f"nobody. Otherwise it is like group {others[rest.argmax()] + 1}."
                )
        return ""

    @lazy
    def _facts(self) -> dict[str, _Fact]:
        log, events = self.people.log, self.people.facts["events"].to_numpy()
        facts = {"volume": _Fact(np.log(events), np.log(2), "how many events they have")}
        if log.instant is None or log.local is None:
            return facts

        def mean(per_event: Floats | Bools) -> Floats:
            sums = np.add.reduceat(per_event, log.bounds[:-1], dtype=float)
            return np.asarray(self.people.total(sums) / events)

        local, instant = log.local.view(np.int64), log.instant.view(np.int64)
        again = np.r_[False, (np.diff(instant) == 0) & (np.diff(log.activity) == 0)]
        if log.case is not None:
            again[1:] &= np.diff(log.case) == 0
        coarse = mean(local % MINUTE == 0) + mean(local % DAY == 0)
        when = mean(instant - instant.min())
        return {
            "time": _Fact(when, 0.1 * np.ptp(instant) + DAY, "when they worked"),
            "precision": _Fact(coarse, 0.5, "how precise their times are", False),
            "twice": _Fact(mean(again & (local % DAY > 0)), 0.25, "rows that come twice", False),
            **facts,
        }

    @lazy
    def _totals(self) -> list["csr_array"]:
        return self._weighed(np.ones(len(self.people.owner)))

    @lazy
    def _slice(self) -> Ints:
        return periods_of(self.people.log, SLICES)

    def _weighed(self, weights: Floats) -> list["csr_array"]:
        habits = self.people.habits
        return [
            self.people.total(own.matrix, weights) for own in (habits.activities, habits.switches)
        ]

    def _differ(self, one: Bools, other: Bools, fact: str) -> bool:
        """Whether two groups differ on an even footing. No volume or precision moves a share."""

        def test() -> bool:
            totals = self._totals
            drifts = fact == "time" and len(self.people.habits.drifts[0].rates) > 1
            if _overlaps(one @ totals[0], (other @ totals[0])[None]) < OTHER_WORK and not drifts:
                return True
            if fact == "time":
                totals = self._weighed(self._at_the_same_times(one, other))
            return any(
                _tell_apart(own, one, other) for own in totals[: 1 + self._facts[fact].keeps_order]
            )

        return self._survivals.get((one.tobytes(), other.tobytes(), fact), test)

    def _at_the_same_times(self, *groups: Bools) -> Floats:
        """Weights for sessions, which give both groups the same spread over time."""
        sides = [np.append(group, False)[self.people.owner] for group in groups]
        spreads = [np.bincount(self._slice, side, SLICES) / side.sum() for side in sides]
        shared = np.minimum(*spreads)
        shared *= shared.sum() >= SHARED_TIME
        weights = [(shared / np.maximum(own, 1e-12))[self._slice] for own in spreads]
        return np.asarray(sides[0] * weights[0] + sides[1] * weights[1])


def _aucs(values: Floats, members: Floats) -> Floats:
    """Per two groups, how often a member of the first has the higher value."""
    sizes = np.maximum(members.sum(axis=0), 1)
    signs: Floats = members.T @ np.sign(values[:, None] - values) @ members
    return np.asarray((1 + signs / np.outer(sizes, sizes)) / 2)


def _overlaps(counts: Floats, others: Floats) -> Floats:
    """The share of their mix that `counts` has in common with each row of `others`."""
    mixes = others / np.maximum(others.sum(axis=1, keepdims=True), 1e-12)
    return np.asarray(np.minimum(counts / max(counts.sum(), 1e-12), mixes).sum(axis=1))


def _tell_apart(counts: "csr_array", one: Bools, other: Bools) -> bool:
    """Whether each person's shares lie nearer to the rest of their own group."""
    volumes = counts.sum(axis=1)
    rows = np.flatnonzero((one | other) & (volumes > 0))
    members = one_hot(one[rows].astype(np.int64), 2)
    if (sizes := members.sum(axis=0)).min() < 2:
        return False
    shares = counts[rows] / volumes[rows, None]
    usual = shares.mean(axis=0)
    products = ((shares / (usual + usual.max() / 20)).tocsr() @ shares.T).toarray()
    np.fill_diagonal(products, 0)
    nearness = products @ members / (sizes - members)
    return bool(_aucs(nearness[:, 0] - nearness[:, 1], members)[0, 1] >= APART)


def _set_apart(values: Floats, least: float) -> Bools:
    """Those above a gap that is more than luck. Nobody, if there is none."""
    high, width = widest_split(values)
    return high & (
        width >= 1
        and 0.1 <= high.mean() <= 0.9
        and values[high].mean() - values[~high].mean() >= least
    )


@dataclass(frozen=True, eq=False)
class TeamRecording(LogRecording):
    """People can share the same colleagues, or the same years, without being a team."""

    def flaw(self, groups: Ints) -> str:
        members = one_hot(groups, groups.max() + 1)
        shared = shared_cases(self.people)
        links, own = members.T @ (shared @ members), shared.sum(axis=1)
        totals = own @ members
        # Against what taking cases at random would give, for everyone's number of cases.
        lift = links / np.maximum(np.outer(totals, totals) - np.diag(own**2 @ members), 1e-9)
        inside = lift.diagonal().copy()
        np.fill_diagonal(lift, 0)
        loose = (inside < CLOSER * lift.max(axis=1)) & (members.sum(axis=0) > 1)
        if loose.any():
            return (
                "Some of them work with others about as much as with each other, as people do who "
                "take cases from one queue."
            )
        facts = self._facts
        for a, b in self._apart(facts["time"], members) if "time" in facts else ():
            if not self._at_the_same_times(groups == a, groups == b).any():
                return f"{_both(a, b, members)} differ in when they worked, not in with whom."
        return ""

    def unevenness(self) -> str:
        return ""

    def caveat(self, groups: Ints) -> str:
        return ""


def _both(a: int, b: int, members: Floats) -> str:
    return "These two" if members.shape[1] == 2 else f"Groups {min(a, b) + 1} and {max(a, b) + 1}"
