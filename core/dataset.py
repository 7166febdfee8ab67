"""The spine: from files to groups, with each step remembered for the settings it depends on."""

from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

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
from .privacy.masking import mask_error
from .privacy.pseudonyms import Pseudonyms, uses_pseudonyms
from .privacy.secret import may_use, new_salt
from .progress import report
from .read import (
    Source,
    Table,
    read_side_table,
    read_table,
    sheet_names,
    table_from_frame,
)
from .result import Origin, Result
from .settings import FileSettings, Settings, Stage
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
        self,
        data: Input,
        labels: Input | None = None,
        similar: Input | None = None,
        visitor: str = "",
    ) -> None:
        self.visitor = visitor
        """Whose data it is, on a server. Each visitor has pseudonyms of their own."""
        self.data = data
        self.labels = labels
        self.similar = similar
        """Pairs of items that are known to be alike."""
        self._memos = {stage: Memo(size) for stage, size in KEPT.items()}

    def changed(self, **changes: Any) -> "Dataset":
        """The same data, not read again, with other `labels`, `similar` pairs or `visitor`."""
        kept: dict[str, Any] = {
            "labels": self.labels,
            "similar": self.similar,
            "visitor": self.visitor,
        }
        other = Dataset(self.data, **(kept | changes))
        other._memos[Stage.TABLE] = self._memos[Stage.TABLE]
        return other

    def remember(
        self, stage: Stage, settings: Settings, what: Hashable, make: Callable[[], T]
    ) -> T:
        try:
            return self._memo(stage, settings).get((what, settings.key(stage)), make)
        except InputError as error:
            if settings.pseudonyms:
                raise self.masked_error(error, settings) from None
            raise

    def masked_error(self, error: InputError, settings: Settings) -> InputError:
        """Without the names of the files, or anything that it quotes from their rows."""
        inputs = [data for data in (self.data, self.labels, self.similar) if isinstance(data, list)]
        files = [source.name for data in inputs for source in data]
        columns = settings.actor, settings.time, settings.session, settings.text, settings.effort
        safe = {*columns, settings.sheet, settings.distance, settings.method}
        safe |= {*(settings.activity or ()), *(settings.label or ()), *settings.similar_by}
        with suppress(InputError):
            plain = settings.only(FileSettings)
            safe |= set(self.sheets)
            files += (table := self.table(plain)).files
            # A matrix may have a column per student.
            if "modules" not in self.kinds(plain):
                safe |= {*table.cells.columns, *(table.texts or table).cells.columns}
        message = mask_error(str(error), list(dict.fromkeys(files)), set(filter(None, safe)))
        return InputError(message, setting=error.setting)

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

    def files(self, settings: Settings) -> list[str]:
        tables = filter(None, [self.table(settings), self.label_table, self.similar_table])
        return [name for table in tables for name in table.files]

    def pseudonyms(self, settings: Settings) -> Pseudonyms:
        """From the whole input, so that no filter or merge changes anyone's."""
        kind = self.kind(settings)
        whole = replace(settings.as_written, kind=kind.key, pseudonym_salt=None)

        def find() -> Pseudonyms:
            names = kind.names(self, whole)
            data = sorted(names.people), len(self.table(whole).cells)
            return Pseudonyms(names, self._salt(settings) or new_salt(self.visitor, data))

        guarded = replace(whole, pseudonyms=settings.pseudonyms)
        return self.remember(Stage.LOG, guarded, ("pseudonyms", self._salt(settings)), find)

    def _salt(self, settings: Settings) -> str | None:
        salt = settings.pseudonym_salt
        return salt if salt and may_use(salt, self.visitor) else None

    def real(self, settings: Settings) -> Settings:
        """The same settings, naming people as the file does."""
        if not uses_pseudonyms(settings):
            return settings
        return self.pseudonyms(settings).unmask_settings(
            replace(settings, kind=self.kind(settings).key), salted_here=bool(self._salt(settings))
        )

    def shown(self, settings: Settings) -> Settings:
        """The same settings, naming people as the user sees them: by pseudonym or by real name."""
        settings = replace(self.real(settings), kind=self.kind(settings).key)
        if settings.pseudonyms:
            return self.pseudonyms(settings).mask_settings(settings)
        return replace(settings, pseudonym_salt=None)

    def name(self, settings: Settings) -> str:
        name = self.table(settings).name
        return self.pseudonyms(settings).text(name) if settings.pseudonyms else name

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
        """With real names, the kind of data, and its distance and method if none was chosen."""
        kind, settings = self.kind(settings), self.real(settings)
        distance, method = kind.defaults(self, settings)
        return replace(
            settings,
            kind=kind.key,
            distance=settings.distance or distance,
            method=settings.method or method,
        )

    def require_use(self, settings: Settings, given: Collection[str]) -> None:
        """Refuse any of the `given` settings that this input has no use for."""
        for name, lack in self.unused(settings).items():
            if name in given and getattr(settings, name):
                message = f"The setting {name} cannot apply: {lack}. Leave it out."
                raise InputError(message, setting=name)

    def unused(self, settings: Settings) -> dict[str, str]:
        """The settings that this input has no use for, with the reason."""
        lacks = {
            "sheet": "there is no workbook",
            "delimiter": "there is no CSV file",
            "encoding": "there is no text file",
        }
        unused = {n: why for n, why in lacks.items() if n not in self.table(settings).takes}
        if settings.time_format and not self.kind(settings).guesses(self, settings).get("time"):
            unused["time_format"] = "there is no time column"
        return unused

    def overview(self, settings: Settings) -> Overview:
        return self.kind(settings).overview(self, self.decided(settings))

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
