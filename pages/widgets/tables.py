"""A small table of findings."""

import pandas as pd
import streamlit as st

from core.downloads import csv_bytes

MOST_ROWS = 10


def findings(table: pd.DataFrame, file_name: str | None = None) -> None:
    """With `file_name`, it can be downloaded."""
    formats = {
        str(name): st.column_config.NumberColumn(format="%.2f")
        for name in table.select_dtypes("float")
    }
    height = 37 + 35 * min(len(table), MOST_ROWS)
    st.dataframe(
        table, hide_index=True, height=height, row_height=35, column_config=formats, placeholder=""
    )
    if file_name:
        st.download_button(
            "Download",
            lambda: csv_bytes(table),
            file_name,
            "text/csv",
            key=file_name,
            icon=":material/download:",
            type="tertiary",
            on_click="ignore",
        )
