"""Event logs, whose items are people."""

from dataclasses import dataclass, replace
from datetime import timezone
from typing import Any

import pandas as pd

from ...charts.style import GREY
from ...methods.distance import Distance
from ...methods.trees.models import Models
from ...model.eventlog import EventLog
from ...model.finding import Block, Card, Heading, Listing
from ...model.settings import NO_COLUMN, Settings, Stage
from ...privacy.masking import mask_log
from ...privacy.names import Names, names_in, names_in_staff_list, with_labels
from ...privacy.pseudonyms import Pseudonyms
from ...read.columns.guessing import OPTIONAL_ROLES, Columns, guess_columns
from ...read.events.reader import read_events
from ...read.tables.table import Table
from ..inputs import Inputs
from ..kind import Kind, Overview, Preset, headers_by_role
from .automatic import automatic_accounts, without_bots
from .distances.registry import BETWEEN_PEOPLE
from .items import People
from .recording import LogRecording, TeamRecording


@dataclass(frozen=True, kw_only=True)
class LogOverview(Overview):
    """Counted before the minimum of events is applied."""

    events: int
    actors: int
    activities: int
    sessions: int
    cases: int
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
            **({"Cases": f"{self.cases:,}"} if self.cases else {}),
            "From": self.first[:10] if self.first else "No times",
            "To": self.last[:10] if self.last else "No times",
        }


class _People(Kind[EventLog, People]):
    key = People.plural
    named_by = ("activity", "session", "case")
    distances = BETWEEN_PEOPLE
    study = Preset(
        settings={"distance": "cophenetic", "method": "average", "noise": 0.2},
        note="This is the role study's pipeline: process trees by IMf, the cophenetic distance and "
        "average linkage. The study leaves some rules open, and these are ours: the depth of "
        "optional steps and of loops, the cap on activities per tree, and the minimum of events.",
    )

    def fits(self, table: Table) -> float:
        return guess_columns(table, Settings()).make_a_log

    def read(self, inputs: Inputs, settings: Settings) -> EventLog:
        return read_events(inputs.table(settings), settings, inputs.label_table)

    def names(self, inputs: Inputs, settings: Settings) -> Names:
        log, columns = self.load(inputs, settings), log_columns(inputs, settings)
        table, staff, safe = inputs.table(settings), inputs.label_table, settings.safe_columns
        # A column that is headed just "name" may well be the activity.
        skipped = [*safe, *(header for header in columns.activity if header.casefold() == "name")]
        are_ours = table.is_history and columns.activity == ("activity",)
        names = Names(
            people=log.actors,
            others=[*names_in([table, staff], skipped), *names_in_staff_list(staff, safe)],
            texts=() if are_ours else log.activities,
            own_words=log.activities if are_ours else (),
            files=inputs.files(settings),
        )
        return with_labels(names, log.labels, safe)

    def mask(self, data: EventLog, pseudonyms: Pseudonyms, settings: Settings) -> EventLog:
        return mask_log(data, pseudonyms, settings)

    def items_in(self, data: EventLog, settings: Settings) -> People:
        people = People.of(data, settings.min_events)
        return without_bots(people) if settings.skip_bots else people

    def overview(self, inputs: Inputs, settings: Settings) -> LogOverview:
        log = self.load(inputs, settings)
        first = last = None
        if log.instant is not None and log.local is not None:
            first, last = (
                _written(pd.Timestamp(log.local[event]), pd.Timestamp(log.instant[event]))
                for event in (log.instant.argmin(), log.instant.argmax())
            )
        return LogOverview(
            rows_read=log.rows_read,
            events=len(log.activity),
            actors=len(log.actors),
            activities=len(log.activities),
            sessions=len(log.owner),
            cases=0 if log.case is None else len(pd.unique(log.case[log.case >= 0])),
            first=first,
            last=last,
            dropped=dict(log.dropped),
            columns=headers_by_role(self.guesses(inputs, settings)),
            labels=list(log.labels.columns),
            notes=log.notes,
        )

    def guesses(self, inputs: Inputs, settings: Settings) -> dict[str, Any]:
        columns = log_columns(inputs, settings)
        optional = {role: getattr(columns, role) or NO_COLUMN for role in OPTIONAL_ROLES}
        return {
            "actor": columns.actor,
            "activity": columns.activity,
            "label": columns.label,
        } | optional

    def defaults(self, inputs: Inputs, settings: Settings) -> tuple[str, str]:
        return "ways", "auto"

    def recording(self, items: People, distance: Distance) -> LogRecording:
        return (TeamRecording if distance.group == "team" else LogRecording)(items)

    def oddities(self, items: People) -> list[Block]:
        title, found = "Likely automatic accounts", automatic_accounts(items)
        if found.empty:
            limit = " The log has no times, so some would be missed." * (items.log.local is None)
            return [
                Heading(title, f"No account stands out in two ways that suggest a program.{limit}")
            ]
        advice = "To group without them, leave out bots under Tidying on the Data page."
        if len(found) > MOST_CARDS:
            return [Heading(title, advice), Listing(found, file="automatic-accounts.csv")]
        cards = map(Card, found["id"], found["reasons"], [GREY] * len(found))
        return [Heading(title, advice), *cards]


PEOPLE = _People()
MOST_CARDS = 5


def log_columns(inputs: Inputs, settings: Settings) -> Columns:
    """Remembered here too, so that an error hides names under pseudonyms."""
    return inputs.remember(
        Stage.LOG, settings, "columns", lambda: guess_columns(inputs.table(settings), settings)
    )


def models_of(inputs: Inputs, settings: Settings) -> Models:
    people = PEOPLE.items(inputs, settings)
    models = people.models(settings)
    return replace(models, notes=people.notes + models.notes)


def _written(local: pd.Timestamp, instant: pd.Timestamp) -> str:
    offset = local - instant
    return (local.tz_localize(timezone(offset)) if offset else local).isoformat()
