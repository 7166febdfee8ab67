"""The spine: from files to groups, with each step remembered for the settings it depends on."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import pandas as pd

from .clustering.space import Space
from .clustering.sweep import Sweep, largest_k, run_sweep
from .distances import find_distance
from .errors import InputError
from .eventlog import EventLog
from .evidence.checks import Evidence, gather_evidence
from .explain.automatic import without_bots
from .memo import Memo
from .people import People
from .progress import report
from .pseudonyms import Pseudonyms, uses_pseudonyms
from .read import (
    Columns,
    Source,
    Table,
    guess_columns,
    read_events,
    read_table,
    sheet_names,
    table_from_frame,
)
from .read.tidying import likely_aliases
from .result import Origin, Result
from .settings import NO_COLUMN, NameSets, Settings, Stage
from .trees.models import Models
from .words import count

T = TypeVar("T")
Input = Sequence[Source] | pd.DataFrame

MIN_ITEMS = 3
# How many results to keep. Tables and logs are large; the others are kept for quick switching.
KEPT = {
    Stage.TABLE: 2,
    Stage.LOG: 8,
    Stage.ITEMS: 4,
    Stage.DISTANCES: 8,
    Stage.SWEEP: 128,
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

    @cached_property
    def sheets(self) -> list[str]:
        """Of the workbooks among the files."""
        sources = () if isinstance(self.data, pd.DataFrame) else self.data
        return list(dict.fromkeys(name for source in sources for name in sheet_names(source)))

    def table(self, settings: Settings) -> Table:
        return self.remember(Stage.TABLE, settings, "table", lambda: _read(self.data, settings))

    def columns(self, settings: Settings) -> Columns:
        return self.remember(
            Stage.LOG, settings, "columns", lambda: guess_columns(self.table(settings), settings)
        )

    def log(self, settings: Settings) -> EventLog:
        def read() -> EventLog:
            if settings.pseudonyms:
                return self.pseudonyms(settings).mask_log(
                    self.log(replace(settings, pseudonyms=False))
                )
            labels = None if self.labels is None else _read(self.labels, Settings())
            return read_events(self.table(settings), self.shown(settings), labels)

        return self.remember(Stage.LOG, settings, "log", read)

    def pseudonyms(self, settings: Settings) -> Pseudonyms:
        """From the whole log, so that no filter or merge changes anyone's."""
        whole = settings.as_written
        return self.remember(Stage.LOG, whole, "pseudonyms", lambda: Pseudonyms.of(self.log(whole)))

    def shown(self, settings: Settings) -> Settings:
        """The same settings, naming people as the user sees them: by pseudonym or by real name."""
        if settings.pseudonyms:
            return self.pseudonyms(settings).mask_settings(settings)
        if uses_pseudonyms(settings):
            return self.pseudonyms(settings).unmask_settings(settings)
        return settings

    def suggested_merges(self, settings: Settings) -> NameSets:
        """Names that look like one person's, the most active first."""

        def suggest() -> NameSets:
            log = self.log(replace(settings.unfiltered, pseudonyms=False))
            names = [log.actors[actor] for actor in (-log.events_per_actor).argsort(kind="stable")]
            cells, actor = self.table(settings).cells, self.columns(settings).actor
            mail = [name for name in cells.columns if "mail" in name.lower() and name != actor][:1]
            pairs = cells[[actor, *mail]].drop_duplicates().to_numpy() if mail else ()
            return self.shown(
                replace(settings, merge_people=likely_aliases(names, pairs))
            ).merge_people

        return self.remember(Stage.LOG, settings.unfiltered, "aliases", suggest)

    def name(self, settings: Settings) -> str:
        name = self.table(settings).name
        return self.pseudonyms(settings).mask(name) if settings.pseudonyms else name

    def items(self, settings: Settings) -> People:
        def gather() -> People:
            people = People.of(self.log(settings), settings.min_events)
            return without_bots(people) if settings.skip_bots else people

        return self.remember(Stage.ITEMS, settings, "items", gather)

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
        settings = settings.for_sweep
        return self.remember(
            Stage.SWEEP, settings, "sweep", lambda: run_sweep(self.space(settings), settings)
        )

    def evidence(self, settings: Settings) -> Evidence:
        """The resampling behind the verdict, which is slow."""
        settings = settings.for_sweep
        items, sweep = self.items(settings), self.sweep(settings)
        distance = find_distance(items, settings.distance)
        return self.remember(
            Stage.SWEEP,
            settings,
            "evidence",
            lambda: gather_evidence(items, distance, sweep, settings),
        )

    def ready_evidence(self, settings: Settings) -> Evidence | None:
        key = "evidence", settings.for_sweep.key(Stage.SWEEP)
        evidence: Evidence | None = self._memos[Stage.SWEEP].peek(key)
        return evidence

    def result(self, settings: Settings, *, check: bool = False) -> Result:
        """The groups, with a verdict if `check` asks for one or its evidence is at hand."""
        items, sweep = self.items(settings), self.sweep(settings)
        if sweep.method.takes_k and settings.k and settings.k not in sweep.partitions:
            raise InputError(
                f"{settings.k} groups are too many. These {len(items.ids):,} {items.plural} allow "
                f"{largest_k(sweep.space)} at most, since identical ones are never parted and "
                "some group needs two members.",
                setting="k",
            )
        evidence = self.evidence(settings) if check else self.ready_evidence(settings)
        return Result(items, self.shown(settings), sweep, evidence, self._origin(settings))

    def _origin(self, settings: Settings) -> Origin:
        columns = self.columns(settings)
        guesses = {
            "actor": columns.actor,
            "activity": columns.activity,
            "time": columns.time or NO_COLUMN,
            "session": columns.session or NO_COLUMN,
            "label": columns.label,
        }
        return Origin(self.name(settings), guesses)


def _read(data: Input, settings: Settings) -> Table:
    return table_from_frame(data) if isinstance(data, pd.DataFrame) else read_table(data, settings)
