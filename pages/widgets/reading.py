"""The Data page's controls for how a log is read. Each change is drafted before it is loaded."""

from collections.abc import Sequence
from datetime import date
from typing import Any

import pandas as pd
import streamlit as st

from core.kinds.people import event_log, log_columns
from core.people.items import usual_minimum
from core.read import Source
from core.settings import NO_COLUMN

from .loading import uploader
from .text import quiet
from .workspace import Analysis, Workspace, bound

BY_DAY, BY_GAP, BY_COLUMN = "A day", "Ends at a pause", "From a column"
USUAL_GAP = 30.0
TIME_FORMATS = {
    None: "Detect",
    "day-first": "Day first",
    "month-first": "Month first",
    "year-first": "Year first",
}
DELIMITERS = {None: "Detect", ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar"}
ENCODINGS = [None, "utf-8", "cp1252", "cp1250", "cp1251", "shift_jis", "gb18030", "euc-kr"]


def drafting(workspace: Workspace, name: str, value: Any) -> dict[str, Any]:
    return bound(name, value, lambda new: workspace.propose(**{name: new}))


def columns_form(workspace: Workspace, subject: Analysis) -> None:
    names = list(subject.dataset.table(subject.settings).cells.columns)
    columns = log_columns(subject.dataset, subject.settings)
    st.selectbox(
        "Who",
        names,
        help="The person or account behind each action.",
        placeholder="Choose a column",
        **drafting(workspace, "actor", columns.actor),
    )
    st.multiselect(
        "Did what",
        names,
        help="The kind of action. Several columns are joined into one name.",
        placeholder="Choose a column",
        select_all=False,
        **bound(
            "activity", [*columns.activity], lambda new: workspace.propose(activity=new or None)
        ),
    )
    time_form(workspace, subject, names, columns.time)
    _session_form(workspace, subject, [name for name in names if name != columns.actor])


def time_form(workspace: Workspace, subject: Analysis, names: list[str], time: str | None) -> None:
    left, right = st.columns([3, 2], gap="xsmall")
    left.selectbox(
        "When",
        [NO_COLUMN, *names],
        format_func=lambda name: name or "No time",
        help="Without a time, rows keep the order of the file.",
        **drafting(workspace, "time", time or NO_COLUMN),
    )
    chosen = subject.settings.time_format
    right.selectbox(
        "Dates",
        list(dict.fromkeys([*TIME_FORMATS, chosen])),
        format_func=lambda form: TIME_FORMATS.get(form, form),
        help="Needed only when dates such as 01/02/2024 can be read both ways.",
        placeholder="Detect",
        **drafting(workspace, "time_format", chosen),
    )


def _session_form(workspace: Workspace, subject: Analysis, names: list[str]) -> None:
    column, gap = log_columns(subject.dataset, subject.settings).session, subject.settings.idle_gap
    ways: dict[str, dict[str, Any]] = {
        BY_DAY: {"session": NO_COLUMN, "idle_gap": None},
        BY_GAP: {"session": NO_COLUMN, "idle_gap": USUAL_GAP},
        BY_COLUMN: {"session": None, "idle_gap": None},
    }

    def choose(way: str) -> None:
        st.session_state["wants-column"] = way == BY_COLUMN
        workspace.propose(**ways[way])

    wants_column = column or st.session_state.get("wants-column")
    way = BY_COLUMN if wants_column else BY_GAP if gap else BY_DAY
    left, right = st.columns([3, 2], gap="xsmall")
    about = "One stretch of one person's work. The order of actions counts only within it."
    left.selectbox("A session", ways, help=about, **bound("session-way", way, choose))
    if way == BY_COLUMN:
        right.selectbox(
            "Column", names, placeholder="Choose", **drafting(workspace, "session", column)
        )
    elif way == BY_GAP:
        right.number_input(
            "Minutes", 0.001, step=5.0, format="%g", **drafting(workspace, "idle_gap", gap)
        )


def labels_form(workspace: Workspace, subject: Analysis) -> None:
    def use_file(sources: list[Source] | None) -> None:
        workspace.attach(subject, subject.settings, labels=sources)

    dataset, settings = subject.dataset, subject.settings
    st.multiselect(
        "Columns with known labels",
        list(dataset.table(settings).cells.columns),
        help="Such as role or team. Groups are compared with them, and never influenced by them.",
        placeholder="None",
        select_all=False,
        **drafting(workspace, "label", [*log_columns(dataset, settings).label]),
    )
    if dataset.labels is None:
        uploader("Or a file of labels", "labels", use_file, "A column of ids, and one per label.")
    else:
        if not workspace.draft:
            quiet("Your file of labels is in use. The notes below say how it matched.")
        st.button(
            "Remove the file of labels", icon=":material/close:", on_click=use_file, args=[None]
        )
    safe_form(workspace, subject)


def filters_form(workspace: Workspace, subject: Analysis) -> None:
    dataset, settings = subject.dataset, subject.settings
    whole = event_log(dataset, settings.unfiltered)
    minimum = usual_minimum(whole) if settings.min_events is None else settings.min_events
    st.number_input(
        "Fewest events per person",
        0,
        step=10,
        help="A handful of events says little about how someone works.",
        **drafting(workspace, "min_events", minimum),
    )
    dates_form(workspace, subject, None if whole.local is None else pd.Series(whole.local))
    name_filter(workspace, subject, "people", whole.actors)
    name_filter(workspace, subject, "activities", whole.activities)


def dates_form(workspace: Workspace, subject: Analysis, times: "pd.Series[Any] | None") -> None:
    if times is None or times.isna().all():
        return
    days = times.min().date(), times.max().date()
    for place, name, label, end in zip(
        st.columns(2), ("since", "until"), ("From", "To"), days, strict=True
    ):
        tie = drafting(workspace, name, getattr(subject.settings, name) or end)
        place.date_input(label, min_value=date.min, max_value=date.max, format="YYYY-MM-DD", **tie)


def safe_form(workspace: Workspace, subject: Analysis) -> None:
    """Under pseudonyms, the labels whose values are hidden until the user vouches for them."""
    settings = subject.settings
    if not settings.pseudonyms:
        return
    hidden = subject.dataset.pseudonyms(settings).names.hidden_labels
    if choices := sorted({*hidden, *settings.safe_columns}):
        st.multiselect(
            "Safe to show under pseudonyms",
            choices,
            help="Only plain categories, such as a role, show by themselves. Choose a column "
            "only if none of its values names a person.",
            placeholder="None of the hidden ones",
            select_all=False,
            **drafting(workspace, "safe_columns", [*settings.safe_columns]),
        )


def name_filter(workspace: Workspace, subject: Analysis, things: str, names: Sequence[str]) -> None:
    for place, mode, label in zip(
        st.columns(2), ("only", "skip"), ("Only these", "Leave out"), strict=True
    ):
        setting = f"{mode}_{things}"
        chosen = list(getattr(subject.shown, setting))
        place.multiselect(
            f"{label} {things}",
            sorted({*names, *chosen}),
            placeholder="All" if mode == "only" else "None",
            **drafting(workspace, setting, chosen),
        )


def file_form(workspace: Workspace, subject: Analysis) -> None:
    settings = subject.settings
    if len(sheets := subject.dataset.sheets) > 1:
        st.selectbox(
            "Sheet", sheets, placeholder="Choose", **drafting(workspace, "sheet", settings.sheet)
        )
    unused = subject.dataset.unused(settings) if subject.has_table else {}
    if "delimiter" not in unused:
        st.selectbox(
            "Separator",
            list(dict.fromkeys([*DELIMITERS, settings.delimiter])),
            format_func=lambda mark: DELIMITERS.get(mark, mark),
            placeholder="Detect",
            **drafting(workspace, "delimiter", settings.delimiter),
        )
    if "encoding" not in unused:
        st.selectbox(
            "Encoding",
            list(dict.fromkeys([*ENCODINGS, settings.encoding])),
            format_func=lambda name: name or "Detect",
            help="Choose one if letters with accents, or of other alphabets, look wrong.",
            placeholder="Detect",
            **drafting(workspace, "encoding", settings.encoding),
        )
    elif len(sheets) < 2:
        quiet("This kind of file has nothing to set.")
