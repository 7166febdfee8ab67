"""How the numbers in a table of findings are shown, alike on the pages and in the report."""

import pandas as pd

from ..base.words import percent

SHARES = frozenset(
    {
        "share",
        "their share",
        "share before",
        "share after",
        "share of theirs",
        "share of their events",
        "coverage",
        "new activities",
        "nobody known",
        "probability",
        "owner's probability",
        "their probability",
    }
)
"""The columns that are shown as percentages."""


def is_share(column: object) -> bool:
    return column in SHARES or str(column).startswith("like ")


def decimals(numbers: "pd.Series[float]") -> int:
    """Counts are floats where some are missing."""
    return 0 if (numbers.dropna() % 1 == 0).all() and numbers.max() > 1 else 2


def for_reading(table: pd.DataFrame) -> pd.DataFrame:
    """With its fractions as text, and blanks for what is missing."""
    cells = table.copy()
    for name, numbers in table.select_dtypes("float").items():
        form = percent if is_share(name) else f"{{:z,.{decimals(numbers)}f}}".format
        # Two decimals would round a small radius to nothing.
        form = "{}".format if name == "radius" else form
        cells[name] = numbers.map(form, na_action="ignore")
    return cells.astype(object).fillna("")
