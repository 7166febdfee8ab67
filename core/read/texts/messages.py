"""Turns a table into messages, keeping every row so that totals add up."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...errors import InputError
from ...settings import Settings
from ...texts.cleaning import MERGE, first_line, split_prefix
from ...words import count
from ..coded import Coded, tidy
from ..columns import guess_notes, list_columns
from ..dates import NO_TIME
from ..outcomes.scales import read_numbers
from ..table import Table
from ..tidying import merged, named_like_bots
from ..times import read_times
from .columns import TextColumns, guess_text_columns

PREFIX_LABEL = "prefix"


@dataclass(frozen=True, eq=False)
class Messages:
    rows: pd.DataFrame
    """A row per input row: `text`, its first line; `subject`, that without a prefix used as a
    label; `author`, `time` and `effort`, missing if unknown; and `left_out`, a reason or ""."""
    labels: pd.DataFrame
    columns: TextColumns
    notes: tuple[str, ...]


def read_messages(table: Table, settings: Settings) -> Messages:
    columns = guess_text_columns(table, settings)
    if columns.text is None:
        raise InputError(
            f"It is not clear which column of {table.name} holds the texts. "
            f"Choose from {list_columns(table)}.",
            setting="text",
        )
    notes = [*table.notes, *_guess_notes(columns, settings)]
    rows = pd.DataFrame(
        {"text": [*map(first_line, table.cells[columns.text].tolist())]}, dtype="str"
    )
    labels = pd.DataFrame(
        {name: _blank_as_missing(tidy(table.cells[name])) for name in columns.label},
        index=rows.index,
    )
    rows["subject"] = rows["text"]
    if settings.prefix_label:
        labels[PREFIX_LABEL], rows["subject"] = zip(*map(split_prefix, rows["text"]), strict=True)

    is_bot, rows["author"] = np.zeros(len(rows), bool), pd.Series(dtype="str")
    if columns.actor:
        authors, merges = merged(
            Coded.of(table.text(columns.actor)), settings.merge_people, "people"
        )
        rows["author"] = _blank_as_missing(authors.names[authors.codes])
        is_bot, notes = named_like_bots(list(authors.names))[authors.codes], notes + merges
    rows["time"] = _times(table, columns.time, settings, notes)
    rows["effort"] = _efforts(table, columns.effort, notes)
    if _ends_with_total(rows):
        notes.append(f"Left out the total at the end ({table.where([len(rows) - 1])}).")
        rows.loc[len(rows) - 1, ["subject", "author", "effort"]] = "", None, np.nan

    is_merge = np.array([bool(MERGE.match(text)) for text in rows["text"].tolist()])
    if "merge" in table.cells:
        is_merge |= np.asarray(table.cells["merge"] == "yes")
    reasons = {
        "by bots": is_bot & (not settings.keep_bots),
        "merges": is_merge & (not settings.keep_merges),
    }
    rows["left_out"] = np.select([*reasons.values()], [*reasons], "")
    for reason, words in (("by bots", "written by bots"), ("merges", "of merges")):
        if number := int((rows["left_out"] == reason).sum()):
            notes.append(f"Left {count(number, 'text')} {words} out of the topics.")
    if (
        table.cells.columns[0] == "message"
        and columns.effort == "lines"
        and "commit" in table.cells
    ):
        notes.append("Lines changed leave out lock files and binary files.")
    return Messages(rows, labels, columns, tuple(notes))


def _ends_with_total(rows: pd.DataFrame) -> bool:
    """A spreadsheet's last row often adds up the others, and would double the effort."""
    is_sum = len(rows) > 2 and np.isclose(rows["effort"].iloc[-1], rows["effort"].iloc[:-1].sum())
    return bool(is_sum and len(rows["text"].iloc[-1].split()) <= 2)


def _blank_as_missing(names: "pd.Index[str]") -> "pd.Index[str]":
    return names.where(names != "")


def _times(table: Table, header: str | None, settings: Settings, notes: list[str]) -> np.ndarray:
    if header is None:
        return np.full(len(table.cells), np.datetime64("NaT", "us"))
    times = read_times(table.text(header), header, settings.time_format)
    unknown = times.instant == NO_TIME
    notes += times.notes
    if unknown.any():
        where = table.where(np.flatnonzero(unknown))
        notes.append(f"The time is unknown for {count(int(unknown.sum()), 'text')} ({where}).")
    return np.where(unknown, np.datetime64("NaT", "us"), times.local.view("datetime64[us]"))


def _efforts(table: Table, header: str | None, notes: list[str]) -> np.ndarray:
    if header is None:
        return np.full(len(table.cells), np.nan)
    column = Coded.of(table.text(header))
    values, doubt = read_numbers(column.names.str.normalize("NFKC").str.lower())
    if doubt:
        raise InputError(
            f"The numbers in {header!r} are unclear: {doubt}. Save them as plain numbers.",
            setting="effort",
        )
    spans = column.names.str.extract(r"^([0-9]+):([0-5][0-9])(?::([0-5][0-9]))?$").astype(float)
    hours = (spans[0] + spans[1] / 60 + spans[2].fillna(0) / 3600).to_numpy()
    if not np.isnan(hours).all():
        values = np.where(np.isnan(hours), values, hours)
        notes.append(f"Read the durations in {header!r} as hours, so 1:30 is 1.5.")
    efforts: np.ndarray = values[column.codes]
    if np.isnan(efforts).all():
        raise InputError(
            f"{header!r} holds no numbers. Choose another column for effort.", setting="effort"
        )
    if (unknown := np.isnan(efforts)).any():
        where = table.where(np.flatnonzero(unknown))
        notes.append(
            f"{header!r} holds no number for {count(int(unknown.sum()), 'text')} ({where}). "
            "Their effort is unknown, not zero."
        )
    return efforts


def _guess_notes(columns: TextColumns, settings: Settings) -> list[str]:
    return guess_notes(
        ("the text", [columns.text], settings.text),
        ("the author", [columns.actor], settings.actor),
        ("the time", [columns.time], settings.time),
        ("effort", [columns.effort], settings.effort),
        ("known labels", columns.label, settings.label),
    )
