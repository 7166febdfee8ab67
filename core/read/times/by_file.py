"""Reads the times of a log whose files may each write them in their own way."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...base.errors import InputError
from ..tables.table import TEXT, Table
from .column import Times, read_times, typed_times
from .dates import MIDNIGHT, NO_TIME


def times_in(table: Table, column: str, time_format: str | None, clock: str | None = None) -> Times:
    """`clock` holds the time of day, if `column` holds only the date."""
    if table.cells[column].dtype.kind == "M" and clock is None:
        return typed_times(pd.DatetimeIndex(table.cells[column]))
    return _by_file(table, time_text(table, column, clock), column, time_format)


def time_text(table: Table, column: str, clock: str | None) -> pa.ChunkedArray:
    text = pc.utf8_trim_whitespace(table.text(column)) if clock else table.text(column)
    if clock is None:
        return text
    date = pc.replace_substring_regex(text, MIDNIGHT, "")
    return pc.binary_join_element_wise(
        date, pc.utf8_trim_whitespace(table.text(clock)), pa.scalar(" ", TEXT)
    )


def _by_file(table: Table, text: pa.ChunkedArray, column: str, time_format: str | None) -> Times:
    """A file that cannot tell day from month follows `time_format`, or files written like it."""
    if not table.parts:
        return read_times(text, column, time_format)
    ends = [*(part.start for part in table.parts[1:]), len(text)]
    texts = [text[part.start : end] for part, end in zip(table.parts, ends, strict=True)]
    alone = [_read_alone(cells, column, time_format) for cells in texts]
    orders: dict[str, set[str]] = {}
    for cells, times in zip(texts, alone, strict=True):
        if times and times.order:
            orders.setdefault(_shape(cells), set()).add(times.order)

    read, notes = [], []
    for part, cells, times in zip(table.parts, texts, alone, strict=True):
        if times is None:
            alike = orders.get(_shape(cells), set())
            order = time_format or (min(alike) if len(alike) == 1 else None)
            try:
                times = read_times(cells, column, order)
            except InputError as error:
                raise InputError(f"In {part.name}: {error}", setting=error.setting) from error
            if order and not time_format:
                notes.append(f"Read the dates in {part.name} as {order}, like the other files.")
        read.append(times)
    if len({times.zoned for times in read}) > 1:
        notes.append("Some of the files give UTC offsets. Times without one count as UTC.")
    return Times(
        np.concatenate([times.instant for times in read]),
        np.concatenate([times.local for times in read]),
        tuple(dict.fromkeys([*(note for times in read for note in times.notes), *notes])),
    )


def _read_alone(text: pa.ChunkedArray, column: str, time_format: str | None) -> Times | None:
    """By a pattern that fits the whole file, or else by what the file itself settles."""
    for attempt in [time_format, None] if "%" in (time_format or "") else [None]:
        try:
            times = read_times(text, column, attempt)
        except InputError:
            return None
        readable = times.instant != NO_TIME
        if readable.all() or (attempt is None and readable.any()):
            return times
    return None


def _shape(text: pa.ChunkedArray) -> str:
    """The first date with its numbers left out, such as "0/0/0"."""
    dated = pc.index(pc.match_substring_regex(text, r"\d"), True).as_py()
    return re.sub(r"\d+", "0", text[dated].as_py().split()[0]) if dated >= 0 else ""
