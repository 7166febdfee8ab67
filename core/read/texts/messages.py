"""Turns a table into messages. A row that forms no topic stays, so that totals add up."""

import numpy as np
import pandas as pd

from ...base.arrays import Bools
from ...base.errors import InputError
from ...base.words import count
from ...model.files import Files
from ...model.messages import Messages, TextColumns
from ...model.settings import NameSets, Settings
from ..columns.guessing import guess_notes, list_columns
from ..rows.files import final_paths
from ..rows.identities import with_same_addresses
from ..rows.row_filter import RowFilter, up_to
from ..rows.tidying import merged, named_like_bots
from ..tables.coded import BLANK, Coded, tidy
from ..tables.table import Table
from ..times.by_file import times_in
from ..times.dates import NO_TIME
from .cleaning import MERGE, first_line, split_prefix
from .columns import guess_key, guess_text_columns, text_table
from .effort import read_effort, total_rows
from .purposes import purposes

PREFIX_LABEL = "prefix"
_NEED_AN_AUTHOR = ("only_people", "skip_people", "merge_people", "skip_bots")


def read_messages(whole: Table, settings: Settings) -> Messages:
    table = text_table(whole)
    columns = guess_text_columns(table, settings)
    if columns.text is None:
        raise InputError(
            f"It is not clear which column of {table.name} holds the texts. "
            f"Choose from {list_columns(table)}.",
            setting="text",
        )
    row_filter, size = RowFilter(table, "texts"), len(table.cells)
    notes = row_filter.notes = [*table.notes, *_guess_notes(columns, settings)]
    settings, told, same_people = with_same_addresses(whole, columns.actor, settings)
    notes += same_people
    rows = pd.DataFrame({"row": np.arange(1, size + 1)})
    rows["text"] = pd.array([*map(first_line, table.text(columns.text).to_pylist())], dtype="str")
    rows["subject"] = rows["text"]
    labels = pd.DataFrame(
        {
            name: _blank_as_missing(tidy(pd.Series(table.text(name), dtype="str")))
            for name in columns.label
        },
        index=rows.index,
    )
    if settings.prefix_label:
        labels[PREFIX_LABEL], rows["subject"] = zip(*map(split_prefix, rows["text"]), strict=True)
    authors = _authors(table, columns.actor, settings, told, notes)
    rows["author"] = _blank_as_missing(authors.names[authors.codes])
    is_bot = named_like_bots(list(authors.names))[authors.codes]
    times = None
    rows["time"], rows["effort"] = np.datetime64("NaT", "us"), np.nan
    if columns.time:
        times = times_in(table, columns.time, settings.time_format)
        rows["time"] = times.local.view("datetime64[us]")
        notes += [*times.notes, *_unknown_times(table, times.instant == NO_TIME)]
    if columns.effort:
        rows["effort"], effort_notes = read_effort(table, columns.effort)
        # A history's merges have no lines of their own.
        notes += effort_notes * (not table.is_history)

    rows["files"] = ""
    if table.is_history and "files" in table.cells:
        rows["files"] = final_paths(table, "files", up_to(times, settings, size), living=False)
    rows["purpose"] = purposes(rows["subject"].tolist(), Files.of(rows["files"]))
    rows["key"] = (
        pd.array(table.text(key), dtype="str") if (key := guess_key(table, columns)) else None
    )

    row_filter.drop(total_rows(rows), "totals", "Left out {rows} of totals ({where}).")
    row_filter.filter_dates(times, settings)
    row_filter.filter_people(authors, settings)
    if settings.skip_bots:
        row_filter.drop(is_bot, "bots", "Left out {rows} by bots.", "skip_bots")
    is_merge = np.array([bool(MERGE.match(text)) for text in rows["text"].tolist()])
    if table.is_history and "merge" in table.cells:
        is_merge |= np.asarray(table.cells["merge"] == "yes")
        notes += ["Lines changed leave out binary, lock, generated and vendored files."] * (
            columns.effort == "lines"
        )
    reasons = {
        "by bots": is_bot & (not settings.keep_bots),
        "merges": is_merge & (not settings.keep_merges),
    }
    rows["left_out"] = np.select([*reasons.values()], [*reasons], "")
    rows, labels = (frame[row_filter.kept].reset_index(drop=True) for frame in (rows, labels))
    for reason, words in (("by bots", "written by bots"), ("merges", "of merges")):
        if number := int((rows["left_out"] == reason).sum()):
            notes.append(f"Left {count(number, 'text')} {words} out of the topics.")
    return Messages(rows, labels, columns, row_filter.dropped, tuple(notes))


def _authors(
    table: Table, header: str | None, settings: Settings, told: NameSets, notes: list[str]
) -> Coded:
    if header:
        authors, merges = merged(table.coded(header), settings.merge_people, "people", told)
        notes += merges
        return authors
    for setting in _NEED_AN_AUTHOR:
        if getattr(settings, setting):
            raise InputError(
                f"People cannot be filtered or merged in {table.name} without a column of "
                "authors. Choose one, or clear that setting.",
                setting=setting,
            )
    return Coded(np.full(len(table.cells), BLANK), pd.Index([""], dtype="str"))


def _blank_as_missing(names: "pd.Index[str]") -> "pd.Index[str]":
    return names.where(names != "")


def _unknown_times(table: Table, unknown: Bools) -> list[str]:
    if not len(rows := np.flatnonzero(unknown)):
        return []
    return [f"The time is unknown for {count(len(rows), 'text')} ({table.where(rows)})."]


def _guess_notes(columns: TextColumns, settings: Settings) -> list[str]:
    return guess_notes(
        ("the text", [columns.text], settings.text),
        ("the author", [columns.actor], settings.actor),
        ("the time", [columns.time], settings.time),
        ("effort", [columns.effort], settings.effort),
        ("known labels", columns.label, settings.label),
    )
