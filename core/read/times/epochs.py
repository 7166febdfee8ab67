"""Times written as one number: since 1970, or as a spreadsheet's count of days."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from ...base.arrays import Bools, Floats, Ints
from .dates import DAY, NO_TIME, SECOND


@dataclass(frozen=True)
class Scale:
    name: str
    lowest: float
    highest: float
    unit: float
    """In microseconds."""
    zero: int = 0
    """The number that stands for the start of 1970."""
    step: int = 1
    """The microseconds to round to, as a fraction of a day is rarely exact."""

    def covers(self, numbers: Floats) -> Bools:
        return (numbers >= self.lowest) & (numbers <= self.highest)

    def read(self, cells: "pd.Series[str]") -> Ints:
        numbers = _numbers(cells)
        valid = self.covers(numbers)
        steps = (np.where(valid, numbers, self.zero) - self.zero) * (self.unit / self.step)
        return np.where(valid, np.round(steps).astype(np.int64) * self.step, NO_TIME)


# The ranges, about 1980 to 2100, do not overlap each other or dates such as 202403121015.
_SCALES = (
    Scale("spreadsheet dates", 29_000, 73_000, DAY, zero=25_569, step=1000),
    Scale("seconds since 1970, in UTC", 3e8, 4.1e9, SECOND),
    Scale("milliseconds since 1970, in UTC", 3e11, 4.1e12, 1000),
    Scale("microseconds since 1970, in UTC", 3e14, 4.1e15, 1),
    Scale("nanoseconds since 1970, in UTC", 3e17, 4.1e18, 0.001),
)


def find_scale(filled: "pd.Series[str]") -> Scale | None:
    """The scale that most cells are numbers on, if there is one."""
    numbers = _numbers(filled)
    real = numbers > 0
    if real.sum() <= len(numbers) / 2:
        return None
    return next((scale for scale in _SCALES if scale.covers(numbers[real]).mean() >= 0.9), None)


def _numbers(cells: "pd.Series[str]") -> Floats:
    # 1.71E+12 is left unread: a spreadsheet has rounded away the time.
    plain = cells.where(cells.str.fullmatch(r"[0-9]{1,19}([.,][0-9]+)?"), "nan")
    return np.asarray(pa.chunked_array(plain.str.replace(",", ".")).cast(pa.float64()))
