"""Turns a table into an event log."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError
from ..people.eventlog import EventLog
from ..progress import report
from ..settings import Settings
from ..words import count, listing
from .coded import BLANK, Coded, join, lookalike_notes
from .columns import Columns, guess_columns, guess_notes, list_columns
from .dates import NO_TIME
from .file_times import read_times_by_file
from .labels import label_people, labels_from_file
from .lifecycle import closing_rows, split_lifecycle
from .sessions import cut_sessions
from .sieve import Sieve
from .table import TEXT, Table
from .tidying import merged, named_like_bots, placeholder_notes
from .time_columns import MIDNIGHT
from .times import Times
from .vocabulary import GROUP

_TASK = "Finding events"


def read_events(table: Table, settings: Settings, labels: Table | None = None) -> EventLog:
    """The log in `table`. `labels` is a second table, with a row per person."""
    report(_TASK, 0)
    columns = guess_columns(table, settings)
    _require(columns, table, settings)
    assert columns.actor is not None

    def coded(header: str) -> Coded:
        return Coded.of(table.text(header))

    sieve = Sieve(table)
    with ThreadPoolExecutor() as pool:
        actor, *activity_parts = pool.map(coded, [columns.actor, *columns.activity])
    activity = join(activity_parts)
    session = coded(columns.session) if columns.session else None
    sieve.drop_faulty(actor.codes == BLANK, "no actor", "actor")
    sieve.drop_faulty(activity.codes == BLANK, "no activity", "activity")
    report(_TASK, 0.25)
    times = _read_times(table, columns, settings, sieve)
    if times is None and session is not None:
        sieve.drop_faulty(session.codes == BLANK, "no session", "session")
    report(_TASK, 0.5)
    if columns.lifecycle:
        step = [actor, activity, *([coded(columns.case)] if columns.case else [])]
        activity = join([activity, _merge_steps(coded(columns.lifecycle), step, times, sieve)])
    actor, merged_people = merged(actor, settings.merge_people, "people")
    activity, merged_activities = merged(activity, settings.merge_activities, "activities")
    sieve.notes += merged_people + merged_activities
    sieve.filter_dates(times, settings)
    sieve.filter_names(actor, "people", settings.only_people, settings.skip_people)
    sieve.filter_names(activity, "activities", settings.only_activities, settings.skip_activities)

    report(_TASK, 0.6)
    rows = slice(None) if sieve.kept.all() else sieve.kept
    person, actors = actor.take(rows).in_use()
    action, activities = activity.take(rows).in_use()
    times = times.take(rows) if times else None
    session = session.take(rows) if session else None
    sessions = cut_sessions(person, times, session, settings.idle_gap)

    report(_TASK, 0.9)
    known, label_notes = label_people(
        person, actors, {header: coded(header).take(rows) for header in columns.label}
    )
    if labels is not None:
        listed, file_notes = labels_from_file(labels, actors, actor.names[1:])
        known = known.join(listed.rename(columns={h: f"{h} (file of labels)" for h in known}))
        label_notes += file_notes

    order = sessions.order
    times = times.take(order) if times else None
    log = EventLog(
        actors=actors,
        activities=activities,
        activity=action[order],
        bounds=sessions.bounds,
        owner=person[order[sessions.bounds[:-1]]],
        session_names=sessions.names,
        instant=times.instant.view("datetime64[us]") if times else None,
        local=times.local.view("datetime64[us]") if times else None,
        labels=known,
        rows_read=len(table.cells) + sum(table.dropped.values()),
        dropped=sieve.dropped,
        notes=(
            *table.notes,
            *_column_notes(columns, settings),
            *(times.notes if times else ()),
            *_session_notes(columns, settings, session),
            *sieve.notes,
            *placeholder_notes(actors),
            *lookalike_notes(actors, "people"),
            *lookalike_notes(activities, "activities"),
            *label_notes,
        ),
        bots=frozenset(np.flatnonzero(named_like_bots(actors)).tolist()),
    )
    return log.without_repeats() if settings.collapse_repeats else log


def _require(columns: Columns, table: Table, settings: Settings) -> None:
    def ask(setting: str, question: str) -> InputError:
        return InputError(f"{question} Choose from {list_columns(table)}.", setting=setting)

    which = f"It is not clear which column of {table.name} says"
    if columns.actor is None:
        raise ask("actor", f"{which} who did each action.")
    if not columns.activity:
        raise ask("activity", f"{which} what was done.")
    if columns.rival_times:
        rivals = listing([repr(header) for header in columns.rival_times])
        raise ask("time", f"{which} when each action happened: {rivals} all fit.")
    if columns.time is None and columns.session is None:
        raise ask("time", f"To find sessions in {table.name}, name a time or a session column.")
    if settings.idle_gap is not None and columns.time is None:
        raise ask("time", f"An idle gap needs the time column of {table.name}.")


def _read_times(table: Table, columns: Columns, settings: Settings, sieve: Sieve) -> Times | None:
    if columns.time is None:
        return None
    text = table.text(columns.time)
    if columns.clock:
        date, clock = map(pc.utf8_trim_whitespace, (text, table.text(columns.clock)))
        date = pc.replace_substring_regex(date, MIDNIGHT, "")
        text = pc.binary_join_element_wise(date, clock, pa.scalar(" ", TEXT))
    times = read_times_by_file(table, text, columns.time, settings.time_format)
    missing = times.instant == NO_TIME
    if not missing.any():
        return times
    unreadable = missing & pc.not_equal(pc.utf8_trim_whitespace(text), "").to_numpy()
    if unreadable.sum() > (~missing).sum():
        row = int(unreadable.argmax())
        raise InputError(
            f"Most values in {columns.time!r} cannot be read as a date and time, such as "
            f"{text[row].as_py()[:60]!r} on {table.where([row])}. Give their format, such as "
            "%d.%m.%Y %H:%M, or choose another time column.",
            setting="time_format",
        )
    sieve.drop_faulty(missing & ~unreadable, "no time", "time")
    sieve.drop_faulty(unreadable, "unreadable time", "time_format")
    return times


def _merge_steps(stages: Coded, step: list[Coded], times: Times | None, sieve: Sieve) -> Coded:
    """Drop the completes that close a start. Returns what the stages add to the activities."""
    change, other_stages = split_lifecycle(stages)
    closing = closing_rows(
        change * sieve.kept, [column.codes for column in step], times.instant if times else None
    )
    note = "Merged {rows} marked complete with the start of the same step, keeping the start time."
    sieve.drop(closing, "merged with its start", note)
    if other_stages.codes[sieve.kept].any():
        sieve.notes.append("Lifecycle values other than start and complete extend the activity.")
    return other_stages


def _column_notes(columns: Columns, settings: Settings) -> list[str]:
    notes = guess_notes(
        ("the person", [columns.actor], settings.actor),
        ("the activity", columns.activity, settings.activity),
        ("the time", [columns.time], settings.time),
        ("the time of day", [columns.clock], None),
        ("the session", [columns.session], settings.session),
        ("the lifecycle", [columns.lifecycle], None),
        ("known labels", columns.label, settings.label),
    )
    if settings.actor is None and columns.actor == GROUP:
        notes.append(f"No column names people, so each group in {GROUP!r} counts as one person.")
    return notes


def _session_notes(columns: Columns, settings: Settings, session: Coded | None) -> list[str]:
    if columns.time is None:
        return ["There is no time column, so events keep the order of the file."]
    rule = "day" if settings.idle_gap is None else "idle gap"
    if session is None:
        return ["A session is one person's events on one day."] if rule == "day" else []
    if blanks := np.count_nonzero(session.codes == BLANK):
        return [f"Grouped {count(int(blanks), 'event')} with no {columns.session!r} by {rule}."]
    return []
