"""Event logs, whose items are people."""

from dataclasses import dataclass, replace
from datetime import timezone
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..errors import InputError
from ..explain.automatic import without_bots
from ..people.eventlog import EventLog
from ..people.items import People
from ..privacy.masking import mask_log, mask_session
from ..privacy.names import Names, names_in, names_in_staff_list, with_labels
from ..read import Columns, guess_columns, read_events
from ..read.second_file import like, without_owners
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
    # Bots are left out later, since it takes the whole log to spot them.
    settings = dataset.real(replace(settings, kind=People.plural, skip_bots=False))
    if not settings.pseudonyms:
        settings = replace(settings, safe_columns=(), pseudonym_salt=None)

    def read() -> EventLog:
        if settings.pseudonyms:
            named = event_log(dataset, replace(settings, pseudonyms=False))
            return mask_log(named, dataset.pseudonyms(settings), settings)
        return read_events(dataset.table(settings), settings, dataset.label_table)

    return dataset.remember(Stage.LOG, settings, "log", read)


def second_log(
    first: "Dataset", settings: Settings, second: "Dataset", *, has_owners: bool = True
) -> EventLog:
    """Another file, read like the first where it can be, and under the same pseudonyms.

    Filters on people and dates are the first file's own.
    """
    real = first.real(settings)
    plain = replace(
        real.as_written,
        label=(),
        **{name: getattr(real, name) for name in _OF_ACTIVITIES},
    )
    try:
        log, used = _read_like(second, log_columns(first, real), plain, has_owners)
    except InputError as error:
        raise (second.masked_error(error, settings) if settings.pseudonyms else error) from None
    if not settings.pseudonyms:
        return log
    own, table = first.pseudonyms(settings), second.table(used)
    strangers = [*log.actors, *names_in([table], (*(used.activity or ()), *real.safe_columns))]
    both = replace(
        own.names,
        others=[*own.names.others, *strangers],
        files=[*own.names.files, *table.files],
    )
    wider = replace(own, names=both)
    # The first log's activities keep their form, so that the two logs still match.
    known = set(own.names.texts) | set(own.names.own_words)
    shown = [(own if name in known else wider).text(name) for name in log.activities]
    sessions = pd.Index([mask_session(name, wider) for name in log.session_names])
    masked = mask_log(log, wider, real, activities=shown)
    return masked if has_owners else replace(masked, session_names=sessions)


_OF_ACTIVITIES = ("merge_activities", "only_activities", "skip_activities", "collapse_repeats")


def _read_like(
    second: "Dataset", columns: Columns, settings: Settings, has_owners: bool
) -> tuple[EventLog, Settings]:
    """Each file has its own delimiter and sheet. An encoding or a time format may be shared."""
    sheet = settings.sheet if settings.sheet in second.sheets else None
    alike = replace(settings, sheet=sheet)
    guessing = replace(alike, encoding=None, delimiter=None, time_format=None)

    def read(settings: Settings) -> tuple[EventLog, Settings]:
        table = second.table(settings)
        settings = like(table, columns, settings)
        if not has_owners:
            table, settings = without_owners(table, settings)
        return read_events(table, settings), settings

    try:
        return read(alike)
    except InputError:
        return read(guessing)


def people_of(dataset: "Dataset", settings: Settings) -> People:
    settings = dataset.real(replace(settings, kind=People.plural))
    return dataset.remember(
        Stage.ITEMS, settings, "people", lambda: people_in(event_log(dataset, settings), settings)
    )


def people_in(log: EventLog, settings: Settings) -> People:
    people = People.of(log, settings.min_events)
    return without_bots(people) if settings.skip_bots else people


def models_of(dataset: "Dataset", settings: Settings) -> Models:
    people = people_of(dataset, settings)
    models = people.models(settings)
    return replace(models, notes=people.notes + models.notes)


def suggested_merges(dataset: "Dataset", settings: Settings) -> NameSets:
    """Names that look like one person's, the most active first."""

    def suggest() -> NameSets:
        log = event_log(dataset, replace(dataset.real(settings).unfiltered, pseudonyms=False))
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


def _names(dataset: "Dataset", settings: Settings) -> Names:
    log, columns = event_log(dataset, settings), log_columns(dataset, settings)
    table, staff, safe = dataset.table(settings), dataset.label_table, settings.safe_columns
    # A column that is headed just "name" may well be the activity.
    skipped = [*safe, *(header for header in columns.activity if header.casefold() == "name")]
    are_ours = table.is_history and columns.activity == ("activity",)
    names = Names(
        people=log.actors,
        others=[*names_in([table, staff], skipped), *names_in_staff_list(staff, safe)],
        texts=() if are_ours else log.activities,
        own_words=log.activities if are_ours else (),
        files=dataset.files(settings),
    )
    return with_labels(names, log.labels, safe)


PEOPLE = Kind(
    key=People.plural,
    named_by=("activity", "session"),
    fits=lambda table: guess_columns(table, Settings()).make_a_log,
    items=people_of,
    overview=_overview,
    guesses=_guesses,
    names=_names,
    defaults=lambda *_: ("habits", "spectral"),
    study=Preset(
        settings={"distance": "cophenetic", "method": "average", "noise": 0.2},
        note="This is the role study's pipeline: process trees by IMf, the cophenetic distance and "
        "average linkage. The study leaves some rules open, and these are ours: the depth of "
        "optional steps and of loops, the cap on activities per tree, and the minimum of events.",
    ),
)
