"""Counts per session: of activities, of consecutive pairs, and of activities by prior pause."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ...base.memo import lazy
from ...model.eventlog import EventLog
from .drift import PERIODS, Drift, changes_work, drift_in, periods_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

PAUSE_LIMITS = 4 ** np.arange(9)
"""In seconds. Bucket 0 holds pauses under a second, and each next one reaches four times as far."""


@dataclass(frozen=True, eq=False)
class Counts:
    matrix: "csr_array"
    """A row per session and a column per habit that occurs."""
    before: Ints
    """Per column: the previous activity for a pair, the bucket for a pause, else 0."""
    activity: Ints


@dataclass(frozen=True, eq=False)
class Habits:
    log: EventLog

    @lazy
    def activities(self) -> Counts:
        return self._count(slice(None), np.zeros(1, np.int64))

    @lazy
    def pairs(self) -> Counts:
        return self._count(self._followers, self.log.activity[self._followers - 1])

    @lazy
    def switches(self) -> Counts:
        """The pairs of two different activities, which a row that comes twice leaves alone."""
        pairs, kept = self.pairs, self.pairs.before != self.pairs.activity
        return Counts(pairs.matrix[:, kept], pairs.before[kept], pairs.activity[kept])

    @lazy
    def drifts(self) -> tuple[Drift, Drift]:
        """Of the activities, and of the switches."""
        period = periods_of(self.log, PERIODS)
        if changes_work(self.activities.matrix, period):
            period = np.zeros_like(period)
        single = drift_in(self.log, self.activities.matrix, period)
        double = drift_in(self.log, self.switches.matrix, period)
        passing = single.passing[self.switches.before] | single.passing[self.switches.activity]
        return single, replace(double, passing=passing)

    @lazy
    def pauses(self) -> Counts:
        instant, events = self.log.instant, self._followers
        if instant is None:
            return self._count(events[:0], events[:0])
        seconds = (instant[events] - instant[events - 1]) // np.timedelta64(1, "s")
        return self._count(events, np.searchsorted(PAUSE_LIMITS, seconds, side="right"))

    @lazy
    def cases(self) -> "csr_array":
        """A row per session, and a column per case or else per file."""
        from scipy.sparse import csr_array

        log = self.log
        if log.case is None:
            events, case = log.files.row, log.files.file
        else:
            events, case = np.flatnonzero(log.case >= 0), log.case[log.case >= 0]
        cells = np.ones(len(case), np.float32), (log.session[events], case)
        return csr_array(cells, shape=(len(log.owner), case.max(initial=0) + 1))

    @lazy
    def matrix(self) -> "csr_array":
        """The three kinds of count, side by side."""
        from scipy.sparse import hstack

        return hstack([self.activities.matrix, self.pairs.matrix, self.pauses.matrix], "csr")

    @property
    def _followers(self) -> Ints:
        """The events that have another before them in their session."""
        return np.flatnonzero(np.diff(self.log.session) == 0) + 1

    def _count(self, events: Ints | slice, before: Ints) -> Counts:
        from scipy.sparse import csr_array

        log, width = self.log, len(self.log.activities)
        column, habit = pd.factorize(
            before.astype(np.int64) * width + log.activity[events], sort=True
        )
        cells = np.ones(len(column), np.float32), (log.session[events], column.astype(np.int32))
        matrix = csr_array(cells, shape=(len(log.owner), len(habit)))
        return Counts(matrix, habit // width, habit % width)
