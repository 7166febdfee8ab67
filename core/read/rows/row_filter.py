"""Leaves rows out, and keeps the account of why."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...base.arrays import Bools
from ...base.errors import InputError
from ...base.words import count, listing
from ...model.settings import Settings
from ..tables.coded import Coded, tidy
from ..tables.table import Table
from ..times.column import Times
from ..times.dates import DAY, NO_TIME
from .tidying import merged


class RowFilter:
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

    def filter_people(self, people: Coded, settings: Settings) -> None:
        """A filter on any of a person's names is one on that person, so no merge undoes it."""
        wanted = Coded.renamed(
            np.arange(len(names := settings.only_people + settings.skip_people)),
            pd.Index(names, dtype="str"),
        )
        wanted = merged(wanted, settings.merge_people, "people")[0]
        now, only = wanted.names[wanted.codes].tolist(), len(settings.only_people)
        self.filter_names([people], "people", now[:only], now[only:])

    def filter_names(
        self, columns: Sequence[Coded], kind: str, only: Sequence[str], skip: Sequence[str]
    ) -> None:
        """A row matches by its name in any of `columns`. `kind` is "people" or "activities"."""

        def among(names: Sequence[str]) -> Bools:
            return np.asarray(np.any([column.among(names) for column in columns], axis=0))

        wanted = tidy([*only, *skip])
        if unmatched := [repr(n) for n in wanted if all(n not in c.names for c in columns)]:
            self.notes.append(f"The filter on {kind} matches nothing for {listing(unmatched)}.")
        if only:
            note = f"Left out {{rows}} of {kind} other than those chosen."
            self.drop(~among(only), f"other {kind}", note, f"only_{kind}")
        if skip:
            note = f"Left out {{rows}} of the {kind} to skip."
            self.drop(among(skip), f"skipped {kind}", note, f"skip_{kind}")


def up_to(times: Times | None, settings: Settings, rows: int) -> Bools:
    """The rows that are not after the last day to keep."""
    if times is None or settings.until is None:
        return np.ones(rows, bool)
    return np.asarray(times.local // DAY <= np.datetime64(settings.until, "D").astype(np.int64))
