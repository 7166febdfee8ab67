"""The Data page's controls that several kinds of data have."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

import pandas as pd
import streamlit as st

from core.model.settings import NO_COLUMN
from core.read.sources.source import Source
from pages.components.binding import drafting
from pages.components.loading import uploader
from pages.components.text import quiet
from pages.state.analysis import Analysis
from pages.state.workspace import Workspace

TIME_FORMATS = {
    None: "Detect",
    "day-first": "Day first",
    "month-first": "Month first",
    "year-first": "Year first",
}
DELIMITERS = {None: "Detect", ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar"}
ENCODINGS = [None, "utf-8", "cp1252", "cp1250", "cp1251", "shift_jis", "gb18030", "euc-kr"]


def column_box(
    label: str, setting: str, value: str | None, names: Sequence[str], about: str
) -> None:
    """For a column that the data need not have."""
    st.selectbox(
        label,
        [NO_COLUMN, *names],
        format_func=lambda name: name or "None",
        help=about,
        **drafting(setting, value or NO_COLUMN),
    )


def columns_box(
    label: str, setting: str, value: Sequence[str], names: Iterable[str], about: str
) -> None:
    tie = drafting(setting, [*value])
    st.multiselect(label, [*names], help=about, placeholder="None", select_all=False, **tie)


def side_file(
    workspace: Workspace, subject: Analysis, name: str, title: str, about: str, **resets: Any
) -> None:
    """`name` is "labels" or "similar". `resets` are settings that may name columns of the file."""

    def use(sources: list[Source] | None) -> None:
        settings = subject.chosen if sources else replace(subject.chosen, **resets)
        workspace.attach(subject, replace(settings, part=None), **{name: sources})

    if getattr(subject.dataset, name) is None:
        uploader(title, name, use, about)
    else:
        things = "pairs" if name == "similar" else name
        st.button(
            f"Remove the file of {things}", icon=":material/close:", on_click=use, args=[None]
        )


def dates_form(subject: Analysis, times: "pd.Series[Any]") -> None:
    """A box that is blank does not filter. One that is set can be cleared, also with no times."""
    ends = ("since", "From", times.min()), ("until", "To", times.max())
    for place, (name, label, end) in zip(st.columns(2), ends, strict=True):
        if (day := getattr(subject.chosen, name)) or pd.notna(end):
            place.date_input(
                label,
                None,
                date.min,
                date.max,
                help=f"Blank means {end:%Y-%m-%d}, which keeps all." if pd.notna(end) else None,
                format="YYYY-MM-DD",
                **drafting(name, day),
            )


def time_form(subject: Analysis, names: list[str], time: str | None) -> None:
    left, right = st.columns([3, 2], gap="xsmall")
    with left:
        column_box("When", "time", time, names, "Without a time, rows keep the order of the file.")
    chosen = subject.chosen.time_format
    right.selectbox(
        "Dates",
        list(dict.fromkeys([*TIME_FORMATS, chosen])),
        format_func=lambda form: TIME_FORMATS.get(form, form),
        help="Needed only when dates such as 01/02/2024 can be read both ways.",
        placeholder="Detect",
        **drafting("time_format", chosen),
    )


def safe_form(subject: Analysis) -> None:
    """Under pseudonyms, the labels whose values are hidden until the user vouches for them."""
    if not (settings := subject.chosen).pseudonyms:
        return
    hidden = subject.kind.pseudonyms(subject.dataset, settings).names.hidden_labels
    if choices := sorted({*hidden, *settings.safe_columns}):
        about = (
            "Only plain categories, such as a role, show by themselves. Choose a column only if "
            "none of its values names a person."
        )
        columns_box(
            "Safe to show under pseudonyms", "safe_columns", settings.safe_columns, choices, about
        )


def name_filter(subject: Analysis, things: str, names: Sequence[str]) -> None:
    for place, mode, label in zip(
        st.columns(2), ("only", "skip"), ("Only these", "Leave out"), strict=True
    ):
        setting = f"{mode}_{things}"
        chosen = list(getattr(subject.shown, setting))
        place.multiselect(
            f"{label} {things}",
            sorted({*names, *chosen}),
            placeholder="All" if mode == "only" else "None",
            **drafting(setting, chosen),
        )


def file_form(_: Workspace, subject: Analysis) -> None:
    settings = subject.chosen
    if len(sheets := subject.dataset.sheets) > 1:
        st.selectbox("Sheet", sheets, placeholder="Choose", **drafting("sheet", settings.sheet))
    unused = subject.dataset.unused(settings) if subject.has_table else {}
    if "delimiter" not in unused:
        st.selectbox(
            "Separator",
            list(dict.fromkeys([*DELIMITERS, settings.delimiter])),
            format_func=lambda mark: DELIMITERS.get(mark, mark),
            placeholder="Detect",
            **drafting("delimiter", settings.delimiter),
        )
    if "encoding" not in unused:
        st.selectbox(
            "Encoding",
            list(dict.fromkeys([*ENCODINGS, settings.encoding])),
            format_func=lambda name: name or "Detect",
            help="Choose one if letters with accents, or of other alphabets, look wrong.",
            placeholder="Detect",
            **drafting("encoding", settings.encoding),
        )
    elif len(sheets) < 2:
        quiet("This kind of file has nothing to set.")
