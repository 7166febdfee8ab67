"""An event log as integer arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Bools, Ints
from ..base.memo import lazy
from ..base.words import count
from .files import Files


@dataclass(frozen=True, eq=False)
class Unowned:
    """Events that name nobody, or someone who was left out. They still stand in their cases."""

    activity: Ints
    """An index into the log's activities. It is -1 for another one, or if a person was named."""
    case: Ints | None
    instant: NDArray[np.datetime64] | None
    row: Ints


@dataclass(frozen=True, eq=False)
class EventLog:
    """Events in order of person, session and time. Tied events keep their file order.

    Names are sorted and all in use, so comparing two codes compares the names. A person's
    sessions are in order of their first event.
    """

    actors: tuple[str, ...]
    activities: tuple[str, ...]
    activity: Ints
    """Per event, an index into `activities`."""
    bounds: Ints
    """Session `s` holds the events `bounds[s]:bounds[s + 1]`. None is empty."""
    owner: Ints
    """Per session, an index into `actors`."""
    session_names: "pd.Index[str]"
    """Per session, its value in the session column, or else its day or start time."""
    instant: NDArray[np.datetime64] | None
    """Per event, in UTC microseconds. `None` for a log without times."""
    local: NDArray[np.datetime64] | None
    """Per event, the clock time as written."""
    labels: pd.DataFrame
    """A row per actor, indexed by name, and a text column per known label. Unknown is missing."""
    rows_read: int
    dropped: Mapping[str, int] = field(default_factory=dict)
    """Rows that gave no event, by reason. With the events they add up to `rows_read`."""
    notes: tuple[str, ...] = ()
    bots: frozenset[int] = frozenset()
    """The actors that are named like bots, which pseudonyms would hide."""
    case: Ints | None = None
    """Per event, a number for its case, or -1 if it has none."""
    end: NDArray[np.datetime64] | None = None
    """Per event, the instant at which it ended. NaT where that is unknown."""
    area: "pd.Series[str] | None" = None
    """Per event, where the work was. An event in several files has a line for each."""
    labels_then: pd.DataFrame = field(default_factory=pd.DataFrame)
    """Per event, each label column of the log as it stood at the time."""
    row: Ints | None = None
    """In a log with cases, each event's place in the file, which orders ties."""
    unowned: Unowned | None = None
    is_history: bool = False
    """Whether it lists commits. Its areas are then the files that are left, by their last names."""

    @lazy
    def files(self) -> Files:
        assert self.area is not None
        return Files.of(self.area)

    @lazy
    def session(self) -> Ints:
        """Per event, the number of its session."""
        return np.repeat(np.arange(len(self.owner), dtype=np.int32), np.diff(self.bounds))

    @lazy
    def events_per_actor(self) -> Ints:
        return np.bincount(self.owner, np.diff(self.bounds), len(self.actors)).astype(np.int64)

    def without_repeats(self) -> "EventLog":
        """Only the first event of each run of one activity in a session."""
        keep = np.r_[True, np.diff(self.activity) != 0]
        keep[self.bounds[:-1]] = True
        repeats = int((~keep).sum())
        return replace(
            self,
            **{
                name: _only(values, keep)
                for name in (
                    "activity",
                    "instant",
                    "local",
                    "case",
                    "end",
                    "area",
                    "labels_then",
                    "row",
                )
                if (values := getattr(self, name)) is not None and len(values)
            },
            bounds=np.r_[0, np.cumsum(keep)][self.bounds],
            dropped={**self.dropped, "repeats": repeats},
            notes=(*self.notes, f"Collapsed {count(repeats, 'repeat')} of the activity before."),
        )

    def in_pieces(self, pieces: int) -> tuple["EventLog", Ints]:
        """The log with each session cut into up to `pieces`, and per piece its old session."""
        offsets = np.diff(self.bounds)[:, None] * np.arange(pieces) // pieces
        starts = np.unique(self.bounds[:-1, None] + offsets)
        whole = self.session[starts]
        bounds, names = np.append(starts, self.bounds[-1]), self.session_names[whole]
        return replace(self, bounds=bounds, owner=self.owner[whole], session_names=names), whole


def _only(values: Any, keep: Bools) -> Any:
    return values[keep] if isinstance(values, np.ndarray) else values[keep].reset_index(drop=True)
