"""Gives a table of KaVE's `event_type` and `detail` the study's granularities."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ....base.arrays import Ints
from ....base.errors import InputError
from ....model.settings import Settings
from ...columns.guessing import guess_columns
from ...columns.vocabulary import GRANULARITIES
from ...tables.table import Table, squeezed
from ...times.by_file import times_in
from ...times.dates import DAY
from .event_types import EVENT_TYPES, UNKNOWN_SIZE, names_of
from .granularities import dropped_notes, name_columns, sift


def add_granularities(table: Table, _settings: Settings) -> Table:
    """Any other table comes back as it is."""
    headers = {squeezed(header).replace("_", ""): header for header in table.cells.columns}
    if not {"eventtype", "detail"} <= headers.keys() or headers.keys() & set(GRANULARITIES):
        return table
    types = table.coded(headers["eventtype"])
    known = np.array([name in EVENT_TYPES for name in types.names])
    # One name, such as CommandEvent, could come from any program.
    if known.sum() < 3 or known[types.codes].mean() < 0.5:
        return table

    details = table.coded(headers["detail"])
    width = len(details.names)
    codes, pairs = pd.factorize(types.codes.astype(np.int64) * width + details.codes)
    kinds = [names_of(types.names[pair // width], details.names[pair % width]) for pair in pairs]
    notes = [
        "Added the identification study's granularities as the columns 'coarse', 'medium' and "
        "'fine'. They are approximate, as a table holds less than KaVE's archives."
    ]
    if any(names and names[1] == UNKNOWN_SIZE for names in kinds):
        notes.append(f"Edits without a number of changes are {UNKNOWN_SIZE!r}.")
    days = _days(table)
    if days is None:
        days = np.zeros(len(codes), dtype=np.int64)
        notes.append("The people or days are not clear, so all version-control events are kept.")
    kept, dropped = sift(kinds, codes, days)
    if not kept.any():
        return table

    added = name_columns(kinds, codes[kept])
    table = table.only(kept)
    return replace(
        table,
        cells=table.cells.assign(**{name: pd.array(c, dtype="str") for name, c in added.items()}),
        notes=(*table.notes, *notes, *dropped_notes(dropped)),
        dropped={**table.dropped, **{reason: n for reason, n in dropped.items() if n}},
    )


def _days(table: Table) -> Ints | None:
    """Per row, a number for its person and day. A table is read before columns are chosen."""
    columns = guess_columns(table, Settings())
    if columns.actor is None or columns.time is None:
        return None
    try:
        local = times_in(table, columns.time, None).local
    except InputError:
        return None
    day, days = pd.factorize(local // DAY)
    return table.coded(columns.actor).codes.astype(np.int64) * len(days) + day
