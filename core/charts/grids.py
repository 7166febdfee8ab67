"""A small table as a heat map."""

from typing import Any

import numpy as np
import pandas as pd

from ..model.chart import Chart
from .style import GREY, line, names_axis

MAX_COLUMNS = 25


SHORT_NAME = 12


TINT = [[0, "rgba(18,144,142,0.04)"], [1, "rgba(18,144,142,0.6)"]]


def table_grid(
    table: pd.DataFrame, words: pd.DataFrame, title: str, hint: str, **options: Any
) -> Chart:
    """A table whose cells are tinted by their value and show their `words`."""
    shown = table.iloc[:, :MAX_COLUMNS]
    if len(table.columns) > MAX_COLUMNS:
        hint += f" The first {MAX_COLUMNS} columns are drawn; the CSV has all."
    cells = {
        "type": "heatmap",
        "z": shown.to_numpy(float),
        "zmin": 0,
        "zmax": shown.fillna(0).to_numpy(float).max(),
        "colorscale": TINT,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "hoverinfo": "skip",
    }
    # A heat map's own text ignores the theme, and cannot be read on faint cells in the dark.
    rows, columns = np.indices(shown.shape).reshape(2, -1)
    cell_words = words.iloc[:, :MAX_COLUMNS].to_numpy().ravel().tolist()
    writing = line(columns, rows, GREY, mode="text", text=cell_words, hoverinfo="skip")
    layout = {
        "xaxis": names_axis(shown.columns, 28, side="top", range=[-0.5, shown.shape[1] - 0.5]),
        "yaxis": names_axis(shown.index, 28, range=[len(shown) - 0.5, -0.5]),
    }
    numbers = table.reset_index(allow_duplicates=True)
    # Long names slant, and would otherwise take their room from the rows.
    slant = 60 * (max(len(str(name)) for name in shown.columns) > SHORT_NAME)
    return Chart(
        title, hint, [cells | options, writing], layout, numbers, 90 + slant + 30 * len(table)
    )


def share_grid(table: pd.DataFrame, title: str, hint: str, number_format: str = ".0%") -> Chart:
    """A table of values up to 1, tinted on the same scale in every figure."""
    words = table.map(lambda v: "" if pd.isna(v) else format(round(v, 2) + 0.0, number_format))
    return table_grid(table, words, title, hint, zmax=1)
