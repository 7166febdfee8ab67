"""Counts a commit once when several histories hold it, as a fork and its origin do."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...arrays import Bools
from ...settings import Settings
from ...words import count
from ..table import Table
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
        _only(table, first),
        texts=_only(table.texts, first_texts),
        notes=(*table.notes, f"Counted once {count(shared, 'commit')} found in several histories."),
        dropped={**table.dropped, "commit in several histories": int((~first).sum())},
    )


def _in_first_history(table: Table) -> Bools:
    starts = [part.start for part in table.parts]
    history = pd.Series(np.searchsorted(starts, np.arange(len(table.cells)), side="right"))
    commit, _ = pd.factorize(table.cells["commit"])
    return np.asarray(history == history.groupby(commit).transform("min"))


def _only(table: Table, kept: Bools) -> Table:
    return replace(
        table,
        cells=table.cells[kept].reset_index(drop=True),
        lines=table.lines[kept],
        parts=tuple(replace(part, start=int(kept[: part.start].sum())) for part in table.parts),
    )
