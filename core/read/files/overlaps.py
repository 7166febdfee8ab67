"""Counts rows once where two exports overlap, as "the last 30 days" saved every week does."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Ints
from ...base.words import count
from ...model.settings import Settings
from ..columns.guessing import guess_columns
from ..tables.table import Table

_SURE_SHARE = 0.9


def drop_overlaps(table: Table, settings: Settings) -> Table:
    """A row repeats an earlier file's if it is equal in every cell, its time included.

    Two files can hold the same action at one time by chance. So only a stretch of several times
    counts, in which nearly all of a file's rows are repeats.
    """
    if not table.parts or not (time := guess_columns(table, Settings()).time):
        return table
    moment, file = pd.factorize(table.cells[time])[0] + 1, table.file_of_row
    first_file = np.full(moment.max() + 1, file[-1])
    np.minimum.at(first_file, moment, file)
    late = file > first_file[moment]
    rows = np.flatnonzero(np.isin(moment, moment[late], kind="table"))
    repeats = np.zeros(len(file), bool)
    repeats[rows] = _repeats(table.cells.take(rows), file[rows])
    for number in np.unique(file[repeats]):
        own = file == number
        times = np.unique(moment[own & repeats])
        if len(times) < 2 or repeats[own & late].mean() < _SURE_SHARE:
            repeats[own] = False
    if not (number := int(repeats.sum())):
        return table
    note = (
        f"Counted once {count(number, 'row')} that an earlier file has too "
        f"({table.where(np.flatnonzero(repeats))})."
    )
    kept = replace(
        table.only(~repeats),
        notes=(*table.notes, note),
        dropped={**table.dropped, "also in an earlier file": number},
    )
    return replace(kept, texts=drop_overlaps(table.texts, settings)) if table.texts else kept


def _repeats(cells: pd.DataFrame, file: Ints) -> Bools:
    """A row that one file has twice is a repeat as often as an earlier file has it."""
    content = pd.Series(
        cells.groupby(list(cells.columns), sort=False, dropna=False).ngroup().to_numpy()
    )
    turn = content.groupby([content, file]).cumcount()
    return pd.DataFrame({"content": content, "turn": turn}).duplicated().to_numpy()
