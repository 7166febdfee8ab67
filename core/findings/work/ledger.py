"""Who did which work on which day. Everyone in the log counts, however little they did."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Ints
from ...base.memo import lazy
from ...methods.areas import choose_areas
from ...model.eventlog import EventLog

YEAR, HALF_YEAR = 365, 183
FEWEST_DAYS = 9
"""In a shorter log, nothing is old."""


@dataclass(frozen=True, eq=False)
class Ledger:
    names: tuple[str, ...]
    """Of the kinds of work."""
    people: tuple[str, ...]
    automatic: Bools
    """Per person."""
    rows: pd.DataFrame
    """`work`, `person`, `day` and `count`, in order of day. Days count from 1970."""
    seen: pd.DataFrame
    """`person` and `day`, for any work at all."""
    timed: bool
    noun: tuple[str, str] = ("activity", "activities")
    unit: str = "event"
    lasts: bool = False
    """Whether the work is still there when nobody does it, as code is."""

    @classmethod
    def of(cls, log: EventLog, automatic: Bools) -> "Ledger":
        rows = tally(log, np.arange(len(log.activity)), log.activity, len(log.activities))
        seen = rows[["person", "day"]].drop_duplicates()
        return cls(log.activities, log.actors, automatic, rows, seen, log.local is not None)

    def of_areas(self, log: EventLog, folder: str | None) -> "Ledger":
        """With areas for activities. What someone does in an area at one moment counts once."""
        files, work = log.files, log.files.parts
        if self.timed and log.local is not None:
            # The areas should show today's work as well as the old.
            now = log.local[files.row].astype("datetime64[D]").view("i8") > self.end - 2 * YEAR
            work = work / work.sum() + work * now / max((work * now).sum(), 1)
        names, area = choose_areas(files.paths, files.total(work), folder)
        moment = files.row if log.instant is None else log.instant[files.row]
        touches = {
            "who": log.owner[log.session[files.row]],
            "when": moment,
            "area": area[files.file],
        }
        kept = ~pd.DataFrame(touches).duplicated().to_numpy() & (area[files.file] >= 0)
        return replace(
            self,
            names=tuple(names),
            rows=tally(log, files.row[kept], area[files.file[kept]], len(names)),
            noun=("area", "areas"),
            unit="commit" if log.is_history else "event",
            lasts=log.is_history,
        )

    def between(self, first: float, last: float) -> "Ledger":
        rows, seen = (table[table["day"].between(first, last)] for table in (self.rows, self.seen))
        return replace(self, rows=rows, seen=seen)

    @property
    def start(self) -> int:
        return int(self.seen["day"].iloc[0])

    @property
    def end(self) -> int:
        return int(self.seen["day"].iloc[-1])

    @property
    def span(self) -> int:
        return self.end - self.start + 1

    @property
    def ages(self) -> bool:
        return self.span >= FEWEST_DAYS

    @property
    def window(self) -> int:
        """How many of the last days count as now."""
        return min(YEAR, round(self.span / 3)) if self.ages else self.span

    @property
    def lately(self) -> str:
        if not self.ages:
            return "in the log"
        return "in the last year" if self.window == YEAR else f"in the last {self.window} days"

    @lazy
    def last_seen(self) -> Ints:
        last = np.full(len(self.people), np.iinfo(np.int32).min)
        np.maximum.at(last, self.seen["person"], self.seen["day"])
        return last

    @lazy
    def present(self) -> Bools:
        """Per person, whether they can still be asked."""
        return (self.last_seen > self.end - self.window) & ~self.automatic

    @lazy
    def shares(self) -> pd.DataFrame:
        """A row per work and person, best first: `count`, `recent`, `share`, `first` and `last`.

        `share` halves what was done for every half year of its age, or less in a short log.
        """
        age = self.end - self.rows["day"]
        half_life = min(HALF_YEAR, self.span / 6) if self.ages else np.inf
        rows = self.rows.assign(
            recent=self.rows["count"] * (age < self.window),
            share=self.rows["count"] * 0.5 ** (age / half_life),
        )
        grouped = rows.groupby(["work", "person"])
        table = grouped[["count", "recent", "share"]].sum()
        table = table.assign(first=grouped["day"].first(), last=grouped["day"].last()).reset_index()
        table["share"] = (table["share"] / table.groupby("work")["share"].transform("sum")).round(
            12
        )
        order = ["work", "share", "last"]
        return table.sort_values(order, ascending=[True, False, False], ignore_index=True)

    def name_of(self, person: "pd.Series[int]") -> "pd.Series[str]":
        return person.map(dict(enumerate(self.people))).astype("str")

    def date_of(self, day: "pd.Series[int]") -> "pd.Series[str]":
        dates = pd.to_datetime(day, unit="D").dt.strftime("%Y-%m-%d")
        return dates.where(np.full(len(day), self.timed)).astype("str")


def tally(log: EventLog, events: Ints, work: Ints, kinds: int) -> pd.DataFrame:
    """The rows of a ledger, from events and the work of each."""
    person = log.owner[log.session[events]].astype(np.int64)
    day = 0 * person if log.local is None else log.local[events].astype("datetime64[D]").view("i8")
    first, people = day.min(), len(log.actors)
    codes, keys = pd.factorize(((day - first) * people + person) * kinds + work, sort=True)
    columns = {
        "work": keys % kinds,
        "person": keys // kinds % people,
        "day": keys // kinds // people + first,
        "count": np.bincount(codes, minlength=len(keys)),
    }
    return pd.DataFrame(columns)
