"""The Data page's controls for how texts are read."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.kinds.texts import corpus_of, text_columns
from core.read.texts.columns import text_table
from core.settings import NO_COLUMN

from .reading import dates_form, drafting, name_filter, safe_form, time_form
from .text import quiet
from .tidying import merges_form
from .workspace import Analysis, Workspace, bound

BOTS: dict[str, dict[str, Any]] = {
    "Counts in the totals, but forms no topic": {"keep_bots": False, "skip_bots": False},
    "Is like any other text": {"keep_bots": True, "skip_bots": False},
    "Is left out altogether": {"keep_bots": False, "skip_bots": True},
}


def columns_form(workspace: Workspace, subject: Analysis) -> None:
    names = list(text_table(subject.dataset.table(subject.settings)).cells.columns)
    columns = text_columns(subject.dataset, subject.settings)
    about = "A commit message or the title of a task. Only its first line is read."
    st.selectbox(
        "Text",
        names,
        help=about,
        placeholder="Choose a column",
        **drafting(workspace, "text", columns.text),
    )
    optional = {
        "actor": ("Author", "Who wrote it, or did the work."),
        "effort": ("Effort", "Numbers such as lines changed, hours or story points."),
    }
    for place, (setting, (label, about)) in zip(
        st.columns(2, gap="xsmall"), optional.items(), strict=True
    ):
        tie = drafting(workspace, setting, getattr(columns, setting) or NO_COLUMN)
        place.selectbox(
            label, [NO_COLUMN, *names], format_func=lambda name: name or "None", help=about, **tie
        )
    time_form(workspace, subject, names, columns.time)
    st.multiselect(
        "Known labels",
        names,
        help="Such as a type or component. They never influence the topics.",
        placeholder="None",
        select_all=False,
        **drafting(workspace, "label", [*columns.label]),
    )
    safe_form(workspace, subject)


def filters_form(workspace: Workspace, subject: Analysis) -> None:
    rows = corpus_of(subject.dataset, subject.settings.unfiltered).messages.rows
    dates_form(workspace, subject, rows["time"])
    if len(authors := rows["author"].dropna().unique()):
        name_filter(workspace, subject, "people", list(authors))
    elif rows["time"].isna().all():
        quiet("Filters need a column of authors or of times.")


def tidying_form(workspace: Workspace, subject: Analysis) -> None:
    settings = subject.settings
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
        st.toggle(label, help=about, **drafting(workspace, setting, getattr(settings, setting)))
    authors = corpus_of(subject.dataset, settings.unfiltered).messages.rows["author"].dropna()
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
