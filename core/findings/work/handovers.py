"""Two consecutive events of one case, by different people."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Floats, Ints
from ...model.eventlog import EventLog


@dataclass(frozen=True, eq=False)
class Handovers:
    giver: Ints
    taker: Ints
    wait: Floats
    """In seconds, from the end of the first event, or else its start. NaN without times."""
    returned: Bools
    """Whether the taker's next hand-over of the case was to the giver."""
    turn: Ints
    """How many hand-overs the case had before."""
    day: Ints

    def between(self, node: Ints, names: "pd.Index[str]") -> pd.DataFrame:
        """`from`, `to`, `count`, `median_wait` and `passed back`, the most first.

        `node` gives each person an index into `names`.
        """
        codes, pairs = pd.factorize(node[self.giver] * len(names) + node[self.taker])
        columns = {
            "from": names[pairs // len(names)],
            "to": names[pairs % len(names)],
            "count": np.bincount(codes, minlength=len(pairs)),
            "median_wait": pd.Series(self.wait).groupby(codes).median().to_numpy(),
            "passed back": np.bincount(codes[self.returned], minlength=len(pairs)),
        }
        table = pd.DataFrame(columns)
        return table.sort_values("count", ascending=False, kind="stable", ignore_index=True)

    def only(self, kept: Bools) -> "Handovers":
        return Handovers(*(values[kept] for values in vars(self).values()))


def handovers(log: EventLog, skipped: Bools) -> Handovers:
    """An event with no person, or by one of the `skipped`, breaks the chain."""
    assert log.case is not None and log.row is not None
    numbers = np.where(skipped, -1, np.arange(len(skipped)))
    person, case, row = numbers[log.owner][log.session], log.case, log.row
    start = np.zeros(len(row), "datetime64[us]") if log.instant is None else log.instant
    if (others := log.unowned) and others.case is not None:
        person = np.append(person, np.full(len(others.row), -1))
        case, row = np.append(case, others.case), np.append(row, others.row)
        start = np.append(
            start, start[:1].repeat(len(others.row)) if others.instant is None else others.instant
        )
    order = _by_case_and_time(case, start.view(np.int64), row)
    person, case = person[order], case[order]
    changes = np.flatnonzero((np.diff(person) != 0) | (np.diff(case) != 0))
    giver, taker = person[changes], person[changes + 1]
    real = (case[changes] == case[changes + 1]) & (case[changes] >= 0) & (giver >= 0) & (taker >= 0)
    returned = np.append(real[1:] & (taker[1:] == giver[:-1]), False)[: len(real)]
    first, second = order[changes[real]], order[changes[real] + 1]
    done = (
        start[first]
        if log.end is None
        else np.where(np.isnat(log.end[first]), start[first], log.end[first])
    )
    wait = (start[second] - done) / np.timedelta64(1, "s")
    cases = case[changes[real]]
    return Handovers(
        giver[real],
        taker[real],
        wait * np.nan if log.instant is None else wait,
        returned[real],
        np.arange(len(cases)) - np.searchsorted(cases, cases),
        (start if log.local is None else log.local)[second].astype("datetime64[D]").view(np.int64),
    )


def _by_case_and_time(case: Ints, time: Ints, row: Ints) -> Ints:
    """Ties keep the order of the file, where a case's events are mostly in order already."""
    places = np.full(row.max() + 1, -1)
    places[row] = np.arange(len(row))
    in_file = places[places >= 0]
    # One key for both is far quicker to sort than a stable sort of cases.
    order = in_file[
        np.sort(case[in_file].astype(np.int64) << 32 | np.arange(len(row))) & 0xFFFFFFFF
    ]
    if ((np.diff(time[order]) < 0) & (np.diff(case[order]) == 0)).any():
        order = order[np.lexsort((time[order], case[order]))]
    return np.asarray(order)
