"""Tables of findings, their search, and lists of long names."""

from collections.abc import Callable, Sequence

import pandas as pd
import streamlit as st

from core.base.words import numbered_if_repeated, told_apart
from core.model.formats import decimals, is_share
from pages.state.session import current_workspace

from .binding import bound
from .downloads import download_table

MOST_ROWS = 10
LONGEST_NAME = 32
PROSE = {
    "text",
    "why",
    "started",
    "stopped",
    "labels",
    "evidence",
    "took over",
    "works like",
    "most typical",
    "keywords",
    "reasons",
    "habits that point to them",
    "omitted",
}
"""Columns that are read from their start, and so are cut off and not shortened."""


def findings(table: pd.DataFrame, file_name: str = "") -> None:
    """With `file_name`, it can be downloaded."""
    shown, formats = with_short_names(table), {}
    for name, numbers in table.select_dtypes("float").items():
        # Rounded here, since the browser would cut the digits off.
        digits = 1 if is_share(name) else decimals(numbers)
        shown[name] = (numbers * (100 if is_share(name) else 1)).round(digits) + 0.0
        unit = "%%" * (is_share(name))
        formats[str(name)] = st.column_config.NumberColumn(format=f"%.{digits}f{unit}")
    if "text" in table:
        formats["text"] = st.column_config.TextColumn(width=560)
    st.dataframe(
        shown,
        hide_index=True,
        height=37 + 35 * min(len(table), MOST_ROWS),
        row_height=35,
        column_config=formats,
        placeholder="",
    )
    if file_name:
        download_table(table, file_name)


def with_short_names(table: pd.DataFrame, most: int = LONGEST_NAME) -> pd.DataFrame:
    """Long names would push the figures beside them out of view. Downloads have them whole."""
    long = [
        str(column)
        for column, names in table.select_dtypes(["str", "object"]).items()
        if column not in PROSE and names.astype("str").str.len().max() > most
    ]
    shown = table.copy()
    if long:
        # A name must also differ from those that this table happens not to show.
        loaded = current_workspace().loaded
        ids = loaded.items.ids if loaded else ()
        names = {*ids, *(name for column in long for name in table[column].dropna().unique())}
        shown[long] = table[long].map(short_names(sorted(names), most), "ignore")
    return shown


def short_names(names: Sequence[str], most: int = LONGEST_NAME) -> Callable[[str], str]:
    """For a list to choose from, which would cut off the part that differs."""
    shown = dict(zip(names, numbered_if_repeated(told_apart(names, most)), strict=True))
    return lambda name: shown.get(name, name)


def search_box(name: str, placeholder: str) -> str | None:
    workspace = current_workspace()
    tie = bound(name, workspace.view.get(name, ""), lambda new: workspace.view.update({name: new}))
    query: str | None = st.text_input(
        "Search",
        placeholder=placeholder,
        icon=":material/search:",
        label_visibility="collapsed",
        **tie,
    )
    return query
