"""A pandas DataFrame as the table that its CSV twin would give."""

import numpy as np
import pandas as pd
import pyarrow as pa

from ..errors import InputError
from .table import TEXT, Table, text_frame


def table_from_frame(frame: pd.DataFrame) -> Table:
    """Named index levels become columns. Messages count rows from 1."""
    if named := [n for n in frame.index.names if n is not None and n not in frame.columns]:
        frame = frame.reset_index(level=named)
    if frame.empty:
        raise InputError("The data frame is empty. It needs a row for each event.")
    cells = text_frame(map(str, frame.columns), [as_text(column) for _, column in frame.items()])
    return Table("the data frame", cells, np.arange(1, len(frame) + 1), unit="row")


def as_text(column: pd.Series) -> pa.Array:
    if column.dtype == object:
        text = column.map(_spell, na_action="ignore")
    elif isinstance(column.dtype, pd.StringDtype):
        text = column
    else:
        codes, values = pd.factorize(column)
        spelled = values.astype("str") if values.dtype.kind == "M" else map(_spell, values)
        return pa.array([*spelled, ""], TEXT).take(np.where(codes < 0, len(values), codes))
    return pa.chunked_array(text.astype("str")).cast(TEXT).fill_null("")


def _spell(value: object) -> str:
    # pandas turns whole numbers into floats when their column has gaps.
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return str(value)
