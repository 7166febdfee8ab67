"""The Data page's controls for how texts are read."""

import streamlit as st

from core.kinds.texts import text_columns
from core.read.texts.columns import text_table
from core.settings import NO_COLUMN

from .reading import drafting, time_form
from .workspace import Analysis, Workspace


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


def tidying_form(workspace: Workspace, subject: Analysis) -> None:
    switches = {
        "keep_merges": (
            "Keep merges",
            "Otherwise they count towards the totals, but form no topic.",
        ),
        "keep_bots": ("Keep what bots wrote", "Bots are known by their names."),
        "prefix_label": (
            "Use prefixes such as “fix:” as a known label",
            "They are then no part of the text.",
        ),
    }
    for setting, (label, about) in switches.items():
        st.toggle(
            label, help=about, **drafting(workspace, setting, getattr(subject.settings, setting))
        )
