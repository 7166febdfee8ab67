"""The files that were loaded, and what has been worked out from them."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any, Self, TypeVar

import pandas as pd

from ..base.errors import InputError
from ..base.memo import Memo, lazy
from ..model.settings import FileSettings, Settings, Stage
from ..privacy.masking import mask_error
from ..read.files.readers import read_side_table, read_table
from ..read.formats.workbooks import sheet_names
from ..read.outcomes.columns import is_outcome_table
from ..read.sources.source import Source
from ..read.tables.frames import table_from_frame
from ..read.tables.table import Table

T = TypeVar("T")
Input = Sequence[Source] | pd.DataFrame
# How many results to keep. Tables and logs are large; the others are kept for quick switching.
KEPT = {
    Stage.TABLE: 4,
    Stage.LOG: 8,
    Stage.ITEMS: 6,
    Stage.DISTANCES: 8,
    Stage.SWEEP: 10,
}
SWEEPS_PER_DISTANCE = 48


class Inputs:
    """Dropping it frees everything computed from it."""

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

    def changed(self, **changes: Any) -> Self:
        """The same data, not read again, with other `labels`, `similar` pairs or `visitor`."""
        kept: dict[str, Any] = {
            "labels": self.labels,
            "similar": self.similar,
            "visitor": self.visitor,
        }
        other = type(self)(self.data, **(kept | changes))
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

    def ready(self, stage: Stage, settings: Settings, what: Hashable) -> Any:
        """What `remember` would give at once, or else `None`."""
        return self._memo(stage, settings).peek((what, settings.key(stage)))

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
            if not is_outcome_table(table):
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

    @lazy
    def sheets(self) -> list[str]:
        """Of the workbooks among the files."""
        sources = () if isinstance(self.data, pd.DataFrame) else self.data
        return list(dict.fromkeys(name for source in sources for name in sheet_names(source)))

    @lazy
    def label_table(self) -> Table | None:
        return _read_side(self.labels)

    @lazy
    def similar_table(self) -> Table | None:
        return _read_side(self.similar)

    def table(self, settings: Settings) -> Table:
        return self.remember(Stage.TABLE, settings, "table", lambda: _read(self.data, settings))

    def files(self, settings: Settings) -> list[str]:
        tables = filter(None, [self.table(settings), self.label_table, self.similar_table])
        return [name for table in tables for name in table.files]


def _read(data: Input, settings: Settings) -> Table:
    return table_from_frame(data) if isinstance(data, pd.DataFrame) else read_table(data, settings)


def _read_side(data: Input | None) -> Table | None:
    if data is None:
        return None
    return table_from_frame(data) if isinstance(data, pd.DataFrame) else read_side_table(data)
