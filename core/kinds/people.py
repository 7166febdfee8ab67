"""Event logs, whose items are people."""

from dataclasses import dataclass, replace
from datetime import timezone
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..explain.automatic import without_bots
from ..people.eventlog import EventLog
from ..people.items import People
from ..pseudonyms import Pseudonyms
from ..read import Columns, guess_columns, read_events
from ..read.tidying import likely_aliases
from ..settings import NO_COLUMN, NameSets, Settings, Stage
from ..trees.models import Models
from .kind import Kind, Overview, Preset

if TYPE_CHECKING:
    from ..dataset import Dataset


@dataclass(frozen=True, kw_only=True)
class LogOverview(Overview):
    """Counted before the minimum of events is applied."""

    events: int
    actors: int
    activities: int
    sessions: int
    first: str | None
    last: str | None
    """ISO times with the offset as written, or `None` for a log without times."""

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


def log_columns(dataset: "Dataset", settings: Settings) -> Columns:
    return dataset.remember(
        Stage.LOG, settings, "columns", lambda: guess_columns(dataset.table(settings), settings)
    )


def event_log(dataset: "Dataset", settings: Settings) -> EventLog:
    settings = replace(settings, kind=People.plural)

    def read() -> EventLog:
        if settings.pseudonyms:
            named = event_log(dataset, replace(settings, pseudonyms=False))
            return dataset.pseudonyms(settings).mask_log(named)
        return read_events(dataset.table(settings), dataset.shown(settings), dataset.label_table)

    return dataset.remember(Stage.LOG, settings, "log", read)


def people_of(dataset: "Dataset", settings: Settings) -> People:
    def gather() -> People:
        people = People.of(event_log(dataset, settings), settings.min_events)
        return without_bots(people) if settings.skip_bots else people

    return dataset.remember(Stage.ITEMS, replace(settings, kind=People.plural), "people", gather)


def models_of(dataset: "Dataset", settings: Settings) -> Models:
    people = people_of(dataset, settings)
    models = people.models(settings)
    return replace(models, notes=people.notes + models.notes)


def suggested_merges(dataset: "Dataset", settings: Settings) -> NameSets:
    """Names that look like one person's, the most active first."""

    def suggest() -> NameSets:
        log = event_log(dataset, replace(settings.unfiltered, pseudonyms=False))
        names = [log.actors[actor] for actor in (-log.events_per_actor).argsort(kind="stable")]
        cells, actor = dataset.table(settings).cells, log_columns(dataset, settings).actor
        mail = [name for name in cells.columns if "mail" in name.lower() and name != actor][:1]
        pairs = cells[[actor, *mail]].drop_duplicates().to_numpy() if mail else ()
        merged = replace(settings, merge_people=likely_aliases(names, pairs))
        return dataset.shown(merged).merge_people

    return dataset.remember(Stage.LOG, settings.unfiltered, "aliases", suggest)


def _overview(dataset: "Dataset", settings: Settings) -> LogOverview:
    log, columns = event_log(dataset, settings), log_columns(dataset, settings)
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


def _guesses(dataset: "Dataset", settings: Settings) -> dict[str, Any]:
    columns = log_columns(dataset, settings)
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
    fits=lambda table: guess_columns(table, Settings()).make_a_log,
    items=people_of,
    overview=_overview,
    guesses=_guesses,
    pseudonyms=lambda dataset, settings: Pseudonyms.of(event_log(dataset, settings)),
    defaults=lambda *_: ("habits", "spectral"),
    study=Preset(
        settings={"distance": "cophenetic", "method": "average", "noise": 0.2},
        note="This is the role study's pipeline: process trees by IMf, the cophenetic distance and "
        "average linkage. The study leaves some rules open, and these are ours: the depth of "
        "optional steps and of loops, the cap on activities per tree, and the minimum of events.",
    ),
)
