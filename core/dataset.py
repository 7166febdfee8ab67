"""The spine: from files to groups, with each step remembered for the settings it depends on."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import TypeVar

import pandas as pd

from .clustering.space import Space
from .clustering.sweep import Sweep, largest_k, run_sweep
from .distances import find_distance
from .errors import InputError
from .eventlog import EventLog
from .memo import Memo
from .people import People
from .progress import report
from .read import Columns, Source, Table, guess_columns, read_events, read_table, table_from_frame
from .result import Result
from .settings import Settings, Stage
from .trees.models import Models
from .words import count

T = TypeVar("T")
Input = Sequence[Source] | pd.DataFrame

MIN_ITEMS = 3
# How many results to keep. Tables and logs are large; the others are kept for quick switching.
KEPT = {
    Stage.TABLE: 2,
    Stage.LOG: 4,
    Stage.ITEMS: 2,
    Stage.DISTANCES: 8,
    Stage.SWEEP: 64,
}


class Dataset:
    """Loaded data. Dropping it frees everything computed from it."""

    def __init__(self, data: Input, labels: Input | None = None) -> None:
        self.data = data
        self.labels = labels
        self._memos = {stage: Memo(size) for stage, size in KEPT.items()}

    def with_labels(self, labels: Input | None) -> "Dataset":
        """The same data, not read again, with another file of known labels."""
        other = Dataset(self.data, labels)
        other._memos[Stage.TABLE] = self._memos[Stage.TABLE]
        return other

    def remember(
        self, stage: Stage, settings: Settings, what: Hashable, make: Callable[[], T]
    ) -> T:
        return self._memos[stage].get((what, settings.key(stage)), make)

    def table(self, settings: Settings) -> Table:
        return self.remember(Stage.TABLE, settings, "table", lambda: _read(self.data, settings))

    def columns(self, settings: Settings) -> Columns:
        return self.remember(
            Stage.LOG, settings, "columns", lambda: guess_columns(self.table(settings), settings)
        )

    def log(self, settings: Settings) -> EventLog:
        def read() -> EventLog:
            labels = None if self.labels is None else _read(self.labels, Settings())
            return read_events(self.table(settings), settings, labels)

        return self.remember(Stage.LOG, settings, "log", read)

    def items(self, settings: Settings) -> People:
        return self.remember(
            Stage.ITEMS,
            settings,
            "items",
            lambda: People.of(self.log(settings), settings.min_events),
        )

    def models(self, settings: Settings) -> Models:
        people = self.items(settings)
        models = people.models(settings)
        return replace(models, notes=people.notes + models.notes)

    def space(self, settings: Settings) -> Space:
        def measure() -> Space:
            items = self.items(settings)
            distance = find_distance(items, settings.distance)
            if len(items.ids) < MIN_ITEMS:
                size = count(len(items.ids), items.noun, items.plural)
                raise InputError(
                    f"With {size}, there is too little to group: it takes at least {MIN_ITEMS}. "
                    "Check the columns and the filters."
                )
            report("Measuring distances", 0)
            return distance.space(items, settings)

        return self.remember(Stage.DISTANCES, settings, "space", measure)

    def sweep(self, settings: Settings) -> Sweep:
        settings = replace(settings, max_k=max(settings.max_k, settings.k or 0))
        return self.remember(
            Stage.SWEEP, settings, "sweep", lambda: run_sweep(self.space(settings), settings)
        )

    def result(self, settings: Settings) -> Result:
        items, sweep = self.items(settings), self.sweep(settings)
        if sweep.method.takes_k and settings.k and settings.k not in sweep.partitions:
            raise InputError(
                f"{settings.k} groups are too many. These {len(items.ids):,} {items.plural} allow "
                f"{largest_k(sweep.space)} at most, since identical ones are never parted and "
                "some group needs two members.",
                setting="k",
            )
        return Result(items, settings, sweep)


def _read(data: Input, settings: Settings) -> Table:
    return table_from_frame(data) if isinstance(data, pd.DataFrame) else read_table(data, settings)
