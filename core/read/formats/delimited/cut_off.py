"""Tells a table that ends inside its last row from one that merely lacks a final line end."""

import pandas as pd

from ...columns.vocabulary import ACTIVITY, ACTOR, END_WORDS, words
from ...times.dates import is_date

ROWS_COMPARED = 5_000
_ENOUGH_ROWS = 20


def ends_early(header: str, cells: "pd.Series[str]") -> bool:
    """Whether the last of the last column's cells is only the start of a time or of a word."""
    last, others = cells.iloc[-1], cells.iloc[:-1]
    filled, is_long = others[others != ""], len(others) >= _ENOUGH_ROWS
    if filled.empty:
        return False
    if is_date(filled.tail(_ENOUGH_ROWS)).all() or filled.str.fullmatch(r"1\d{9,}").all():
        if not last:
            return is_long and len(filled) == len(others) and END_WORDS.isdisjoint(words(header))
        *forms, form = cells.str.replace(r"\d", "0", regex=True)
        is_start = form not in forms and any(whole.startswith(form) for whole in forms)
        return is_start and (is_long or not is_date(cells.tail(1)).all())
    if not is_long or (times_seen := others.value_counts()).min() < 2 or last in times_seen:
        return False
    if not last:
        return max(ACTOR.fit(header), ACTIVITY.fit(header)) >= 50
    return any(
        whole.startswith(last) and whole[len(last) - 1 :][:2].isalpha()
        for whole in times_seen.index
    )
