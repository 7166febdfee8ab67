"""Start and complete rows, which together make one event."""

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ..tables.coded import Coded, group_order

_STARTS = ("start", "started", "begin")
_COMPLETES = ("complete", "completed", "end", "ended", "finish", "finished")
_OTHERS = (
    *("schedule", "assign", "reassign", "suspend", "resume", "withdraw", "unknown"),
    *("autoskip", "manualskip", "ate_abort", "pi_abort", "abort"),
    *("scheduled", "assigned", "suspended", "resumed", "aborted", "failed", "cancelled"),
)


def holds_lifecycle(cells: "pd.Series[str]") -> bool:
    """Whether a column is mostly starts and completes, whatever its name."""
    stages = cells[cells != ""].str.lower()
    starts, completes, others = (stages.isin(s).mean() for s in (_STARTS, _COMPLETES, _OTHERS))
    return bool(min(starts, completes) >= 0.1 and starts + completes + others >= 0.95)


def split_lifecycle(stages: Coded) -> tuple[Ints, Coded]:
    """Per row, 1 for a start, -1 for a complete or else 0; and the other values alone."""
    lower = stages.names.str.lower()
    change = lower.isin(_STARTS).astype(np.int8) - lower.isin(_COMPLETES)
    return change[stages.codes], Coded.renamed(stages.codes, stages.names.where(change == 0, ""))


def pair_steps(change: Ints, step: list[Ints], instant: Ints | None) -> tuple[Ints, Ints]:
    """The rows of starts, and of the completes that close them, the earliest start first.

    Rows of one step agree in all of `step`.
    """
    rows = np.flatnonzero(change)
    if not (change > 0).any():
        return rows[:0], rows[:0]
    if instant is not None:
        # A step that takes no time may have its complete written first.
        rows = rows[np.lexsort((-change[rows], instant[rows]))]
    for codes in step:
        rows = rows[group_order(codes[rows])]
    new_step = np.r_[True, np.any([np.diff(codes[rows]) != 0 for codes in step], axis=0)]
    number = np.cumsum(new_step) - 1
    balance = np.cumsum(change[rows], dtype=np.int64)
    before = balance - change[rows]
    # With each step's balance lowered below all earlier ones, one running minimum serves them all.
    lowered = before - number * 2 * len(rows)
    open_starts = lowered - np.minimum.accumulate(lowered)
    starts, closes = change[rows] > 0, (change[rows] < 0) & (open_starts > 0)
    own = number[closes]
    turn = np.arange(len(own)) - np.searchsorted(own, own)
    return rows[starts][np.searchsorted(number[starts], own) + turn], rows[closes]
