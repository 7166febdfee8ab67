"""The counts that say what was read."""

from dataclasses import dataclass
from datetime import timezone

import pandas as pd

from .dataset import Dataset
from .settings import Settings


@dataclass(frozen=True)
class Overview:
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


def overview(dataset: Dataset, settings: Settings) -> Overview:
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
    return Overview(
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
