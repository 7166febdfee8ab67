"""The ranking of distances and methods, the DBSCAN grid, and how far the distances agree."""

from typing import Any

import pandas as pd
import streamlit as st

from core.clustering import METHODS
from core.comparison import Comparison
from core.figures.comparison import dbscan_grid, share_grid

from . import charts, text
from .tables import download
from .workspace import Analysis, Workspace

ADOPTED = "adopted"
"""Set in the workspace's view when settings were adopted, since a callback cannot open a page."""


def adopt(workspace: Workspace, analysis: Analysis, found: Comparison, **choices: Any) -> None:
    analysis.change(**choices)
    workspace.view[ADOPTED] = True
    if found.bench.against:
        workspace.view["known-label"] = found.bench.against


def ranking(workspace: Workspace, analysis: Analysis, found: Comparison) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        every = st.toggle(
            "Show every method",
            help="Otherwise, each distance is shown with its best method.",
            width="stretch",
            **workspace.viewing("every-method", [False, True]),
        )
        download(found.ranking, "ranking.csv", "Download the ranking")
    rows = found.ranking if every else found.ranking.drop_duplicates("distance")
    # Rows move as slower distances arrive, so a click must belong to the table that was drawn.
    key = f"adopt-{hash(tuple(zip(rows['distance'], rows['method'], rows['k'], strict=True)))}"

    def clicked() -> None:
        trial = found.trials[rows.index[st.session_state[key]["row"]]]
        adopt(workspace, analysis, found, **trial.choices)

    def bar(about: str) -> Any:
        return st.column_config.ProgressColumn(
            format="%.2f", min_value=0, max_value=1, help=about, width=130
        )

    st.dataframe(
        _readable(rows, found),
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


def _readable(rows: pd.DataFrame, found: Comparison) -> pd.DataFrame:
    table = pd.DataFrame(
        {
            "Distance": rows["distance"].map({d.key: d.label for d in found.distances}),
            "Method": rows["method"].map(lambda key: METHODS[key].label),
            "Groups": rows["k"],
        }
    )
    if "AMI" in rows:
        low, high = (rows[end].map("{:.2f}".format) for end in ("chance low", "chance high"))
        table["Match"], table["Purity"] = rows["AMI"].round(2) + 0.0, rows["purity"]
        table["Purity by chance"] = low + " to " + high
    else:
        table["Stability"] = rows["stability"].round(2) + 0.0
    if any(remarks := rows.apply(_remark, axis=1)):
        table["Remark"] = remarks
    return table.assign(Use="Open in Groups")


def _remark(row: "pd.Series[Any]") -> str:
    """The gravest that holds."""
    remarks = {
        "Learned from this label": row.get("learned from the label", False),
        "No better than luck": not row.get("beats chance", True),
        "Mostly tiny groups": row["only outliers"],
        f"{max(row['in no group'], 0.01):.0%} in no group": row["in no group"] > 0,
    }
    return next((remark for remark, holds in remarks.items() if holds), "")


def dbscan(workspace: Workspace, analysis: Analysis, found: Comparison) -> None:
    names = {distance.key: distance.label for distance in found.distances}
    distance = st.selectbox(
        "Distance",
        names,
        format_func=names.__getitem__,
        width=280,
        **workspace.viewing("dbscan-distance", [*names], found.trials[0].distance.key),
    )
    runs = found.dbscan(distance)

    def picked(rows: list[int]) -> None:
        run = runs.iloc[rows[0]]
        tuning = {"eps": float(run["radius"]), "min_size": int(run["smallest group"]), "k": None}
        adopt(workspace, analysis, found, distance=distance, method="dbscan", **tuning)

    charts.show(dbscan_grid(runs, names[distance]), "dbscan", picked)


def agreement(found: Comparison) -> None:
    names = {distance.key: distance.label for distance in found.distances}
    hint = (
        "Rank correlation over all pairs: at 1, two distances agree on who is closer to whom, and "
        "at 0 they see unrelated things. Groups that unrelated distances both find deserve trust."
    )
    table = found.agreement.rename(index=names, columns=names)
    charts.show(share_grid(table, "How far the distances agree", hint, ".2f"), "agreement")
    if table.isna().any(axis=None):
        text.quiet("A distance that is the same for every pair has no correlation.")
