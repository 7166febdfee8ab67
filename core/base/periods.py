"""Cuts a span of time into days, weeks or longer periods."""

import pandas as pd

from .arrays import Ints

_DAYS = {"day": 1, "week": 7, "month": 31, "quarter": 92}


def period_for(times: pd.DatetimeIndex, most: int) -> str:
    """The shortest kind of period of which the times fill at most `most`."""
    days = (times.max() - times.min()).days
    return next((name for name, length in _DAYS.items() if days < length * most), "year")


def into_periods(times: pd.DatetimeIndex, period: str) -> tuple[Ints, pd.DatetimeIndex]:
    """Each time's period, or -1 if it is unknown; and the start of each, idle ones included."""
    periods = times.to_period(period[0].upper())
    every = pd.period_range(periods.min(), periods.max())
    return every.get_indexer(periods), every.start_time.rename(period)
