"""A pandas DataFrame as the table that its CSV twin would give."""

from typing import Any

import numpy as np
import pandas as pd

from ...base.errors import InputError
from .table import Table, text_frame


def table_from_frame(frame: pd.DataFrame) -> Table:
    """Named index levels become columns. Messages count rows from 1."""
    if named := [n for n in frame.index.names if n is not None and n not in frame.columns]:
        frame = frame.reset_index(level=named)
    if frame.empty:
        raise InputError("The data frame is empty. It needs a row for each event.")
    cells = text_frame(map(str, frame.columns), [as_cells(column) for _, column in frame.items()])
    return Table("the data frame", cells, np.arange(1, len(frame) + 1), unit="row")


def as_cells(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """In the form that `Table.cells` has."""
    if column.dtype.kind == "M":
        return pd.Series(pd.DatetimeIndex(column))
    if column.dtype == object:
        column = column.map(_spell, na_action="ignore").astype("str")
    if pd.api.types.is_string_dtype(column.dtype):
        return column.astype("str").fillna("")
    codes, values = pd.factorize(column)
    renumbered, spelled = pd.factorize(pd.Index([*map(_spell, values), ""], dtype="str"))
    return pd.Series(pd.Categorical.from_codes(renumbered[codes], spelled))


def _spell(value: object) -> str:
    # pandas turns whole numbers into floats when their column has gaps.
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return str(value)
