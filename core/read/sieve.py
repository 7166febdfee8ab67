"""Leaves rows out, and keeps the account of why."""

import numpy as np

from ..arrays import Bools
from ..errors import InputError
from ..settings import Settings
from ..words import count, listing
from .coded import Coded, tidy
from .dates import DAY, NO_TIME
from .table import Table
from .times import Times


class Sieve:
    """Each row that is left out counts once, under the first reason that applies."""

    def __init__(self, table: Table, things: str = "events") -> None:
        self.table, self.things = table, things
        self.kept = np.ones(len(table.cells), dtype=bool)
        self.dropped = dict(table.dropped)
        self.notes: list[str] = []

    def drop(self, rows: Bools, reason: str, note: str, setting: str | None = None) -> None:
        """`note` is a sentence with places for `{rows}` and, if wanted, `{where}`."""
        lost = np.flatnonzero(rows & self.kept)
        if not len(lost):
            return
        self.kept[lost] = False
        self.dropped[reason] = len(lost)
        self.notes.append(note.format(rows=count(len(lost), "row"), where=self.table.where(lost)))
        if not self.kept.any():
            remedy = "Check the columns and filters that are chosen."
            raise InputError(
                f"No {self.things} are left in {self.table.name}. {self.notes[-1]} {remedy}",
                setting=setting,
            )

    def drop_faulty(self, rows: Bools, reason: str, setting: str) -> None:
        self.drop(rows, reason, f"Left out {{rows}} with {reason} ({{where}}).", setting)

    def filter_dates(self, times: Times | None, settings: Settings) -> None:
        for setting, date, outside, side in (
            ("since", settings.since, np.less, "before"),
            ("until", settings.until, np.greater, "after"),
        ):
            if date is None:
                continue
            if times is None:
                raise InputError(
                    f"Dates cannot filter {self.table.name} without a time column. "
                    "Choose one, or clear the dates.",
                    setting=setting,
                )
            self.drop_faulty(times.instant == NO_TIME, "no time to filter by", setting)
            day = np.datetime64(date, "D")
            rows = outside(times.local // DAY, day.astype(np.int64))
            self.drop(rows, f"{side} the chosen dates", f"Left out {{rows}} {side} {day}.", setting)

    def filter_names(
        self, column: Coded, kind: str, only: tuple[str, ...], skip: tuple[str, ...]
    ) -> None:
        """`kind` is "people" or "activities"."""
        if unmatched := [repr(name) for name in tidy(only + skip) if name not in column.names]:
            self.notes.append(f"The filter on {kind} matches nothing for {listing(unmatched)}.")
        if only:
            note = f"Left out {{rows}} of {kind} other than those chosen."
            self.drop(~column.among(only), f"other {kind}", note, f"only_{kind}")
        if skip:
            note = f"Left out {{rows}} of the {kind} to skip."
            self.drop(column.among(skip), f"skipped {kind}", note, f"skip_{kind}")
