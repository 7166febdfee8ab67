"""What every reader yields: named columns of text."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ...base.arrays import Bools, Ints
from ...base.memo import Memo
from ...base.words import listing, numbered_if_repeated
from .coded import Coded

TEXT = pa.large_string()
"""The type that pandas keeps text in, so handing over a column copies nothing."""
CO_AUTHOR = "co-author"
"""In the column `credit` of a history."""
UNKNOWN_OWNER = "(unknown owner)"
"""The column that is added to a log of sessions with no owner. Messages do not offer it."""


@dataclass(frozen=True)
class Part:
    """One of the files that a table was joined from."""

    name: str
    start: int
    """Its first row in the table."""
    unit: str


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    cells: pd.DataFrame
    """Text, with "" for a blank. Headers are trimmed and unique.

    A typed source keeps its times as times, and its other columns as categories, each spelled once.
    """
    lines: Ints
    """Per row, the line of the file on which it starts, counted from 1."""
    notes: tuple[str, ...] = ()
    dropped: Mapping[str, int] = field(default_factory=dict)
    """Rows of the file that are not in `cells`, by reason."""
    unit: str = "line"
    """What `lines` counts: "row" for a source that has no lines."""
    texts: "Table | None" = None
    """What people wrote, where the source has it: a row per commit, with its message."""
    is_history: bool = False
    """Whether it lists commits. Its columns and activities are then logkin's own words."""
    files: tuple[str, ...] = ()
    """The name of every file that was looked at, as notes spell it."""
    takes: frozenset[str] = frozenset()
    """The settings of files that had a say in reading it."""
    parts: tuple[Part, ...] = ()
    """Empty for a table from one file."""
    memo: Memo = field(default_factory=lambda: Memo(8), init=False, repr=False)
    """For guesses about the columns, which several steps ask for."""

    def where(self, rows: Sequence[int] | Ints) -> str:
        """Where the given rows are in the file, such as "lines 4 and 9"."""
        rows = np.asarray(rows)
        if not self.parts:
            return name_lines(self.lines[rows], self.unit)
        owners = np.searchsorted([part.start for part in self.parts], rows, side="right") - 1
        part, others = self.parts[owners[0]], int((owners != owners[0]).sum())
        place = f"{name_lines(self.lines[rows[owners == owners[0]]], part.unit)} of {part.name}"
        return f"{place}, and {others:,} in other files" if others else place

    def only(self, kept: Bools) -> "Table":
        before = np.r_[0, np.cumsum(kept)]
        return replace(
            self,
            cells=self.cells[kept].reset_index(drop=True),
            lines=self.lines[kept],
            parts=tuple(replace(part, start=int(before[part.start])) for part in self.parts),
        )

    @property
    def file_of_row(self) -> Ints:
        """Per row, the number of its part."""
        starts = [part.start for part in self.parts] or [0]
        return np.repeat(np.arange(len(starts)), np.diff([*starts, len(self.cells)]))

    def text(self, column: str) -> pa.ChunkedArray:
        return as_text(self.cells[column])

    def coded(self, column: str) -> Coded:
        if isinstance(kind := self.cells[column].dtype, pd.CategoricalDtype):
            codes, used = pd.factorize(self.cells[column].cat.codes.to_numpy())
            return Coded.renamed(codes, kind.categories[used])
        return Coded.of(self.text(column))

    def head(self, rows: int) -> "Table":
        """The first rows, all as text."""
        cells = self.cells.head(rows)
        typed = [header for header, kind in cells.dtypes.items() if kind != "str"]
        spelled = {str(h): pd.array(as_text(cells[h]), dtype="str") for h in typed}
        return replace(self, cells=cells.assign(**spelled), lines=self.lines[:rows])


def as_text(cells: "pd.Series[Any]") -> pa.ChunkedArray:
    return pa.chunked_array(cells.astype("str")).cast(TEXT).fill_null("")


def name_lines(lines: Sequence[int] | Ints, unit: str = "line") -> str:
    if len(lines) > 3:
        return f"{unit}s {lines[0]}, {lines[1]}, {lines[2]} and {len(lines) - 3:,} more"
    return f"{unit}{'s' if len(lines) > 1 else ''} {listing(list(lines))}"


def squeezed(header: str) -> str:
    """The same for headers that differ only in case and spacing."""
    return "".join(header.split()).casefold()


def find_name(wanted: str, names: Collection[str]) -> str | None:
    """`wanted` if it is among `names`, or else the only one that differs in case and spacing."""
    if wanted in names:
        return wanted
    matches = [name for name in names if squeezed(name) == squeezed(wanted)]
    return matches[0] if len(matches) == 1 else None


def text_frame(headers: Iterable[str], columns: Sequence[Any]) -> pd.DataFrame:
    """Cells for a `Table`, from Arrow's text or typed series.

    A blank header gets its position, and a repeated one a number.
    """
    stems = (" ".join(header.split()) or f"Column {n}" for n, header in enumerate(headers, start=1))
    arrays = (c.array if isinstance(c, pd.Series) else pd.array(c, dtype="str") for c in columns)
    return pd.DataFrame(dict(zip(numbered_if_repeated(stems), arrays, strict=True)), copy=False)
