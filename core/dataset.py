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
from .evidence.checks import Evidence, gather_evidence
from .items import Items
from .kinds import KINDS, find_kind
from .kinds.kind import Kind, Overview
from .memo import Memo
from .progress import report
from .pseudonyms import Pseudonyms, uses_pseudonyms
from .read import (
    Source,
    Table,
    read_side_table,
    read_table,
    sheet_names,
    table_from_frame,
)
from .result import Origin, Result
from .settings import Settings, Stage
from .words import count

T = TypeVar("T")
Input = Sequence[Source] | pd.DataFrame

MIN_ITEMS = 3
# How many results to keep. Tables and logs are large; the others are kept for quick switching.
KEPT = {
    Stage.TABLE: 4,
    Stage.LOG: 8,
    Stage.ITEMS: 6,
    Stage.DISTANCES: 8,
    Stage.SWEEP: 10,
}
SWEEPS_PER_DISTANCE = 48


class Dataset:
    """Loaded data. Dropping it frees everything computed from it."""

    def __init__(
        self, data: Input, labels: Input | None = None, similar: Input | None = None
    ) -> None:
        self.data = data
        self.labels = labels
        self.similar = similar
        """Pairs of items that are known to be alike."""
        self._memos = {stage: Memo(size) for stage, size in KEPT.items()}

    def with_files(self, **files: Input | None) -> "Dataset":
        """The same data, not read again, with another file of `labels` or of `similar` pairs."""
        other = Dataset(self.data, **({"labels": self.labels, "similar": self.similar} | files))
        other._memos[Stage.TABLE] = self._memos[Stage.TABLE]
        return other

    def remember(
        self, stage: Stage, settings: Settings, what: Hashable, make: Callable[[], T]
    ) -> T:
        return self._memo(stage, settings).get((what, settings.key(stage)), make)

    def _memo(self, stage: Stage, settings: Settings) -> Memo:
        if stage < Stage.SWEEP:
            return self._memos[stage]
        # A sweep keeps its distances alive, so sweeps are forgotten a distance at a time.
        return self._memos[stage].get(
            settings.key(Stage.DISTANCES), lambda: Memo(SWEEPS_PER_DISTANCE)
        )

    @cached_property
    def sheets(self) -> list[str]:
        """Of the workbooks among the files."""
        sources = () if isinstance(self.data, pd.DataFrame) else self.data
        return list(dict.fromkeys(name for source in sources for name in sheet_names(source)))

    @cached_property
    def label_table(self) -> Table | None:
        return _read_side(self.labels)

    @cached_property
    def similar_table(self) -> Table | None:
        return _read_side(self.similar)

    def table(self, settings: Settings) -> Table:
        return self.remember(Stage.TABLE, settings, "table", lambda: _read(self.data, settings))

    def pseudonyms(self, settings: Settings) -> Pseudonyms:
        """From the whole log, so that no filter or merge changes anyone's."""
        whole, kind = settings.as_written, self.kind(settings)
        return self.remember(
            Stage.LOG, whole, ("pseudonyms", kind.key), lambda: kind.pseudonyms(self, whole)
        )

    def shown(self, settings: Settings) -> Settings:
        """The same settings, naming people as the user sees them: by pseudonym or by real name."""
        if settings.pseudonyms:
            return self.pseudonyms(settings).mask_settings(settings)
        if uses_pseudonyms(settings):
            return self.pseudonyms(settings).unmask_settings(settings)
        return settings

    def name(self, settings: Settings) -> str:
        name = self.table(settings).name
        return self.pseudonyms(settings).mask(name) if settings.pseudonyms else name

    def kinds(self, settings: Settings) -> list[str]:
        """The kinds of thing that the data recognisably holds, the likeliest first."""

        def rank() -> list[str]:
            fits = {key: kind.fits(self.table(settings)) for key, kind in KINDS.items()}
            return sorted((key for key in fits if fits[key]), key=lambda key: -fits[key])

        return self.remember(Stage.TABLE, settings, "kinds", rank)

    def kind(self, settings: Settings) -> Kind:
        if settings.kind:
            return find_kind(settings.kind)
        for kind in reversed(KINDS.values()):
            if any(getattr(settings, name) is not None for name in kind.named_by):
                return kind
        return KINDS[next(iter(self.kinds(settings) or KINDS))]

    def decided(self, settings: Settings) -> Settings:
        """With the kind of data, and its distance and method where none was chosen."""
        kind = self.kind(settings)
        distance, method = kind.defaults(self, settings)
        return replace(
            settings,
            kind=kind.key,
            distance=settings.distance or distance,
            method=settings.method or method,
        )

    def overview(self, settings: Settings) -> Overview:
        return self.kind(settings).overview(self, settings)

    def items(self, settings: Settings) -> Items:
        settings = self.decided(settings)
        return self.remember(
            Stage.ITEMS, settings, "items", lambda: self.kind(settings).items(self, settings)
        )

    def space(self, settings: Settings) -> Space:
        settings = self.decided(settings)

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
        settings = self.decided(settings).for_sweep
        return self.remember(
            Stage.SWEEP, settings, "sweep", lambda: run_sweep(self.space(settings), settings)
        )

    def evidence(self, settings: Settings) -> Evidence:
        """The resampling behind the verdict, which is slow."""
        settings = self.decided(settings).for_sweep
        items, sweep = self.items(settings), self.sweep(settings)
        distance = find_distance(items, settings.distance)
        return self.remember(
            Stage.SWEEP,
            settings,
            "evidence",
            lambda: gather_evidence(items, distance, sweep, settings),
        )

    def ready_evidence(self, settings: Settings) -> Evidence | None:
        settings = self.decided(settings).for_sweep
        key = "evidence", settings.key(Stage.SWEEP)
        evidence: Evidence | None = self._memo(Stage.SWEEP, settings).peek(key)
        return evidence

    def result(self, settings: Settings, *, check: bool = False) -> Result:
        """The groups, with a verdict if `check` asks for one or its evidence is at hand."""
        settings = self.decided(settings)
        items, sweep = self.items(settings), self.sweep(settings)
        if sweep.method.takes_k and settings.k and settings.k not in sweep.partitions:
            raise InputError(
                f"{settings.k} groups are too many. These {len(items.ids):,} {items.plural} allow "
                f"{largest_k(sweep.space)} at most, since identical ones are never parted and "
                "some group needs two members.",
                setting="k",
            )
        evidence = self.evidence(settings) if check else self.ready_evidence(settings)
        origin = Origin(self.name(settings), self.kind(settings).guesses(self, settings))
        return Result(items, self.shown(settings), sweep, evidence, origin)


def _read(data: Input, settings: Settings) -> Table:
    return table_from_frame(data) if isinstance(data, pd.DataFrame) else read_table(data, settings)


def _read_side(data: Input | None) -> Table | None:
    if data is None:
        return None
    return table_from_frame(data) if isinstance(data, pd.DataFrame) else read_side_table(data)
