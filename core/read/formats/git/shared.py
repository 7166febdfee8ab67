"""Counts a commit once when several histories hold it, as a fork and its origin do."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ....base.arrays import Bools
from ....base.words import count
from ....model.settings import Settings
from ...tables.table import Table
from .history import COLUMNS


def drop_shared_commits(table: Table, settings: Settings) -> Table:
    """Keep each commit in the first history that has it. Any other table is left as it is."""
    if not table.parts or table.texts is None or tuple(table.cells.columns) != COLUMNS:
        return table
    first, first_texts = _in_first_history(table), _in_first_history(table.texts)
    if first.all():
        return table
    shared = table.cells["commit"][~first].nunique()
    return replace(
        table.only(first),
        texts=table.texts.only(first_texts),
        notes=(*table.notes, f"Counted once {count(shared, 'commit')} found in several histories."),
        dropped={**table.dropped, "commit in several histories": int((~first).sum())},
    )


def _in_first_history(table: Table) -> Bools:
    history = pd.Series(table.file_of_row)
    commit, _ = pd.factorize(table.cells["commit"])
    return np.asarray(history == history.groupby(commit).transform("min"))
