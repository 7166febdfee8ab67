"""Tells a table that ends inside its last row from one that merely lacks a final line end."""

import pandas as pd

from .dates import is_date
from .vocabulary import is_known

ROWS_COMPARED = 5_000
_ENOUGH_ROWS = 20
_LONG_NUMBER = 9


def ends_early(header: str, cells: "pd.Series[str]") -> bool:
    """Whether the last of the last column's cells is only the start of a value.

    It is if all others are dates and it is none, or if all others keep to a few forms, such as
    "0000-00-00 00:00" or "Clerk", and it has just the start of one.
    """
    last, others = cells.iloc[-1], cells.iloc[:-1]
    if others.empty or (others == "").any():
        return False
    if is_date(others.tail(_ENOUGH_ROWS)).all() and not is_date(cells.tail(1)).all():
        return True
    *forms, form = cells.str.replace(r"\d", "0", regex=True)
    usual = pd.Series(forms).value_counts()
    if len(others) < _ENOUGH_ROWS or usual.min() < 2 or form in usual:
        return False
    if others.str.fullmatch(r"-?[\d.,]+").all():
        # A smaller number is as good as any, unless it is a time.
        return min(map(len, usual.index)) >= _LONG_NUMBER and len(usual) == 1
    return any(whole.startswith(form) for whole in usual.index) and bool(last or is_known(header))
