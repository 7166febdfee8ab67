"""A small table of findings, and the search and download of any table."""

from collections.abc import Collection

import pandas as pd
import streamlit as st

from core.downloads import csv_bytes

from .workspace import Workspace, bound

MOST_ROWS = 10


def findings(
    table: pd.DataFrame, file_name: str | None = None, *, shares: Collection[str] = ()
) -> None:
    """With `file_name`, it can be downloaded. The columns in `shares` show as percentages."""
    number = st.column_config.NumberColumn
    formats = {
        str(name): number(format="percent", step=0.001)
        if name in shares
        else number(format="%d" if _is_whole(table[name]) else "%.2f")
        for name in table.select_dtypes("float")
    }
    height = 37 + 35 * min(len(table), MOST_ROWS)
    st.dataframe(
        table, hide_index=True, height=height, row_height=35, column_config=formats, placeholder=""
    )
    if file_name:
        download(table, file_name)


def _is_whole(numbers: "pd.Series[float]") -> bool:
    return bool((numbers.dropna() % 1 == 0).all() and numbers.max() > 1)


def download(table: pd.DataFrame, file_name: str, label: str = "Download") -> None:
    st.download_button(
        label,
        lambda: csv_bytes(table),
        file_name,
        "text/csv",
        key=file_name,
        icon=":material/download:",
        type="tertiary",
        on_click="ignore",
    )


def search_box(workspace: Workspace, name: str, placeholder: str) -> str | None:
    tie = bound(name, workspace.view.get(name, ""), lambda new: workspace.view.update({name: new}))
    query: str | None = st.text_input(
        "Search",
        placeholder=placeholder,
        icon=":material/search:",
        label_visibility="collapsed",
        **tie,
    )
    return query
