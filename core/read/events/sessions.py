"""Puts events in order and cuts them into sessions."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from ...base.arrays import Bools, Ints
from ..tables.coded import BLANK, Coded, group_order
from ..times.column import Times
from ..times.dates import DAY, MINUTE, SECOND


@dataclass(frozen=True, eq=False)
class Sessions:
    order: Ints
    """The events by person, session and time."""
    bounds: Ints
    names: "pd.Index[str]"


def cut_sessions(
    actor: Ints, times: Times | None, column: Coded | None, idle_gap: float | None
) -> Sessions:
    """By column, by idle gap in minutes, by both, or else by local day.

    Events that the column leaves blank are treated as if there were no column.
    """
    if times is None or (times.instant[1:] >= times.instant[:-1]).all():
        order = group_order(actor)
    else:
        order = np.argsort(times.instant, kind="stable")
        order = order[group_order(actor[order])]

    key = np.zeros(len(actor), dtype=np.int32)
    if times is not None and idle_gap is None:
        np.floor_divide(times.local, DAY, out=key, casting="unsafe")
        key -= key.min()
    if column is not None:
        key = np.where(column.codes == BLANK, key + len(column.names), column.codes)
    span = int(key.max()) + 1
    # Putting the keys in order is the slow step, and narrow ones move faster.
    width = np.promote_types(np.int32, np.min_scalar_type(-span * (int(actor.max()) + 1)))
    places, starts = _gather((np.multiply(actor, span, dtype=width) + key)[order])

    if times is not None and idle_gap is not None:
        starts[1:] |= np.diff(times.instant[order[places]]) > idle_gap * MINUTE
        # The pieces of overlapping sessions have to be put back in order of their first event.
        piece = np.empty(len(actor), dtype=np.int64)
        piece[places] = np.cumsum(starts)
        places, starts = _gather(piece)

    order = order[places]
    bounds = np.r_[np.flatnonzero(starts), len(order)]
    return Sessions(order, bounds, _names(order[starts], times, column, idle_gap))


def _gather(key: Ints) -> tuple[Ints | slice, Bools]:
    """The order that brings equal keys together, first seen first, and where each key starts."""
    starts = np.r_[True, key[1:] != key[:-1]]
    runs, keys = pd.factorize(key[starts])
    if len(keys) == len(runs):
        return slice(None), starts
    numbers = runs[np.cumsum(starts) - 1]
    places = group_order(numbers)
    return places, np.r_[True, np.diff(numbers[places]) != 0]


def _names(
    first: Ints, times: Times | None, column: Coded | None, idle_gap: float | None
) -> "pd.Index[str]":
    if column is not None:
        names = column.names[column.codes[first]]
        if times is None or (names != "").all():
            return names
    assert times is not None
    starts = pa.array(times.local[first] // SECOND, pa.timestamp("s"))
    spelled = (starts.cast(pa.date32()) if idle_gap is None else starts).cast(pa.large_string())
    by_time = pd.Index(spelled, dtype="str")
    return by_time if column is None else names.where(names != "", by_time)
