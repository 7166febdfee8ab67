"""Effort as people write it: numbers, or durations such as 1:30 and 1h 30m. And rows of totals."""

import re

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Floats
from ...base.errors import InputError
from ...base.words import count
from ..columns.vocabulary import words
from ..outcomes.scales import read_numbers
from ..tables.table import Table

_AMOUNT = r"\d+(?:[.,]\d+)?"
# As Python and pandas write a span of time, whose days have 24 hours.
_CLOCK = r"(?:(\d+) days?,? )?(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?"
_UNITS = (
    rf"(?:pt)?(?=\d)(?:({_AMOUNT}) ?(?:h|hrs?|hours?|std)\.?,? ?)?"
    rf"(?:({_AMOUNT}) ?(?:m|mins?|minutes?|(?<=h\d\d)$)\.?,? ?)?"
    rf"(?:({_AMOUNT}) ?(?:s|secs?|seconds?))?"
)
_WORKING_DAYS = rf"{_AMOUNT} ?(?:d|days?|w|weeks?)\b[^:]*"
_SUMS = re.compile(
    r"(grand|sub)?totals?|totale|totaal|sum|suma|soma|(zwischen)?summe|gesamt\w*|overall|all|"
    r"average|mean|итого|всего|合[計计]|总计"
)
_OF_WHAT = re.compile(
    r"grand|sub|of|for|the|this|hours?|time|effort|story|points|worked|spent|logged|estimated?|"
    r"tasks|project|sprint|week|month|year|stunden"
)
_MOST_WORDS = 5
_SURE_SUM = 5
"""With this many rows above it, a row that equals their sum is no coincidence."""


def read_effort(table: Table, header: str) -> tuple[Floats, list[str]]:
    """Per row, NaN where it is unknown; and notes."""
    column, notes = table.coded(header), []
    text = _folded(column.names)
    values, doubt = read_numbers(text)
    if len(in_days := text[text.str.fullmatch(_WORKING_DAYS)]):
        doubt = f"a day, as in {in_days[0]!r}, may have 8 hours or 24"
    if doubt:
        raise InputError(
            f"The numbers in {header!r} are unclear: {doubt}. Save them as plain numbers.",
            setting="effort",
        )
    if not np.isnan(hours := _hours(text)).all():
        values = np.where(np.isnan(hours), values, hours)
        notes.append(f"Read the durations in {header!r} as hours, so 1:30 is 1.5.")
    effort = values[column.codes]
    if np.isnan(effort).all():
        raise InputError(
            f"{header!r} holds no numbers. Choose another column for effort.", setting="effort"
        )
    if len(unknown := np.flatnonzero(np.isnan(effort))):
        notes.append(
            f"{header!r} holds no number for {count(len(unknown), 'text')} "
            f"({table.where(unknown)}). Their effort is unknown, not zero."
        )
    return effort, notes


def holds_effort(cells: "pd.Series[str]") -> bool:
    form = rf"-?[\d.,:]+(?:e[+-]?\d+)?|{_CLOCK}|{_WORKING_DAYS}"
    text = _folded(pd.Index(cells[cells != ""]))
    return bool(np.mean(text.str.fullmatch(form) | ~np.isnan(_hours(text))) >= 0.5)


def total_rows(rows: pd.DataFrame) -> Bools:
    """The rows that add up the others, or those since the last such row.

    A task can equal the sum of a few others by chance, so a total must also read like one.
    """
    effort, totals = rows["effort"].fillna(0).to_numpy(), np.zeros(len(rows), bool)
    details = rows[["author", "time"]].dropna(axis=1, how="all")
    unowned = details.isna().all(axis=1).to_numpy()
    # Most tasks are ruled out at once, which spares reading their words.
    suspects = (effort != 0) & (rows["text"].str.count(" ").to_numpy() <= _MOST_WORDS)
    suspects[suspects] = [
        _reads_like_total(text, is_unowned=bool(details.size) and alone)
        for text, alone in zip(rows["text"][suspects], unowned[suspects], strict=True)
    ]
    # In any language, a short last row is one if it has no author and so many rows add up to it.
    suspects[-1] |= unowned[-1] and len(rows) > _SURE_SUM and rows["text"].iloc[-1].count(" ") < 2
    tasks = effort * ~suspects
    running, counted = np.cumsum(tasks), 0.0
    mean = running[-1] / max(np.count_nonzero(tasks), 1)
    for row in np.flatnonzero(suspects & (effort != 0)):
        is_mean = bool(re.search("(?i)average|mean", rows["text"].iloc[row]))
        sums = [mean] if is_mean else [running[-1], running[row] - counted]
        # A spreadsheet adds up the numbers before it rounds them.
        if np.isclose(effort[row], sums, rtol=0.02 if is_mean else 0.005).any():
            totals[row], counted = True, running[row]
    return totals


def _reads_like_total(text: str, *, is_unowned: bool) -> bool:
    """Where tasks have authors or dates, a row without may also be "Ann Lee total"."""
    found = [word for word in words(text) if not _OF_WHAT.fullmatch(word)]
    sums = [bool(_SUMS.fullmatch(word)) for word in found]
    return not text or (any(sums) and (all(sums) or (is_unowned and sums[-1])))


def _folded(cells: "pd.Index[str]") -> "pd.Index[str]":
    return cells.str.normalize("NFKC").str.lower()


def _hours(text: "pd.Index[str]") -> Floats:
    """NaN for what is no duration."""
    # A spreadsheet shows a day or more as a date in 1900, unless its format says otherwise.
    dates = pd.to_datetime(
        text.where(text.str.startswith("1900-0")), format="ISO8601", errors="coerce"
    )
    hours = np.asarray((dates - pd.Timestamp("1899-12-31")) / pd.Timedelta(hours=1))
    for form, units in ((_CLOCK, [24, 1, 1 / 60, 1 / 3600]), (_UNITS, [1, 1 / 60, 1 / 3600])):
        parts = text.str.replace(",(?=\\d)", ".", regex=True).str.extract(f"^{form}$").astype(float)
        hours = np.where(parts.notna().any(axis=1), parts.fillna(0).to_numpy() @ units, hours)
    return hours
