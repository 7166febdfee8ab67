"""The tabs of Compare that have controls."""

from typing import Any

import streamlit as st

from core.findings.compare.comparison import Comparison
from core.findings.compare.finding import dbscan_chart, precision_and_recall, readable
from core.methods.clustering.registry import METHODS
from core.methods.evidence.labels import merged_label
from pages.components import answers, charts
from pages.components.binding import viewing
from pages.components.downloads import download_table
from pages.state.workspace import Workspace


def adopt(workspace: Workspace, found: Comparison, **choices: Any) -> None:
    workspace.change(**choices)
    workspace.wanted_page = "groups"
    if found.setup.against:
        workspace.view["known-label"] = found.setup.against


def ranking(workspace: Workspace, found: Comparison) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        every = st.toggle(
            "Show every method",
            help="Otherwise, each distance is shown with its best method.",
            width="stretch",
            **viewing("every-method", [False, True]),
        )
        download_table(found.ranking, "ranking.csv", "Download the ranking")
    rows = found.ranking if every else found.ranking.drop_duplicates("distance")
    # Rows move as slower distances arrive, so a click must belong to the table that was drawn.
    key = f"adopt-{hash(tuple(zip(rows['distance'], rows['method'], rows['k'], strict=True)))}"

    def clicked() -> None:
        trial = found.trials[rows.index[st.session_state[key]["row"]]]
        adopt(workspace, found, **trial.choices)

    def bar(about: str) -> Any:
        return st.column_config.ProgressColumn(
            format="%.2f", min_value=0, max_value=1, help=about, width=130
        )

    st.dataframe(
        readable(rows, found).assign(Use="Open in Groups"),
        hide_index=True,
        height=460 if every else "content",
        column_config={
            "Distance": st.column_config.TextColumn(width=165),
            "Method": st.column_config.TextColumn(width=120),
            "Match": bar(
                "With the label: 0 is chance and 1 in full (adjusted mutual information)."
            ),
            "Stability": bar("How well two halves of the data agree: 0 is chance, 1 in full."),
            "Purity": st.column_config.NumberColumn(
                format="%.2f", help="The share who have their group's most common label."
            ),
            "Use": st.column_config.ButtonColumn("", on_click=clicked, key=key, width=110),
        },
    )


def dbscan(workspace: Workspace, found: Comparison) -> None:
    names = {distance.key: distance.label for distance in found.distances}
    tie = viewing("dbscan-distance", [*names], found.trials[0].distance.key)
    distance = st.selectbox("Distance", names, format_func=names.__getitem__, width=280, **tie)

    def picked(rows: list[int]) -> None:
        run = found.dbscan(distance).iloc[rows[0]]
        tuning = {"eps": float(run["radius"]), "min_size": int(run["smallest group"])}
        adopt(workspace, found, distance=distance, method="dbscan", **tuning)

    charts.show(dbscan_chart(found, distance), "dbscan", picked)


def label_scores(workspace: Workspace, found: Comparison) -> None:
    rows = {
        f"{trial.distance.label} with {METHODS[trial.method].label}": row
        for row, trial in enumerate(found.trials)
    }
    # "The best" follows the ranking as it changes, where a named choice stays put.
    choices = [f"The best: {next(iter(rows))}", *rows]
    left, right = st.columns(2, gap="medium")
    chosen = left.selectbox("Groups by", choices, **viewing("scored-trial", choices))
    with right:
        _merging(workspace, found)
    answers.show(precision_and_recall(found, rows.get(chosen, 0)))


def _merging(workspace: Workspace, found: Comparison) -> None:
    setup = found.setup
    label, merges = setup.items.labels[setup.against], setup.settings.merged_labels
    with st.container(horizontal=True, vertical_alignment="bottom"):
        values = st.multiselect(
            "Count these labels as one",
            sorted(label.dropna().unique()),
            key=f"to-merge-{setup.against}-{len(merges)}",
            help="For roles that do the same work. Every page and the report follow.",
        )
        proposed = (*merges, tuple(values))
        st.button(
            "Merge",
            disabled=len(values) < 2 or merged_label(label, proposed).nunique() < 2,
            help="Choose two labels or more, and leave at least one out.",
            on_click=workspace.change,
            kwargs={"merged_labels": proposed},
        )
        if merges:
            st.button("Unmerge", on_click=workspace.change, kwargs={"merged_labels": merges[:-1]})
