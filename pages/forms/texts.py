"""The Data page's controls for how texts are read."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.kinds.texts.kind import TEXTS, text_columns
from core.read.texts.columns import text_table
from pages.components.binding import bound, drafting
from pages.components.text import quiet
from pages.state.analysis import Analysis
from pages.state.workspace import Workspace

from .common import column_box, columns_box, dates_form, name_filter, safe_form, time_form
from .tidying import merges_form

BOTS: dict[str, dict[str, Any]] = {
    "Counts in the totals, but forms no topic": {"keep_bots": False, "skip_bots": False},
    "Is like any other text": {"keep_bots": True, "skip_bots": False},
    "Is left out altogether": {"keep_bots": False, "skip_bots": True},
}


def columns_form(workspace: Workspace, subject: Analysis) -> None:
    names = list(text_table(subject.dataset.table(subject.chosen)).cells.columns)
    columns = text_columns(subject.dataset, subject.chosen)
    about = "A commit message or the title of a task. Only its first line is read."
    st.selectbox(
        "Text",
        names,
        help=about,
        placeholder="Choose a column",
        **drafting("text", columns.text),
    )
    left, right = st.columns(2, gap="xsmall")
    with left:
        column_box("Author", "actor", columns.actor, names, "Who wrote it, or did the work.")
    with right:
        about = "Numbers such as lines changed, hours or story points."
        column_box("Effort", "effort", columns.effort, names, about)
    time_form(subject, names, columns.time)
    about = "Such as a type or component. They never influence the topics."
    columns_box("Known labels", "label", columns.label, names, about)
    safe_form(subject)


def filters_form(workspace: Workspace, subject: Analysis) -> None:
    rows = TEXTS.load(subject.dataset, subject.chosen.unfiltered).messages.rows
    dates_form(subject, rows["time"])
    if len(authors := rows["author"].dropna().unique()):
        name_filter(subject, "people", list(authors))
    elif rows["time"].isna().all():
        quiet("Filters need a column of authors or of times.")


def tidying_form(workspace: Workspace, subject: Analysis) -> None:
    settings = subject.chosen
    switches = {
        "keep_merges": (
            "Keep merges",
            "Otherwise they count towards the totals, but form no topic.",
        ),
        "prefix_label": (
            "Use prefixes such as “fix:” as a known label",
            "They are then no part of the text.",
        ),
    }
    for setting, (label, about) in switches.items():
        st.toggle(label, help=about, **drafting(setting, getattr(settings, setting)))
    authors = TEXTS.load(subject.dataset, settings.unfiltered).messages.rows["author"].dropna()
    if authors.empty:
        return
    way = next(way for way, choice in BOTS.items() if settings == replace(settings, **choice))
    st.selectbox(
        "What bots wrote",
        BOTS,
        help="Bots are known by their names.",
        **bound("bots", way, lambda new: workspace.propose(**BOTS[new])),
    )
    merges = subject.shown.merge_people
    merges_form(workspace, "merge_people", merges, list(authors.unique()), "Names of one person")
