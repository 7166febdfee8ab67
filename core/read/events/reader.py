"""Turns a table into an event log."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from ...base.arrays import Bools, Ints
from ...base.errors import InputError
from ...base.progress import report
from ...base.words import count, listing
from ...model.eventlog import EventLog, Unowned
from ...model.settings import Settings
from ..columns.guessing import Columns, guess_columns, guess_notes, list_columns
from ..columns.lifecycle import pair_steps, split_lifecycle
from ..columns.vocabulary import GROUP
from ..rows.files import final_paths
from ..rows.identities import with_same_addresses
from ..rows.labels import label_people, labels_from_file
from ..rows.row_filter import RowFilter, up_to
from ..rows.tidying import merged, named_like_bots, placeholder_notes
from ..tables.coded import BLANK, Coded, join, lookalike_notes
from ..tables.table import CO_AUTHOR, Table
from ..times.by_file import time_text, times_in
from ..times.column import Times
from ..times.dates import NO_TIME
from .sessions import cut_sessions

_TASK = "Finding events"


def read_events(table: Table, settings: Settings, labels: Table | None = None) -> EventLog:
    """The log in `table`. `labels` is a second table, with a row per person."""
    report(_TASK, 0)
    columns = guess_columns(table, settings)
    _require(columns, table, settings)
    assert columns.actor is not None

    row_filter = RowFilter(table)
    settings, told, same_people = with_same_addresses(table, columns.actor, settings)
    with ThreadPoolExecutor() as pool:
        actor, *activity_parts = pool.map(table.coded, [columns.actor, *columns.activity])
    activity = join(activity_parts)
    session = table.coded(columns.session) if columns.session else None
    row_filter.drop_faulty(actor.codes == BLANK, "no actor", "actor")
    row_filter.drop_faulty(activity.codes == BLANK, "no activity", "activity")
    report(_TASK, 0.25)
    times = _read_times(table, columns, settings, row_filter)
    if times is None and session is not None:
        row_filter.drop_faulty(session.codes == BLANK, "no session", "session")
    report(_TASK, 0.5)
    case = _cases(table, columns.case)
    blank = (actor.codes == BLANK) & (activity.codes != BLANK)
    if times:
        blank &= times.instant != NO_TIME
    end = times_in(table, columns.end, _order(times, settings)).instant if columns.end else None
    if columns.lifecycle:
        step = [actor.codes, activity.codes, *([] if case is None else [case + 1])]
        stages, ends = _merge_steps(table.coded(columns.lifecycle), step, times, row_filter, blank)
        activity, end = join([activity, stages]), ends if end is None else end
    as_written = activity
    actor, merged_people = merged(actor, settings.merge_people, "people", told)
    activity, merged_activities = merged(activity, settings.merge_activities, "activities")
    row_filter.notes += same_people + merged_people + merged_activities
    row_filter.filter_dates(times, settings)
    anyone = row_filter.kept.copy()
    row_filter.filter_people(actor, settings)
    if table.is_history:
        _drop_helpers(table, actor, settings, row_filter)
    unowned = np.flatnonzero(blank | (anyone & ~row_filter.kept))
    row_filter.filter_names(
        [as_written, activity], "activities", settings.only_activities, settings.skip_activities
    )
    report(_TASK, 0.6)
    rows = slice(None) if row_filter.kept.all() else row_filter.kept
    person, actors = actor.take(rows).in_use()
    action, activities = activity.take(rows).in_use()
    others = Unowned(
        np.where(
            blank[unowned],
            pd.Index(activities).get_indexer(activity.names)[activity.codes[unowned]],
            -1,
        ),
        None if case is None else case[unowned],
        times.instant[unowned].view("datetime64[us]") if times else None,
        unowned,
    )
    times_of_all, times = times, times.take(rows) if times else None
    session = session.take(rows) if session else None
    sessions = cut_sessions(person, times, session, settings.idle_gap)

    report(_TASK, 0.9)
    label_columns = {header: table.coded(header).take(rows) for header in columns.label}
    known, label_notes = label_people(person, actors, label_columns)
    if labels is not None:
        listed, file_notes = labels_from_file(
            labels, actors, actor.names[1:], settings.merge_people
        )
        known = known.join(listed.rename(columns={h: f"{h} (file of labels)" for h in known}))
        label_notes += file_notes

    order = sessions.order
    times = times.take(order) if times else None
    row = order if isinstance(rows, slice) else np.flatnonzero(rows)[order]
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
        dropped=row_filter.dropped,
        notes=(
            *table.notes,
            *_column_notes(columns, settings),
            *(times.notes if times else ()),
            *_session_notes(columns, settings, session),
            *row_filter.notes,
            *placeholder_notes(actors),
            *lookalike_notes(actors, "people"),
            *lookalike_notes(activities, "activities"),
            *label_notes,
        ),
        case=None if case is None else case[row],
        end=None if end is None else end[row].view("datetime64[us]"),
        area=_areas(table, columns.area, row, times_of_all, settings),
        is_history=table.is_history,
        labels_then=pd.DataFrame({h: c.take(order).categorical for h, c in label_columns.items()}),
        row=None if case is None else row,
        unowned=others if len(unowned) else None,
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


def _read_times(
    table: Table, columns: Columns, settings: Settings, row_filter: RowFilter
) -> Times | None:
    if columns.time is None:
        return None
    times = times_in(table, columns.time, settings.time_format, columns.clock)
    missing = times.instant == NO_TIME
    if not missing.any():
        return times
    text = time_text(table, columns.time, columns.clock)
    unreadable = missing & pc.not_equal(pc.utf8_trim_whitespace(text), "").to_numpy()
    if unreadable.sum() > (~missing).sum():
        row = int(unreadable.argmax())
        raise InputError(
            f"Most values in {columns.time!r} cannot be read as a date and time, such as "
            f"{text[row].as_py()[:60]!r} on {table.where([row])}. Give their format, such as "
            "%d.%m.%Y %H:%M, or choose another time column.",
            setting="time_format",
        )
    row_filter.drop_faulty(missing & ~unreadable, "no time", "time")
    row_filter.drop_faulty(unreadable, "unreadable time", "time_format")
    return times


def _order(times: Times | None, settings: Settings) -> str | None:
    """An end is written as its start is, even if it cannot tell day from month itself."""
    return settings.time_format or (times.order if times else None)


def _cases(table: Table, header: str | None) -> Ints | None:
    """Only numbered, since there can be millions and none is shown."""
    if header is None:
        return None
    codes, names = pd.factorize(table.cells[header])
    numbers, _ = pd.factorize((named := names.astype("str").str.strip()).where(named != ""))
    return np.append(numbers, -1).astype(np.int32)[codes]


def _areas(
    table: Table, header: str | None, row: Ints, times: Times | None, settings: Settings
) -> "pd.Series[Any] | None":
    if header is None:
        return None
    cells = table.cells[header]
    if table.is_history and header == "files":
        cells = final_paths(table, header, up_to(times, settings, len(cells)), living=True)
    areas = cells.astype("category").take(row).reset_index(drop=True)
    return areas.where(areas != "")


def _drop_helpers(table: Table, actor: Coded, settings: Settings, row_filter: RowFilter) -> None:
    if settings.skip_coauthors and "credit" in table.cells:
        helped = np.asarray(table.cells["credit"] == CO_AUTHOR)
        row_filter.drop(helped, "co-authors", "Left out {rows} of co-authors.")
    bots = named_like_bots(list(actor.names))
    if not settings.keep_bots and not settings.only_people:
        present = actor.names[np.intersect1d(np.flatnonzero(bots), actor.codes[row_filter.kept])]
        names = listing([*map(repr, present)], 5).replace("{", "{{").replace("}", "}}")
        row_filter.drop(
            bots[actor.codes], "bots", f"Left out {{rows}} by bots: {names}.", "keep_bots"
        )


def _merge_steps(
    stages: Coded, step: list[Ints], times: Times | None, row_filter: RowFilter, blank: Bools
) -> tuple[Coded, Ints | None]:
    """Drop the completes that close a start. Gives what stages add to activities, and the ends.

    Those that name nobody also leave `blank`.
    """
    change, other_stages = split_lifecycle(stages)
    usable = row_filter.kept | blank
    starts, completes = pair_steps(change * usable, step, times.instant if times else None)
    blank[completes] = False
    closing = np.zeros(len(change), bool)
    closing[completes] = True
    note = "Merged {rows} marked complete with the start of the same step, keeping the start time."
    row_filter.drop(closing, "merged with its start", note)
    if other_stages.codes[row_filter.kept].any():
        row_filter.notes.append(
            "Lifecycle values other than start and complete extend the activity."
        )
    if times is None or not len(starts):
        return other_stages, None
    end = np.full(len(change), NO_TIME)
    end[starts] = times.instant[completes]
    return other_stages, end


def _column_notes(columns: Columns, settings: Settings) -> list[str]:
    notes = guess_notes(
        ("the person", [columns.actor], settings.actor),
        ("the activity", columns.activity, settings.activity),
        ("the time", [columns.time], settings.time),
        ("the time of day", [columns.clock], None),
        ("the session", [columns.session], settings.session),
        ("the end", [columns.end], settings.end),
        ("the case", [columns.case], settings.case),
        ("the area", [columns.area], settings.area),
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
