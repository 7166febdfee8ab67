"""Event logs, whose items are people."""

from dataclasses import dataclass
from datetime import timezone
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..people import People
from ..pseudonyms import Pseudonyms
from ..read import Table, guess_columns
from ..settings import NO_COLUMN, Settings
from .kind import Kind, Preset

if TYPE_CHECKING:
    from ..dataset import Dataset


@dataclass(frozen=True)
class LogOverview:
    """Counted before the minimum of events is applied."""

    rows_read: int
    events: int
    actors: int
    activities: int
    sessions: int
    first: str | None
    last: str | None
    """ISO times with the offset as written, or `None` for a log without times."""
    dropped: dict[str, int]
    columns: dict[str, list[str]]
    labels: list[str]
    notes: tuple[str, ...]

    @property
    def figures(self) -> dict[str, str]:
        return {
            "People": f"{self.actors:,}",
            "Events": f"{self.events:,}",
            "Activities": f"{self.activities:,}",
            "Sessions": f"{self.sessions:,}",
            "From": self.first[:10] if self.first else "No times",
            "To": self.last[:10] if self.last else "No times",
        }


def _overview(dataset: "Dataset", settings: Settings) -> LogOverview:
    log, columns = dataset.log(settings), dataset.columns(settings)
    first = last = None
    if log.instant is not None and log.local is not None:
        first, last = (
            _written(pd.Timestamp(log.local[event]), pd.Timestamp(log.instant[event]))
            for event in (log.instant.argmin(), log.instant.argmax())
        )
    used: dict[str, list[str | None]] = {
        "actor": [columns.actor],
        "activity": list(columns.activity),
        "time": [columns.time],
        "session": [columns.session],
    }
    return LogOverview(
        rows_read=log.rows_read,
        events=len(log.activity),
        actors=len(log.actors),
        activities=len(log.activities),
        sessions=len(log.owner),
        first=first,
        last=last,
        dropped=dict(log.dropped),
        columns={role: [name for name in names if name] for role, names in used.items()},
        labels=list(log.labels.columns),
        notes=log.notes,
    )


def _written(local: pd.Timestamp, instant: pd.Timestamp) -> str:
    offset = local - instant
    return (local.tz_localize(timezone(offset)) if offset else local).isoformat()


def _fits(table: Table) -> bool:
    columns = guess_columns(table, Settings())
    return bool(
        columns.actor
        and columns.activity
        and (columns.time or columns.rival_times or columns.session)
    )


def _guesses(dataset: "Dataset", settings: Settings) -> dict[str, Any]:
    columns = dataset.columns(settings)
    return {
        "actor": columns.actor,
        "activity": columns.activity,
        "time": columns.time or NO_COLUMN,
        "session": columns.session or NO_COLUMN,
        "label": columns.label,
    }


PEOPLE = Kind(
    key=People.plural,
    named_by=("activity", "session"),
    fits=_fits,
    items=lambda dataset, settings: dataset.people(settings),
    overview=_overview,
    guesses=_guesses,
    pseudonyms=lambda dataset, settings: Pseudonyms.of(dataset.log(settings)),
    defaults=lambda *_: ("habits", "spectral"),
    study=Preset(
        name="the role study's method",
        settings={"distance": "cophenetic", "method": "average", "noise": 0.2},
        note="This is the role study's pipeline: process trees by IMf, the cophenetic distance and "
        "average linkage. The study leaves some rules open, and these are ours: the depth of "
        "optional steps and of loops, the cap on activities per tree, and the minimum of events.",
    ),
)
