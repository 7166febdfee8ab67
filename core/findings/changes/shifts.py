"""Changes to the whole log, such as a new system, a new rule or a renamed activity."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints
from ...base.words import count_people, day_in_words, listing, percent
from ...kinds.people.habits import Counts
from ..work.ledger import Ledger
from .breaks import placed
from .moves import Change

SLICES, REACH = 60, 6
"""Each date is judged by so many slices of the log on either side."""
MOST_PEOPLE, MOST_ACTIVITIES = 300, 300
FEWEST_EVENTS, FEWEST_PEOPLE = 10, 4
SMALLEST, BEYOND_LUCK = 0.1, 6
MOST_SHIFTS = 6
COMMON, SAME_PLACE = 20, 0.6


@dataclass(frozen=True)
class Shift:
    day: int
    what: str
    renamed: tuple[tuple[str, str], ...] = ()
    """Each an old name and its new one."""

    @property
    def sentence(self) -> str:
        names = [f"“{old}” became “{new}”" for old, new in self.renamed]
        parts = [f"it seems that {listing(names, 3)}"] * bool(names) + [self.what] * bool(self.what)
        return f"About {day_in_words(self.day)}, {'. Also, '.join(parts)}."


def find_shifts(
    ledger: Ledger, switches: Counts, shared: Sequence[Change], numbers: Ints
) -> list[Shift]:
    """`numbers` gives the people of the `shared` changes their number in the ledger."""
    near, renames = max(7, ledger.span // 20), _renames(ledger, switches)
    # With a renaming undone, what is left is what else changed.
    same = {new: old for _, old, new in renames}
    rows = ledger.rows.assign(work=ledger.rows["work"].replace(same))
    shifts = [Shift(day, _difference(ledger, rows, day, "the work")) for day in _steps(rows)]
    for day, old, new in renames:
        pair = ((ledger.names[old], ledger.names[new]),)
        at = next((n for n, shift in enumerate(shifts) if abs(shift.day - day) <= near), None)
        if at is None:
            shifts.append(Shift(day, "", pair))
        else:
            shifts[at] = replace(shifts[at], renamed=shifts[at].renamed + pair)
    days = np.array([change.days.at for change in shared], np.int64)
    who = numbers[[change.person for change in shared]]
    for day in days[
        np.argsort(-(abs(days - days[:, None]) <= near // 2).sum(axis=1), kind="stable")
    ]:
        together = abs(days - day) <= near // 2
        if together.sum() >= 3 and all(abs(shift.day - day) > 2 * near for shift in shifts):
            theirs, middle = (
                rows[rows["person"].isin(who[together])],
                int(np.median(days[together])),
            )
            whose = f"the work of {count_people(theirs['person'].nunique())}"
            shifts.append(Shift(middle, _difference(ledger, theirs, middle, whose)))
    return sorted(shifts, key=lambda shift: shift.day)


def _steps(rows: pd.DataFrame) -> list[int]:
    """The days on which the same people, taken together, began to do other things."""
    busiest = [
        rows.groupby(key)["count"].sum().nlargest(most).index
        for key, most in (("person", MOST_PEOPLE), ("work", MOST_ACTIVITIES))
    ]
    rows = rows[rows["person"].isin(busiest[0]) & rows["work"].isin(busiest[1])]
    seen = rows[["person", "day"]].drop_duplicates()["day"]
    edges = np.unique(seen.quantile(np.arange(SLICES) / SLICES, "lower"))
    # A shorter reach than a week would take weekends for shifts.
    edges = edges[np.unique((edges - edges[0]) // 2, return_index=True)[1]]
    person, work = (
        busiest[0].get_indexer(pd.Index(rows["person"])),
        busiest[1].get_indexer(pd.Index(rows["work"])),
    )
    sums = np.zeros((len(edges) + 1, len(busiest[0]), len(busiest[1])))
    np.add.at(sums, (np.searchsorted(edges, rows["day"], "right"), person, work), rows["count"])
    sums = sums.cumsum(axis=0)
    found: dict[int, tuple[float, Floats]] = {}
    for cut in range(REACH // 2, len(edges) - REACH // 2 + 1):
        before, after = (
            sums[cut] - sums[max(cut - REACH, 0)],
            sums[min(cut + REACH, len(edges))] - sums[cut],
        )
        both = np.minimum(before.sum(axis=1), after.sum(axis=1)) >= FEWEST_EVENTS
        if (number := int(both.sum())) >= FEWEST_PEOPLE:
            steps = _shares(after[both]) - _shares(before[both])
            agreement = steps @ steps.T
            np.fill_diagonal(agreement, 0)
            # Were each as likely to go the other way, the agreement would be 0 with this spread.
            sure = agreement.sum() / max(np.sqrt(2 * (agreement**2).sum()), 1e-12)
            mean = steps.mean(axis=0)
            size = (
                np.abs(mean).sum()
                / 2
                * np.sqrt(
                    max(agreement.sum(), 0) / (number * (number - 1)) / max(mean @ mean, 1e-12)
                )
            )
            if sure >= min(BEYOND_LUCK, 0.55 * number) and size >= SMALLEST:
                found[cut] = size, mean
    days: dict[int, int] = {}
    for cut in sorted(found, key=lambda cut: -found[cut][0]):
        if len(days) < MOST_SHIFTS and all(abs(cut - other) > REACH for other in days):
            around = rows["day"].between(
                edges[max(cut - 3, 0)], np.append(edges, np.inf)[min(cut + 3, len(edges))]
            )
            along = (found[cut][1][work] * rows["count"])[around].groupby(rows["day"]).sum()
            scores = along / rows[around].groupby("day")["count"].sum()
            days[cut] = int(scores.index[placed(scores.to_numpy()).at])
    return [*days.values()]


def _shares(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def _difference(ledger: Ledger, rows: pd.DataFrame, day: int, whose: str) -> str:
    near = rows[abs(rows["day"] - day + 0.5) <= max(14, ledger.span // 10)]
    sides = [
        near[side].groupby("work")["count"].sum()
        for side in (near["day"] < day, near["day"] >= day)
    ]
    table = pd.concat([side / side.sum() for side in sides], axis=1, keys=["old", "new"]).fillna(0)
    gaps = (table["new"] ** 0.5 - table["old"] ** 0.5) * abs(table["new"] - table["old"]) ** 0.5
    parts = [
        f"“{ledger.names[work]}” went from {percent(old)} to {percent(new)}"
        for work, old, new in table.loc[gaps.abs().nlargest(3).index].itertuples()
    ]
    return f"{whose} changed: {listing(parts)}"


def _renames(ledger: Ledger, switches: Counts) -> list[tuple[int, int, int]]:
    """Days on which one activity ends and another takes its place, for the same people."""
    days = ledger.rows.groupby("work")["day"].agg(["min", "max", "nunique"])
    days["count"] = ledger.rows.groupby("work")["count"].sum()
    days = days[(days["count"] >= COMMON) & (days["nunique"] >= 5)]
    works, (first, last, number, events) = days.index.to_numpy(), days.to_numpy().T
    pause, rate = 3 + 3 * (last - first + 1) / number, events / (last - first + 1)
    ended, begun = last < ledger.end - 3 * pause, first > ledger.start + 3 * pause
    doers, pairs = ledger.shares.groupby("work")["person"].agg(set)[works].tolist(), []
    for old in np.flatnonzero(ended).tolist():
        gap, ratio = first - last[old], abs(np.log(rate / rate[old]))
        for new in np.flatnonzero(
            begun & (gap >= -1) & (gap <= pause[old]) & (ratio <= 0.7)
        ).tolist():
            alike = np.minimum(
                *(_company(switches, works[one], len(ledger.names)) for one in (old, new))
            )
            if len(doers[old] & doers[new]) >= 2 and alike.sum() >= SAME_PLACE:
                pairs.append(
                    (
                        ratio[new] / 2 - alike.sum(),
                        int(first[new]),
                        int(works[old]),
                        int(works[new]),
                    )
                )
    found: list[tuple[int, int, int]] = []
    for _, day, old, new in sorted(pairs):
        if all(old != one and new != other for _, one, other in found):
            found.append((day, old, new))
    return found


def _company(switches: Counts, activity: int, width: int) -> Floats:
    """The shares of what comes just before an activity, and of what comes just after."""
    times = switches.matrix.sum(axis=0)
    ends = (switches.before, switches.activity), (switches.activity, switches.before)
    company = np.concatenate(
        [np.bincount(other, times * (own == activity), width) for other, own in ends]
    )
    return np.asarray(company / max(company.sum(), 1))
