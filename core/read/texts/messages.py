"""Turns a table into messages. A row that forms no topic stays, so that totals add up."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...arrays import Bools
from ...errors import InputError
from ...settings import Settings
from ...texts.cleaning import MERGE, first_line, split_prefix
from ...words import count
from ..coded import BLANK, Coded, tidy
from ..columns import guess_notes, list_columns
from ..dates import NO_TIME
from ..file_times import read_times_by_file
from ..sieve import Sieve
from ..table import Table
from ..tidying import merged, named_like_bots
from .columns import TextColumns, guess_text_columns
from .effort import read_effort, total_rows

PREFIX_LABEL = "prefix"
_NEED_AN_AUTHOR = ("only_people", "skip_people", "merge_people", "skip_bots")


@dataclass(frozen=True, eq=False)
class Messages:
    rows: pd.DataFrame
    """A row per text: `row`, its number in the input; `text`, its first line; `subject`, that
    without a prefix used as a label; `author`, `time` and `effort`, missing if unknown; and
    `left_out`, the reason why it forms no topic, or ""."""
    labels: pd.DataFrame
    columns: TextColumns
    dropped: Mapping[str, int]
    """Rows of the input that are not in `rows`, by reason."""
    notes: tuple[str, ...]


def read_messages(table: Table, settings: Settings) -> Messages:
    columns = guess_text_columns(table, settings)
    if columns.text is None:
        raise InputError(
            f"It is not clear which column of {table.name} holds the texts. "
            f"Choose from {list_columns(table)}.",
            setting="text",
        )
    sieve, size = Sieve(table, "texts"), len(table.cells)
    notes = sieve.notes = [*table.notes, *_guess_notes(columns, settings)]
    rows = pd.DataFrame({"row": np.arange(1, size + 1)})
    rows["text"] = pd.array([*map(first_line, table.cells[columns.text].tolist())], dtype="str")
    rows["subject"] = rows["text"]
    labels = pd.DataFrame(
        {name: _blank_as_missing(tidy(table.cells[name])) for name in columns.label},
        index=rows.index,
    )
    if settings.prefix_label:
        labels[PREFIX_LABEL], rows["subject"] = zip(*map(split_prefix, rows["text"]), strict=True)
    authors = _authors(table, columns.actor, settings, notes)
    rows["author"] = _blank_as_missing(authors.names[authors.codes])
    is_bot = named_like_bots(list(authors.names))[authors.codes]
    times = None
    rows["time"], rows["effort"] = np.datetime64("NaT", "us"), np.nan
    if columns.time:
        text = table.text(columns.time)
        times = read_times_by_file(table, text, columns.time, settings.time_format)
        rows["time"] = times.local.view("datetime64[us]")
        notes += [*times.notes, *_unknown_times(table, times.instant == NO_TIME)]
    if columns.effort:
        rows["effort"], effort_notes = read_effort(table, columns.effort)
        notes += effort_notes

    sieve.drop(total_rows(rows), "totals", "Left out {rows} of totals ({where}).")
    sieve.filter_dates(times, settings)
    sieve.filter_names(authors, "people", settings.only_people, settings.skip_people)
    if settings.skip_bots:
        sieve.drop(is_bot, "bots", "Left out {rows} by bots.", "skip_bots")
    is_merge = np.array([bool(MERGE.match(text)) for text in rows["text"].tolist()])
    if table.is_history and "merge" in table.cells:
        is_merge |= np.asarray(table.cells["merge"] == "yes")
        notes += ["Lines changed leave out lock files and binary files."] * (
            columns.effort == "lines"
        )
    reasons = {
        "by bots": is_bot & (not settings.keep_bots),
        "merges": is_merge & (not settings.keep_merges),
    }
    rows["left_out"] = np.select([*reasons.values()], [*reasons], "")
    rows, labels = (frame[sieve.kept].reset_index(drop=True) for frame in (rows, labels))
    for reason, words in (("by bots", "written by bots"), ("merges", "of merges")):
        if number := int((rows["left_out"] == reason).sum()):
            notes.append(f"Left {count(number, 'text')} {words} out of the topics.")
    return Messages(rows, labels, columns, sieve.dropped, tuple(notes))


def _authors(table: Table, header: str | None, settings: Settings, notes: list[str]) -> Coded:
    if header:
        authors, merges = merged(Coded.of(table.text(header)), settings.merge_people, "people")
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
