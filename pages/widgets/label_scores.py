"""Precision and recall per label, as given and with the user's merges."""

import pandas as pd
import streamlit as st

from core.clustering import METHODS
from core.comparison import Comparison
from core.comparison.labels import merged
from core.words import count

from . import text
from .tables import download, with_short_names
from .workspace import Analysis, Workspace


def show(workspace: Workspace, analysis: Analysis, found: Comparison) -> None:
    rows = {
        f"{trial.distance.label} with {METHODS[trial.method].label}": row
        for row, trial in enumerate(found.trials)
    }
    # "The best" follows the ranking as it changes, where a named choice stays put.
    choices = [f"The best: {next(iter(rows))}", *rows]
    left, right = st.columns(2, gap="medium")
    with left:
        chosen = st.selectbox("Groups by", choices, **workspace.viewing("scored-trial", choices))
    with right:
        _merging(analysis, found)
    row = rows.get(chosen, 0)
    text.quiet(
        f"With {count(found.trials[row].k, 'group')}, each taking its most common label. "
        "Precision: of those in a label's groups, the share who have it. "
        "Recall: of those who have it, the share in its groups."
    )
    left, right = st.columns(2, gap="medium") if found.has_merges else (st.container(),) * 2
    with left:
        _table(found.per_label(row), "As labelled", "precision-recall.csv")
    if found.has_merges:
        with right:
            _table(found.per_label(row, merged=True), "Merged", "precision-recall-merged.csv")


def _merging(analysis: Analysis, found: Comparison) -> None:
    label, merges = found.bench.items.labels[found.bench.against], analysis.shown.merged_labels
    key = f"to-merge-{found.bench.against}-{len(merges)}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        values = st.multiselect(
            "Count these labels as one",
            sorted(label.dropna().unique()),
            key=key,
            help="For roles that do the same work. The ranking and the curves follow.",
        )
        proposed = (*merges, tuple(values))
        st.button(
            "Merge",
            disabled=len(values) < 2 or merged(label, proposed).nunique() < 2,
            help="Choose two labels or more, and leave at least one out.",
            on_click=lambda: analysis.change(merged_labels=(*merges, tuple(st.session_state[key]))),
        )
        if merges:
            st.button("Undo", on_click=analysis.change, kwargs={"merged_labels": merges[:-1]})


def _table(scores: pd.DataFrame, title: str, file: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{title}**", width="stretch")
        download(scores, file)
    number = st.column_config.NumberColumn
    st.dataframe(
        with_short_names(scores, 24).rename(columns=str.capitalize),
        hide_index=True,
        placeholder="no group has it",
        column_config={
            "Label": st.column_config.TextColumn(width=160),
            "Members": number(width=70),
            "Groups": number(width=60),
            "Precision": number(format="%.2f", width=105),
            "Recall": number(format="%.2f", width=55),
        },
    )
